// Writes the `packages` of an entry, from the old rule's verdict on each name.
import { builtinModules } from "node:module";
import { getOrAdd } from "../../base/maps.js";
import { PackageFilter, packageKey } from "../../config/name-list.js";
import { NotConvertible, type Refusal } from "./old-rules.js";

/** A name that a wildcard covers, and that no rule names. */
function sampleOf(name: string): string {
  return name.replaceAll("*", "zqx");
}

/** Names of which a rule with these hints refuses at least one, if it refuses any package. */
export function probesFor(hints: readonly string[]): string[] {
  return ["*", "node:*", ...hints.map(packageKey)].map(sampleOf);
}

export interface KnownPackages {
  /** What the project lists or imports, subpaths too. */
  readonly installed: readonly string[];
  /** The workspace's own. The old tools judge those by their files, so a list must leave them out. */
  readonly members: readonly string[];
}

export class PackageLists {
  /** General names first, so that each later one only corrects those before it. */
  readonly #names: readonly string[];
  readonly #samples: readonly string[];
  readonly #members: ReadonlySet<string>;
  readonly #byRefusal: Map<Refusal, readonly string[]> = new Map();
  readonly #byVerdicts: Map<string, readonly string[]> = new Map();

  constructor({ installed, members }: KnownPackages, hints: readonly string[] = []) {
    const builtIns = builtinModules.filter((name) => !name.startsWith("_"));
    const names = [...new Set([...hints, ...members, ...installed, ...builtIns].map(packageKey))];
    const rankOf = (name: string): number => (name.includes("*") ? name.length : 1000 * name.split("/").length);
    this.#names = [...new Set(["*", "node:*", ...names.filter(Boolean).sort((a, b) => rankOf(a) - rankOf(b))])];
    this.#samples = this.#names.map(sampleOf);
    this.#members = new Set(members);
  }

  /** The same verdicts give the same object. */
  for(refusal: Refusal): readonly string[] {
    return getOrAdd(this.#byRefusal, refusal, () => {
      const refused = refusal.packagesAmong(this.#samples).filter((name) => !this.#members.has(name));
      return getOrAdd(this.#byVerdicts, refused.join("\0"), () => this.#listOf(new Set(refused)));
    });
  }

  #listOf(refused: ReadonlySet<string>): string[] {
    const list: string[] = [];
    let filter = new PackageFilter(list);
    const isWrong = (sample: string): boolean => (filter.find(sample) !== undefined) !== refused.has(sample);
    for (const [index, sample] of this.#samples.entries()) {
      if (!isWrong(sample)) continue;
      list.push((refused.has(sample) ? "" : "!") + this.#names[index]!);
      filter = new PackageFilter(list);
    }
    const wrong = this.#samples.find(isWrong);
    if (wrong !== undefined) throw new NotConvertible(`no list of packages treats ${wrong} as it does`);
    return list;
  }
}
