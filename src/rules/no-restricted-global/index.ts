import { quote } from "../../base/text.js";
import { findGlobalUses } from "../../syntax/globals.js";
import type { Rule } from "../rule.js";
import { subjectOf } from "../shared/phrases.js";
import { whyRestricted } from "../shared/restrictions.js";
import { LayerWatchlist } from "./watchlist.js";

export const noRestrictedGlobal: Rule = {
  name: "no-restricted-global",
  description: "Disallow globals that a layer's deny or own lists rule out",

  checkCode({ architecture: { policy }, layer }) {
    if (!layer || !policy.restrictsGlobals) return undefined;
    const watchlist = new LayerWatchlist(policy, layer);
    return {
      mayFindIn: (text) => watchlist.mayOccurIn(text),
      find: (code, from) =>
        findGlobalUses(code, watchlist).map(({ name, fullName, span }) => ({
          message: `${subjectOf(from)} uses the global ${quote(name)}, ${whyRestricted(policy, layer, "globals", name)}`,
          target: name,
          global: fullName,
          span,
        })),
    };
  },

  describeForGraph: ({ declaration: { globals: { deny, own } = {} } }, list) => [
    deny && `denies globals ${list(deny)}`,
    own && `owns globals ${list(own)}`,
  ],
  describeForExplain: ({ declaration: { globals } }, list) => ({
    Denied: list(globals?.deny),
    Owns: list(globals?.own),
  }),
};
