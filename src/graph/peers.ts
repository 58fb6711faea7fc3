import { isAsset, isSource } from "../base/file-kinds.js";
import { getOrAdd } from "../base/maps.js";
import { parentOf, resolvePath } from "../base/paths.js";
import { judgedPatternsOf } from "../config/policy.js";
import type { Call } from "../config/settings.js";
import type { Memo } from "../disk/cache.js";
import type { Reference } from "../syntax/reference.js";
import { Architecture, type Readers } from "./architecture.js";

/**
 * The calls of `defineLayers` that apply to the same files. A workspace may have one for each of hundreds of packages,
 * so each file is shown only to the few that can have a say on it.
 */
export class Peers {
  readonly all: readonly Architecture[];
  /** Whether any has a layer with `database: true`. */
  readonly hasDatabase: boolean;
  /** Those whose root has nothing that their patterns name. */
  readonly misplaced: Memo<readonly Architecture[]>;
  readonly #first: readonly Architecture[];
  readonly #byFolder: Map<string, Set<Architecture>> = new Map();
  readonly #nearFolder: Memo<readonly Architecture[]>;
  readonly #readers: Readers;
  /** By the settings that steer resolution, and by each call that has asked. */
  readonly #neutral: Map<string | Architecture, Architecture> = new Map();

  constructor(readers: Readers, calls: readonly Call[], configFolder: string) {
    const { cache } = (this.#readers = readers).disk;
    this.all = calls.map((call, index) => new Architecture(readers, call, configFolder, { peers: this, index }));
    this.#first = this.all.slice(0, 1);
    this.hasDatabase = this.all.some(({ policy }) => policy.hasDatabase);
    this.misplaced = cache.brief(() => this.all.filter((each) => !each.fitsItsRoot()));
    this.#nearFolder = cache.brief((folder) => {
      const above = parentOf(folder) === folder ? [] : this.#nearFolder(parentOf(folder));
      const all = new Set([...above, ...(this.#byFolder.get(folder) ?? [])]);
      return all.size > above.length ? inOrder(all) : above;
    });

    const alike = new Set<string>();
    for (const architecture of this.all) {
      const folders = namedFolders(architecture);
      // Elsewhere below its root a call still guards internal folders and tests. Of calls that do so alike, one is enough.
      const { internalFolders, tests, checkTests, checkTypeImports, ignore, aliases } = architecture.policy.config;
      const key = JSON.stringify([
        architecture.root,
        internalFolders,
        tests,
        checkTests,
        checkTypeImports,
        ignore,
        aliases,
      ]);
      if (!alike.has(key)) folders.push(architecture.root);
      alike.add(key);
      for (const folder of folders) getOrAdd(this.#byFolder, folder, () => new Set()).add(architecture);
    }
  }

  /** The calls that have a say on a file, in their order. There is always one, which reports on the set-up. */
  near(path: string): readonly Architecture[] {
    if (this.all.length === 1) return this.all;
    const near = this.#nearFolder(parentOf(path));
    return near.length > 0 ? near : this.#first;
  }

  /** A call with no layers that resolves imports as this one does. What it finds serves all that resolve alike. */
  neutralFor(architecture: Architecture): Architecture {
    return getOrAdd(this.#neutral, architecture, () => {
      const { policy, root, configFolder } = architecture;
      const { virtualModules, database } = policy.config;
      const aliases = Object.fromEntries(policy.aliases.map(([prefix, folder]) => [prefix, resolvePath(root, folder)]));
      const config = { layers: [], aliases, virtualModules, database: { packages: database?.packages } };
      return getOrAdd(
        this.#neutral,
        JSON.stringify(config),
        () => new Architecture(this.#readers, { config }, configFolder, { peers: this, index: -1 }),
      );
    });
  }

  /**
   * The calls that judge a file's imports, in their order, each with those that it judges. One that is not near the file
   * still judges an import of its own files, which may be private.
   */
  judging(path: string, references: readonly Reference[]): (readonly [Architecture, readonly Reference[]])[] {
    const near = this.near(path);
    if (near.length === this.all.length) return near.map((architecture) => [architecture, references]);
    const far = new Map<Architecture, Set<Reference>>();
    for (const architecture of near) {
      const targetsOf = architecture.targetsFrom(architecture.file(path));
      for (const reference of references) {
        for (const target of targetsOf(reference)) {
          for (const owner of target.kind === "file" ? this.#nearFolder(target.file.folder.absolute) : [])
            if (!near.includes(owner)) getOrAdd(far, owner, () => new Set()).add(reference);
        }
      }
    }
    return inOrder([...near, ...far.keys()]).map((each) => [each, far.has(each) ? [...far.get(each)!] : references]);
  }
}

function inOrder(architectures: Iterable<Architecture>): Architecture[] {
  return [...architectures].sort((a, b) => a.index - b.index);
}

/** The folders below which a call's patterns can tell one file from another. */
function namedFolders(architecture: Architecture): string[] {
  const { drivers, exceptions } = architecture.policy;
  return [
    ...judgedPatternsOf(architecture.policy),
    ...[drivers.files, ...exceptions.map(({ from }) => from)].flatMap(({ included }) => included),
  ]
    .map((pattern) => architecture.startOf(pattern))
    .flatMap((start) => (isSource(start) || isAsset(start) ? [start, parentOf(start)] : start));
}
