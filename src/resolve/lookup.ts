import { isDeclaration, isSource } from "../base/file-kinds.js";
import { resolvePath } from "../base/paths.js";
import type { Memo } from "../disk/cache.js";
import type { Disk } from "../disk/disk.js";
import type { Loader } from "../syntax/reference.js";
import type { Aliased } from "./aliases.js";
import { BuildOutput } from "./build-output.js";
import { FileFinder } from "./file-finder.js";
import { conditionsFor, isInGeneratorFolder, underOtherRoots, type Importer } from "./importer.js";
import type { Manifests } from "./manifests.js";
import { branchesFor, entriesFor } from "./package-entry.js";
import { branchesOf, mapTargets } from "./package-map.js";
import type { Packages } from "./packages.js";
import { Probe } from "./probe.js";
import { lostWorkspace, noSource } from "./reasons.js";
import type { BranchResolution, Resolution } from "./resolution.js";
import type { SharedOutput } from "./shared-output.js";
import { isRelative, resolveByName, splitPackage } from "./specifier.js";
import type { Tsconfigs } from "./tsconfigs.js";

interface Surroundings {
  readonly manifests: Manifests;
  readonly packages: Packages;
  readonly tsconfigs: Tsconfigs;
  readonly sharedOutput: SharedOutput;
}

interface PackageRequest {
  /** The folder of the package that `specifier` names. */
  readonly home: string;
  readonly specifier: string;
  readonly conditions: ReadonlySet<string>;
  readonly suffixes: readonly string[] | undefined;
}

/** Finds what is there for a specifier: as the compiler does, or without declaration files, as at run time. */
export class Lookup {
  readonly output: BuildOutput;
  readonly files: FileFinder;
  readonly #around: Surroundings;
  readonly #seesTypes: boolean;
  readonly #probe: Probe;
  /** Cached, since many packages import the same entry of another. */
  readonly #cachedInPackage: Memo<Resolution, PackageRequest>;

  constructor(disk: Disk, around: Surroundings, { seesTypes }: { seesTypes: boolean }) {
    this.#around = around;
    this.#seesTypes = seesTypes;
    this.#probe = new Probe(disk, seesTypes);
    this.output = new BuildOutput(disk, this.#probe, around.tsconfigs, around.manifests);
    this.files = new FileFinder(disk, this.#probe, this.output, around.manifests);
    this.#cachedInPackage = disk.cache.brief(
      (request: PackageRequest) => this.#findInPackage(request),
      ({ home, specifier, conditions, suffixes }) => [home, specifier, ...conditions, suffixes].join("\0"),
    );
  }

  /** `path` is what a relative specifier spells out. */
  byPath(importer: Importer, path: string): Resolution | undefined {
    const own = this.files.find(importer, [path]);
    if (own) return own;
    const merged = this.files.find(importer, underOtherRoots(importer, path));
    return merged?.kind === "file" && isInGeneratorFolder(importer, merged.path)
      ? { ...merged, generatedFor: path }
      : merged;
  }

  byAlias(importer: Importer, specifier: string, aliased: readonly Aliased[], loader: Loader): Resolution | undefined {
    const paths = aliased.map(({ path }) => path);
    // For Node's ES modules, the compiler passes over a path with no extension.
    const needsExtension = importer.tsconfig?.followsNode && conditionsFor(importer, loader).has("import");
    const found = this.files.find(importer, needsExtension ? [...paths.filter(isSource), ...paths] : paths);
    const built = this.#around.sharedOutput.packageBehind(specifier, aliased, found);
    return built ? this.#inPackage(importer, built.home, built.specifier, loader) : found;
  }

  /** A package, a built-in, or an entry of package.json `imports`. */
  byName(importer: Importer, specifier: string, loader: Loader): Resolution | undefined {
    return specifier.startsWith("#")
      ? this.#subpathImport(importer, specifier, loader)
      : this.#named(importer, specifier, loader);
  }

  /** All that a workspace package's name, or an entry of `imports`, can load. Output that has no source is left out. */
  underAnyCondition(importer: Importer, specifier: string, loader: Loader): BranchResolution[] {
    const conditions = conditionsFor(importer, loader);
    if (!specifier.startsWith("#")) return this.#packageBranches(importer, specifier, conditions);
    const manifest = importer.manifests.find(({ json }) => json.imports !== undefined);
    if (!manifest) return [];
    return branchesOf(manifest.json.imports, specifier, conditions).flatMap(
      ({ target, isReactServer }): BranchResolution[] => {
        const inner = isRelative(target) ? [] : this.#packageBranches(importer, target, conditions);
        if (inner.length > 0)
          return inner.map((each) => ({ ...each, isReactServer: isReactServer || each.isReactServer }));
        const path = resolvePath(manifest.folder, target);
        const resolution = isRelative(target)
          ? (this.#inOwnPackage(importer, manifest.folder, target) ??
            (this.output.contains(manifest.folder, path) ? undefined : this.files.place(path)))
          : this.#named(importer, target, loader);
        return resolution ? [{ resolution, isReactServer }] : [];
      },
    );
  }

  #packageBranches(importer: Importer, specifier: string, conditions: ReadonlySet<string>): BranchResolution[] {
    const [name, subpath] = splitPackage(specifier);
    const home = this.#around.packages.homeOf(importer.folder, name);
    const manifest = home?.kind === "project" ? this.#around.manifests.in(home.folder) : undefined;
    if (!manifest) return [];
    const { folder, json } = manifest;
    const inPackage = { packageName: (manifest.name ?? name) + subpath, isExported: Boolean(json.exports) };
    return branchesFor(manifest, subpath, conditions).flatMap(({ target, isReactServer }): BranchResolution[] => {
      const path = this.output.sourceOf(folder, resolvePath(folder, target), importer.tsconfig?.moduleSuffixes);
      return path === undefined
        ? []
        : [{ resolution: { kind: "file", path, exists: true, ...inPackage }, isReactServer }];
    });
  }

