import { getOrAdd } from "../../base/maps.js";
import { quote } from "../../base/text.js";
import type { Layer } from "../../config/policy.js";
import { findGlobalUses } from "../../syntax/globals.js";
import type { Rule } from "../rule.js";
import { subjectOf } from "../shared/phrases.js";
import { whyRestricted } from "../shared/restrictions.js";
import { LayerWatchlist } from "./watchlist.js";

export const noRestrictedGlobal: Rule<Map<Layer, LayerWatchlist>> = {
  name: "no-restricted-global",
  description: "Disallow globals that a layer's deny or own lists rule out",
  createCache: () => new Map(),

  checkCode({ architecture: { policy }, from, cache: watchlists }, text) {
    const layer = from.place?.layer;
    if (!layer || !policy.restrictsGlobals) return undefined;
    const watchlist = getOrAdd(watchlists, layer, () => new LayerWatchlist(policy, layer));
    if (!watchlist.mayOccurIn(text)) return undefined;
    return (code) =>
      findGlobalUses(code, watchlist).map(({ name, fullName, span }) => ({
        message: `${subjectOf(from)} uses the global ${quote(name)}, ${whyRestricted(policy, layer, "globals", name)}`,
        target: name,
        global: fullName,
        span,
      }));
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
