import { isAsset, isSource } from "../base/file-kinds.js";
import { isNonEmpty, mapNonEmpty, type NonEmpty } from "../base/lists.js";
import { getOrAdd } from "../base/maps.js";
import { parentOf } from "../base/paths.js";
import { judgedPatternsOf } from "../config/policy.js";
import type { Memo } from "../disk/cache.js";
import type { Reference } from "../syntax/reference.js";
import { Architecture, type Architectures, type Definitions, type Shared } from "./architecture.js";

/** Finds the architectures that apply to a file by its folder, since a workspace may have hundreds. */
export class ArchitecturesByFolder implements Architectures {
  readonly definitions: Definitions;
  readonly all: NonEmpty<Architecture>;
  readonly hasDatabase: boolean;
  readonly misplaced: Memo<readonly Architecture[], void>;
  readonly #byFolder: Map<string, Set<Architecture>> = new Map();
  readonly #inOrAbove: Memo<readonly Architecture[]>;

  constructor(shared: Shared, definitions: Definitions) {
    const { cache } = shared.disk;
    this.definitions = definitions;
    this.all = mapNonEmpty(definitions.all, (each) => new Architecture(shared, each, this));
    this.hasDatabase = this.all.some(({ policy }) => policy.hasDatabase);
    this.misplaced = cache.brief<readonly Architecture[], void>(() => this.all.filter((each) => !each.fitsItsRoot()));
    this.#inOrAbove = cache.brief((folder) => {
      const above = parentOf(folder) === folder ? [] : this.#inOrAbove(parentOf(folder));
      const own = this.#byFolder.get(folder);
      return own ? this.#inOrder([...above, ...own]) : above;
    });

    const alike = new Set<string>();
    for (const architecture of this.all) {
      const { root, policy } = architecture;
      const folders = namedFolders(architecture);
      // Outside those folders, an architecture still checks imports of internal folders and tests. Of those with the
      // same root and settings, one is enough for that.
      const { internalFolders, tests, checkTests, checkTypeImports, ignore, aliases } = policy.config;
      const key = JSON.stringify([root, internalFolders, tests, checkTests, checkTypeImports, ignore, aliases]);
      if (!alike.has(key)) folders.push(root);
      alike.add(key);
      for (const folder of folders) getOrAdd(this.#byFolder, folder, () => new Set()).add(architecture);
    }
  }

  applyingTo(path: string): NonEmpty<Architecture> {
    if (this.all.length === 1) return this.all;
    const applying = this.#inOrAbove(parentOf(path));
    return isNonEmpty(applying) ? applying : [this.all[0]];
  }

  /**
   * An architecture that does not apply to a file still judges that file's imports of its own, maybe private, files.
   */
  judging(path: string, references: readonly Reference[]): (readonly [Architecture, readonly Reference[]])[] {
    const applying = this.applyingTo(path);
    if (applying.length === this.all.length) return applying.map((architecture) => [architecture, references]);
    const others = new Map<Architecture, Set<Reference>>();
    for (const architecture of applying) {
      const targetsOf = architecture.targetsFrom(path);
      for (const reference of references) {
        for (const target of targetsOf(reference)) {
          for (const owner of target.kind === "file" ? this.#inOrAbove(target.file.folder.absolute) : [])
            if (!applying.includes(owner)) getOrAdd(others, owner, () => new Set()).add(reference);
        }
      }
    }
    return this.#inOrder([...applying, ...others.keys()]).map((each) => [each, [...(others.get(each) ?? references)]]);
  }

  #inOrder(architectures: readonly Architecture[]): Architecture[] {
    return [...new Set(architectures)].sort((a, b) => this.all.indexOf(a) - this.all.indexOf(b));
  }
}

/** The folders below which an architecture's patterns can tell one file from another. */
function namedFolders(architecture: Architecture): string[] {
  const { drivers, exceptions } = architecture.policy;
  return [
    ...judgedPatternsOf(architecture.policy),
    ...[drivers.files, ...exceptions.map(({ from }) => from)].flatMap(({ included }) => included),
  ]
    .map((pattern) => architecture.startOf(pattern))
    .flatMap((start) => (isSource(start) || isAsset(start) ? [start, parentOf(start)] : start));
}
