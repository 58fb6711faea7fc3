// The verdicts of eslint-plugin-boundaries on all the imports that a file could have.
import { getOrAdd, groupBy } from "../../../base/maps.js";
import type { TreeFile } from "../../tree.js";
import type { Refusal } from "../old-rules.js";
import type { Facts } from "./elements.js";
import type { Policies } from "./policies.js";
import { clausesFor, factsOfPackage, isKnown, keyOf, verdictsOn } from "./verdicts.js";

/** The imports that a rule judges at all. */
export type Reach = (from: Facts, to: Facts) => boolean;

/** How the imports of one file are judged. Each verdict is given as JSON, so that it can be a key. */
export interface Judged {
  /** The same for importers that are under the same clauses. */
  readonly group: string;
  /** Those on any file, and those on the packages. */
  verdicts(packages: readonly string[]): string[];
  refusalFor(verdict: string): Refusal;
}

/** Gives a function that judges an importer by its facts. Importers that no clause tells apart get the same object. */
export function judgeFor(
  policies: Policies,
  reaches: Reach,
  targets: ReadonlyMap<TreeFile, Facts>,
): (from: Facts) => Judged {
  // The targets in one list get the same verdict from any importer.
  const lists = groupBy(targets, ([, facts]) => keyOf("to", policies.clauses, facts));
  const known = new Map<string, Judged>();
  return (from) => {
    const clauses = clausesFor(policies, from);
    const numbers = clauses.map((each) => policies.clauses.indexOf(each));
    const group = JSON.stringify([isKnown(from), from["element.type"], numbers]);
    const on = (to: Facts): string[] =>
      isKnown(from) && reaches(from, to)
        ? verdictsOn(policies, clauses, from, to).map((each) => JSON.stringify(each))
        : [];
    return getOrAdd(known, group + keyOf("from", clauses, from), () => {
      const files = new Map<string, Set<TreeFile>>();
      for (const alike of lists.values()) {
        const [[, facts]] = alike;
        for (const verdict of on(facts))
          for (const [target] of alike) getOrAdd(files, verdict, () => new Set()).add(target);
      }
      const refusals = new Map<string, Refusal>();
      return {
        group,
        verdicts: (packages) => [...files.keys(), ...packages.map(factsOfPackage).flatMap(on)],
        refusalFor: (verdict) =>
          getOrAdd(refusals, verdict, () => ({
            files: files.get(verdict) ?? new Set(),
            packagesAmong: (names) => names.filter((name) => on(factsOfPackage(name)).includes(verdict)),
          })),
      };
    });
  };
}
