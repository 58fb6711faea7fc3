// Telling what an export is made from takes a syntax tree. A file can only pass on a driver that it gets by an import,
// and few files do. So a run over many files works upward from the drivers, and needs no tree for the rest.
import { implementationOf } from "../../base/file-kinds.js";
import { getOrAdd } from "../../base/maps.js";
import { isUnreadable } from "../../disk/disk.js";
import type { Architecture } from "../../graph/architecture.js";
import { sourceFileOf, type PlacedFile } from "../../graph/target.js";

/** The files with an export that is a driver or a connection. It holds for one state of the disk. */
export class DriverCarriers {
  readonly #architecture: Architecture;
  readonly #confirm: (file: PlacedFile) => boolean;
  /** The files whose answer is known. All that such a file imports is among them too. */
  readonly #explored: Set<string> = new Set();
  readonly #carriers: Set<string> = new Set();

  /** `confirm` gives the true answer for a file, at the cost of its tree. */
  constructor(architecture: Architecture, confirm: (file: PlacedFile) => boolean) {
    this.#architecture = architecture;
    this.#confirm = confirm;
  }

  has({ absolute }: PlacedFile): boolean {
    if (!this.#explored.has(absolute)) this.#explore(absolute);
    return this.#carriers.has(absolute);
  }

  #explore(start: string): void {
    const suspects = new Set<string>();
    const importers = new Map<string, string[]>();
    const reached = new Set([start]);
    for (const path of reached) {
      this.#explored.add(path);
      const { imported, isSuspect } = this.#read(path);
      if (isSuspect || imported.some((each) => this.#carriers.has(each))) suspects.add(path);
      for (const each of imported) {
        if (!this.#explored.has(each)) reached.add(each);
        if (reached.has(each)) getOrAdd(importers, each, () => []).push(path);
      }
    }
    for (const path of suspects) {
      if (!this.#confirm(this.#architecture.file(path))) continue;
      this.#carriers.add(path);
      for (const importer of importers.get(path) ?? []) suspects.add(importer);
    }
  }

  #read(path: string): { readonly imported: string[]; readonly isSuspect: boolean } {
    const architecture = this.#architecture;
    const targets = architecture.targetsOfFile(path);
    const imported = targets.flatMap((target) => sourceFileOf(target)?.absolute ?? []);
    const script = implementationOf(path);
    if (script !== undefined && architecture.disk.isFile(script)) imported.push(script);
    // A broken file of a database layer may export anything.
    const isBroken =
      architecture.file(path).place?.layer.database && isUnreadable(architecture.sources.references(path));
    return { imported, isSuspect: isBroken || targets.some(({ isDriver }) => isDriver) };
  }
}
