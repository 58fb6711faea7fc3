import { getOrAdd, groupBy } from "../../../base/maps.js";
import type { TreeFile } from "../../tree.js";
import type { Refusal } from "../old-rules.js";
import { probesFor } from "../packages.js";
import type { Facts } from "./elements.js";
import type { Policies } from "./policies.js";
import { clausesFor, factsOfPackage, isKnown, keyOf, verdictsOn, type Verdict } from "./verdicts.js";

/** The imports that a rule judges at all. */
export type Reach = (from: Facts, to: Facts) => boolean;

/** Verdicts are keys here, as JSON. */
interface Judged {
  readonly group: string;
  readonly files: ReadonlyMap<string, ReadonlySet<TreeFile>>;
  readonly onPackage: (name: string) => string[];
  readonly refusals: Map<string, Refusal>;
}

/** The verdicts on all targets, worked out once for the importers that no clause tells apart. */
export class ImporterVerdicts {
  readonly #policies: Policies;
  readonly #reaches: Reach;
  /** Those in one list get the same verdict from any importer. */
  readonly #targets: readonly (readonly TreeFile[])[];
  readonly #factsOf: (file: TreeFile) => Facts | undefined;
  readonly #byImporter: Map<TreeFile, Judged> = new Map();
  readonly #byFacts: Map<string, Judged> = new Map();

  constructor(
    policies: Policies,
    reaches: Reach,
    targets: readonly TreeFile[],
    factsOf: (file: TreeFile) => Facts | undefined,
  ) {
    this.#policies = policies;
    this.#reaches = reaches;
    const byKey = groupBy(targets, (target) => keyOf("to", policies.clauses, factsOf(target)!));
    this.#targets = [...byKey.values()];
    this.#factsOf = factsOf;
  }

  groupOf(importer: TreeFile): string {
    return this.#judge(importer).group;
  }

  occurring(importers: readonly TreeFile[], packageHints: readonly string[]): Verdict[] {
    const names = probesFor(packageHints);
    const all = [...new Set(importers.map((importer) => this.#judge(importer)))];
    const keys = all.flatMap((each) => [...each.files.keys(), ...names.flatMap(each.onPackage)]);
    return [...new Set(keys)].map((key) => JSON.parse(key) as Verdict);
  }

  refusalFor(importer: TreeFile, verdict: Verdict): Refusal | undefined {
    const { files, onPackage, refusals } = this.#judge(importer);
    const key = JSON.stringify(verdict);
    return getOrAdd(refusals, key, () => ({
      files: files.get(key) ?? new Set(),
      packagesAmong: (names) => names.filter((name) => onPackage(name).includes(key)),
    }));
  }

  #judge(importer: TreeFile): Judged {
    return getOrAdd(this.#byImporter, importer, () => {
      const from = this.#factsOf(importer)!;
      const clauses = clausesFor(this.#policies, from);
      const group = JSON.stringify([
        isKnown(from),
        from["element.type"],
        clauses.map((each) => this.#policies.clauses.indexOf(each)),
      ]);
      return getOrAdd(this.#byFacts, group + keyOf("from", clauses, from), () => {
        const on = (to: Facts): string[] =>
          isKnown(from) && this.#reaches(from, to)
            ? verdictsOn(this.#policies, clauses, from, to).map((each) => JSON.stringify(each))
            : [];
        const files = new Map<string, Set<TreeFile>>();
        for (const alike of this.#targets) {
          for (const verdict of on(this.#factsOf(alike[0]!)!))
            for (const target of alike) getOrAdd(files, verdict, () => new Set()).add(target);
        }
        return { group, files, onPackage: (name) => on(factsOfPackage(name)), refusals: new Map() };
      });
    });
  }
}
