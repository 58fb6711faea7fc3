import { quote } from "../base/text.js";
import { NameList } from "../config/name-list.js";
import { findGlobalUses, type Watchlist } from "../syntax/globals.js";
import type { Rule } from "./rule.js";
import { subjectOf } from "./common/phrases.js";
import { whyRestricted } from "./common/restrictions.js";

export const noRestrictedGlobal: Rule = {
  name: "no-restricted-global",
  description: "Disallow globals that a layer's deny or own lists rule out",

  checkCode({ architecture: { policy }, layer }) {
    const ownedByOthers = policy.layers.filter((each) => each !== layer).flatMap(({ globals }) => globals.own.entries);
    const restricted = layer ? [...layer.globals.deny.entries, ...ownedByOthers] : [];
    if (!layer || restricted.length === 0) return undefined;
    const reasonAgainst = (name: string): string | undefined => whyRestricted(policy, layer, "globals", name);
    const owners = ownersOf([...restricted, ...layer.globals.own.entries].map(({ name }) => name));
    const watchlist: Watchlist = {
      isRestricted: (name) => reasonAgainst(name) !== undefined,
      hasWatchedMembers: (name) => owners.find(name) !== undefined,
    };
    // Code cannot use `process.exit` without the word "exit".
    const lastWords = restricted.map(({ name }) => name.split(".").at(-1)!.split("*")[0]!);
    return {
      mayFindIn: (text) => lastWords.some((word) => text.includes(word)),
      find: (code, from) =>
        findGlobalUses(code, watchlist).map(({ name, fullName, span }) => {
          const message = `${subjectOf(from)} uses the global ${quote(name)}, ${reasonAgainst(name)}`;
          return { message, target: name, global: fullName, span };
        }),
    };
  },

  describeForGraph: ({ declaration: { globals: { deny, own } = {} } }, list) => [
    deny && `denies globals ${list(deny)}`,
    own && `owns globals ${list(own)}`,
  ],
  describeForExplain: ({ declaration: { globals: { deny, own } = {} } }, list) => ({
    Denied: list(deny),
    Owns: list(own),
  }),
};

/** The globals that the names are members of: "process" and "process.env", for "process.env.HOME". */
function ownersOf(names: readonly string[]): NameList {
  const owners = names.flatMap((name) => [...name.matchAll(/\./g)].map(({ index }) => [name.slice(0, index)] as const));
  return new NameList(owners, "/");
}
