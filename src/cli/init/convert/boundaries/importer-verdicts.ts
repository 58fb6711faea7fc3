import { getOrAdd } from "../../../../base/maps.js";
import type { TreeFile } from "../../tree.js";
import type { Refusal } from "../old-rules.js";
import { sampleOf } from "../packages.js";
import type { Facts } from "./elements.js";
import type { Policies } from "./policies.js";
import { clausesFor, factsOfPackage, isKnown, verdictsOn, type Verdict } from "./verdicts.js";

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
  readonly #targets: readonly TreeFile[];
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
    this.#targets = targets;
    this.#factsOf = factsOf;
  }

  groupOf(importer: TreeFile): string {
    return this.#judge(importer).group;
  }

  occurring(importers: readonly TreeFile[], packageHints: readonly string[]): Verdict[] {
    const names = ["*", "node:*", ...packageHints.flatMap((name) => [name, `node:${name}`])].map(sampleOf);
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
      // The importer's own path matters only to a template that names it.
      const readsPath = /from\.[\w.]*(?:[iI]nternalPath|file\.path)\s*\}/.test(JSON.stringify(clauses));
      const key = JSON.stringify([
        group,
        readsPath ? from : { ...from, "file.path": "", "element.fileInternalPath": "" },
      ]);
      return getOrAdd(this.#byFacts, key, () => {
        const on = (to: Facts): string[] =>
          isKnown(from) && this.#reaches(from, to)
            ? verdictsOn(this.#policies, clauses, from, to).map((each) => JSON.stringify(each))
            : [];
        const files = new Map<string, Set<TreeFile>>();
        for (const target of this.#targets)
          for (const verdict of on(this.#factsOf(target)!)) getOrAdd(files, verdict, () => new Set()).add(target);
        return { group, files, onPackage: (name) => on(factsOfPackage(name)), refusals: new Map() };
      });
    });
  }
}