  #conditionsFor(importer: Importer, loader: Loader): ReadonlySet<string> {
    const conditions = conditionsFor(importer, loader);
    if (!this.#seesTypes) conditions.delete("types");
    return conditions;
  }

  #named(importer: Importer, specifier: string, loader: Loader): Resolution | undefined {
    const byName = specifier.startsWith("file:///") ? undefined : resolveByName(specifier);
    if (byName) return byName;
    const [name, subpath] = splitPackage(specifier);
    const home = this.#around.packages.homeOf(importer.folder, name);
    if (!home) return undefined;
    if (home.kind === "external") return { kind: "package", name: home.name + subpath };
    if (home.kind === "lost")
      return { kind: "unresolved", name: specifier, reason: lostWorkspace(home.version), isFault: true };
    return this.#inPackage(importer, home.folder, specifier, loader);
  }

  #inPackage(importer: Importer, home: string, specifier: string, loader: Loader): Resolution {
    const conditions = this.#conditionsFor(importer, loader);
    return this.#cachedInPackage({ home, specifier, conditions, suffixes: importer.tsconfig?.moduleSuffixes });
  }

  #findInPackage({ home, specifier, conditions, suffixes }: PackageRequest): Resolution {
    const [name, subpath] = splitPackage(specifier);
    const manifest = this.#around.manifests.in(home);
    const { path: broken, problem } = manifest?.unreadable ?? {};
    if (problem)
      return { kind: "unresolved", name: specifier, reason: `${broken} ${problem}. Mend it.`, isFault: true };
    const entries = entriesFor(home, manifest, subpath, conditions);
    const path = this.output.firstSource(home, entries, suffixes);
    const packageName = (manifest?.name ?? name) + subpath;
    const offered = [...new Set(entries.tiers.flat())];
    if (path === undefined) {
      const isLeftOut =
        entries.areExports && subpath !== "" && !offered.some((each) => this.output.contains(home, each));
      const named = isLeftOut ? this.#fileAt(home, home + subpath, suffixes) : undefined;
      const withheld =
        named === undefined ? undefined : ({ kind: "file", path: named, exists: true, packageName } as const);
      return { ...noSource(specifier, { folder: home, packageName, isByName: true }, offered), withheld };
    }
    const isConditional = this.#leadElsewhere(home, offered, path);
    return { kind: "file", path, exists: true, packageName, isExported: entries.areExports, isConditional };
  }

  /** The file at a path in a package or, where that is build output, its source. */
  #fileAt(home: string, path: string, suffixes: readonly string[] | undefined): string | undefined {
    return this.output.contains(home, path) ? this.output.sourceOf(home, path) : this.#probe.find(path, suffixes);
  }

  #leadElsewhere(home: string, offered: readonly string[], path: string): boolean {
    const sources = offered.length > 1 ? offered.filter((each) => !isDeclaration(each)) : [];
    return sources.some((each) => (this.output.sourceOf(home, each) ?? path) !== path);
  }

  #subpathImport(importer: Importer, specifier: string, loader: Loader): Resolution | undefined {
    const manifest = importer.manifests.find(({ json }) => json.imports !== undefined);
    if (!manifest) return undefined;
    const { folder } = manifest;
    const targets = mapTargets(manifest.json.imports, specifier, this.#conditionsFor(importer, loader)).flat();
    for (const target of targets) {
      const found = isRelative(target)
        ? this.#inOwnPackage(importer, folder, target)
        : this.#named(importer, target, loader);
      if (!found) continue;
      if (found.kind !== "file") return found;
      const offered = [...new Set(targets)].map((each) => resolvePath(folder, each));
      return { ...found, isConditional: found.isConditional || this.#leadElsewhere(folder, offered, found.path) };
    }
    const [first] = targets;
    // What follows is a guess, and a declaration file that is there beats one.
    if (first === undefined || !isRelative(first) || !this.#seesTypes) return undefined;
    const path = resolvePath(folder, first);
    const source = this.output.sourceOf(folder, path);
    if (source !== undefined || !this.output.contains(folder, path)) return this.files.place(source ?? path);
    return noSource(specifier, { folder }, [path]);
  }

  #inOwnPackage(importer: Importer, home: string, target: string): Resolution | undefined {
    const path = resolvePath(home, target);
    const source = this.output.contains(home, path)
      ? this.output.sourceOf(home, path)
      : this.#probe.findMapped(path, importer.tsconfig?.moduleSuffixes);
    return source === undefined ? undefined : this.files.place(source);
  }
}
