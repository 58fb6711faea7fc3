import { quote, quoteAll } from "../../base/text.js";
import type { ForbidEntry } from "../../config/policy.js";
import type { Memo } from "../../disk/cache.js";
import type { Architecture } from "../../graph/architecture.js";
import type { Dependency } from "../../graph/dependencies.js";
import { fileToFollow } from "../../graph/legs.js";
import { packageNameOf, sourceFileOf, type Target } from "../../graph/target.js";
import { describeTarget, through } from "../common/phrases.js";
import { noUnresolvedImport } from "../no-unresolved-import.js";
import type { ImportCheck, Rule, Search } from "../rule.js";
import { forbiddenPartOf, type Taking } from "./ban-check.js";
import { BanSearch } from "./search.js";

export const noForbiddenImport: Rule<Memo<BanSearch>> = forbidRule({
  name: "no-forbidden-import",
  description: "Disallow imports that an entry of forbid names",
});

/** A rule for the entries of `forbid` that have `warn`, if it is a warning, or else for the others. */
export function forbidRule(meta: Pick<Rule, "name" | "description" | "severity">): Rule<Memo<BanSearch>> {
  const warn = meta.severity === "warn";
  const hasEntries = ({ policy }: Architecture): boolean => policy.forbid.some((entry) => entry.warn === warn);
  return {
    ...meta,
    isTurnedOnBy: ({ forbid = [] }) => forbid.some((entry) => Boolean(entry.warn) === warn),
    restsOnOtherFiles: ({ forbid }) => forbid.some((entry) => entry.warn === warn && entry.transitive),
    endsWithReason: true,
    createCache: (architecture) => architecture.disk.cache.momentary(() => new BanSearch(architecture)),

    checkImports({ architecture }): ImportCheck | undefined {
      if (!hasEntries(architecture)) return undefined;
      return (dependency, code) => {
        // What the layers find behind a file is more than an entry looks at.
        const { behind, ban: own, to } = dependency;
        for (const ban of behind ? (own ? [own] : []) : architecture.bans.thatMayCover(code.bans, to)) {
          const taking = ban.entry.warn === warn && forbiddenPartOf(architecture, ban, dependency, code);
          if (taking) return describe(dependency, ban.entry, taking);
        }
        return undefined;
      };
    },

    searchBehindImports({ architecture, cache: search }): Search | undefined {
      if (!hasEntries(architecture)) return undefined;
      const { checkIndirect, forbid } = architecture.policy;
      const hasTransitive = forbid.some(({ transitive }) => transitive);
      const hasBothKinds = forbid.some((entry) => entry.warn !== warn);
      const mayBeBarrel = (target: Target): boolean => checkIndirect && fileToFollow(target) !== undefined;
      const onlyFor = [meta.name, noUnresolvedImport.name];
      return {
        looksBehind: (_, target) => (hasTransitive ? sourceFileOf(target) !== undefined : mayBeBarrel(target)),
        find(dependency, code): Dependency[] {
          if (dependency.behind) return [];
          const bans = hasBothKinds ? code.bans.filter(({ entry }) => entry.warn === warn) : code.bans;
          return [
            ...(mayBeBarrel(dependency.to) ? search("").originsOf(bans, dependency, code) : []),
            ...(hasTransitive ? search("").loadedWith(bans, dependency, code) : []),
          ].map((each) => ({ ...each, onlyFor }));
        },
      };
    },
  };
}

function describe(dependency: Dependency, entry: ForbidEntry, { names, isWhole }: Taking): string {
  const { from, to, behind } = dependency;
  const name = packageNameOf(to);
  const listed = name === undefined ? undefined : entry.packages.find(name);
  const target =
    to.kind !== "file" ? describeTarget(to) : listed ? `the package ${quote(name!)} (${to.name})` : to.name;
  const what =
    names.length === 0
      ? `${behind && entry.transitive ? "loads" : "imports"} ${target}${through(dependency)}`
      : isWhole
        ? `passes on all of ${target}${through(dependency)}, and with it ${quoteAll(names, "and")}`
        : `imports ${quoteAll(names, "and")} from ${target}${through(dependency)}`;
  const free = [entry.allowsLazy && `by import()${entry.entersLazy ? " of it" : ""}`, entry.allowsTypes && "for types"]
    .filter(Boolean)
    .join(" or ");
  const verdict = `${entry.warn ? "discouraged" : "forbidden"}${free && `, except ${free}`}`;
  return [`${from.path} ${what}, which is ${verdict}.`, listed?.advice?.trim(), entry.config.reason.trim()]
    .filter(Boolean)
    .join(" ");
}
