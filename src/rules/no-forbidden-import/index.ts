import { getOrAdd } from "../../base/maps.js";
import { quote, quoteAll } from "../../base/text.js";
import type { ForbidEntry } from "../../config/policy.js";
import type { Architecture } from "../../graph/architecture.js";
import type { Ban } from "../../graph/bans.js";
import type { Dependency } from "../../graph/dependencies.js";
import { packageNameOf, sourceFileOf } from "../../graph/target.js";
import { describeTarget, through } from "../common/phrases.js";
import { noUnresolvedImport } from "../no-unresolved-import.js";
import type { ImportCheck, Rule, Search } from "../rule.js";
import { BanCheck, type Taking } from "./ban-check.js";

type CheckOf = (ban: Ban) => BanCheck;

export const noForbiddenImport: Rule<CheckOf> = forbidRule({
  name: "no-forbidden-import",
  description: "Disallow imports that an entry of forbid names",
});

/** A rule for the entries of `forbid` that have `warn`, if it is a warning, or else for the others. */
export function forbidRule(meta: Pick<Rule, "name" | "description" | "severity">): Rule<CheckOf> {
  const warn = meta.severity === "warn";
  const hasEntries = ({ policy }: Architecture): boolean => policy.forbid.some((entry) => entry.warn === warn);
  return {
    ...meta,
    isTurnedOnBy: ({ forbid = [] }) => forbid.some((entry) => Boolean(entry.warn) === warn),
    restsOnOtherFiles: true,
    endsWithReason: true,

    createCache(architecture): CheckOf {
      // A check learns about more files with each import, so it cannot tell later which of them it rests on.
      const checks = architecture.disk.cache.momentary(() => new Map<Ban, BanCheck>());
      return (ban) => getOrAdd(checks(""), ban, () => new BanCheck(architecture, ban));
    },

    checkImports({ architecture, cache: checkOf }): ImportCheck | undefined {
      if (!hasEntries(architecture)) return undefined;
      return (dependency, code) => {
        // What the layers find behind a file is more than an entry looks at.
        const bans = dependency.behind ? [dependency.ban ?? []].flat() : code.bans;
        for (const ban of bans) {
          const taking = ban.entry.warn === warn && checkOf(ban).takenBy(dependency, code);
          if (taking) return describe(dependency, ban.entry, taking);
        }
        return undefined;
      };
    },

    searchBehindImports({ architecture, cache: checkOf }): Search | undefined {
      if (!hasEntries(architecture)) return undefined;
      const onlyFor = [meta.name, noUnresolvedImport.name];
      return {
        looksBehind: (_, target) => sourceFileOf(target) !== undefined,
        find(dependency, code): Dependency[] {
          const found: Dependency[] = [];
          for (const ban of dependency.behind ? [] : code.bans) {
            for (const each of ban.entry.warn === warn ? checkOf(ban).behind(dependency, code) : [])
              if (each.to.kind === "unresolved" || checkOf(ban).takenBy(each, code))
                found.push({ ...each, ban, onlyFor });
          }
          return found;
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
  const free = [entry.allowsLazy && "by import()", entry.allowsTypes && "for types"].filter(Boolean).join(" or ");
  const verdict = `${entry.warn ? "discouraged" : "forbidden"}${free && `, except ${free}`}`;
  return [`${from.path} ${what}, which is ${verdict}.`, listed?.advice?.trim(), entry.config.reason.trim()]
    .filter(Boolean)
    .join(" ");
}
