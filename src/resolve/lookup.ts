import { isDeclaration, isSource } from "../base/file-kinds.js";
import { resolvePath } from "../base/paths.js";
import type { Memo } from "../disk/cache.js";
import type { Disk } from "../disk/disk.js";
import type { Loader } from "../syntax/reference.js";
import type { Aliased } from "./aliases.js";
import { BuildOutput } from "./build-output.js";
import { FileFinder } from "./file-finder.js";
import { conditionsFor, isInGeneratorFolder, underOtherRoots, type Importer } from "./importer.js";
import type { Manifest, Manifests } from "./manifests.js";
import { branchesFor, offeredPaths } from "./offered-paths.js";
import { branchesOf, mapTargets } from "./package-map.js";
import type { Packages } from "./packages.js";
import { Probe } from "./probe.js";
import { lostWorkspace, noSource } from "./reasons.js";
import type { BranchResolution, Resolution } from "./resolution.js";
import type { SharedOutput } from "./shared-output.js";
import { isRelative, resolveByName, splitPackage } from "./specifier.js";
import type { Tsconfigs } from "./tsconfigs.js";

interface PackageReaders {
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
  readonly #readers: PackageReaders;
  readonly #seesTypes: boolean;
  readonly #probe: Probe;
  /** Cached, since many packages import the same subpath of another. */
  readonly #cachedInPackage: Memo<Resolution, PackageRequest>;

  constructor(disk: Disk, readers: PackageReaders, { seesTypes }: { seesTypes: boolean }) {
    this.#readers = readers;
    this.#seesTypes = seesTypes;
    this.#probe = new Probe(disk, seesTypes);
    this.output = new BuildOutput(disk, this.#probe, readers.tsconfigs, readers.manifests);
    this.files = new FileFinder(disk, this.#probe, this.output, readers.manifests);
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
    const built = this.#readers.sharedOutput.packageBehind(specifier, aliased, found);
    return built ? this.#inPackage(importer, built.home, built.specifier, loader) : found;
  }

  /** A package, a built-in, or a key of package.json `imports`. */
  byName(importer: Importer, specifier: string, loader: Loader): Resolution | undefined {
    return specifier.startsWith("#")
      ? this.#subpathImport(importer, specifier, loader)
      : this.#named(importer, specifier, loader);
  }

  /** All that a workspace package's name, or a key of `imports`, can load. Output that has no source is left out. */
  underAnyCondition(importer: Importer, specifier: string, loader: Loader): BranchResolution[] {
    const conditions = conditionsFor(importer, loader);
    if (!specifier.startsWith("#")) return this.#packageBranches(importer, specifier, conditions);
    const manifest = importer.manifests.find(hasImports);
    if (!manifest) return [];
    return branchesOf(manifest.json.imports, specifier, conditions).flatMap(({ target, isReactServer }) => {
      const inner = isRelative(target) ? [] : this.#packageBranches(importer, target, conditions);
      if (inner.length > 0) return inner.map((each) => (isReactServer ? { ...each, isReactServer } : each));
      let resolution = this.#importsTarget(importer, manifest.folder, target, loader);
      const path = resolvePath(manifest.folder, target);
      if (isRelative(target) && !this.output.contains(manifest.folder, path))
        resolution ??= this.files.findLoosely(path);
      return resolution ? [{ resolution, isReactServer }] : [];
    });
  }

  #packageBranches(importer: Importer, specifier: string, conditions: ReadonlySet<string>): BranchResolution[] {
    const [name, subpath] = splitPackage(specifier);
    const home = this.#readers.packages.homeOf(importer.folder, name);
    const manifest = home?.kind === "project" ? this.#readers.manifests.in(home.folder) : undefined;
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
    const home = this.#readers.packages.homeOf(importer.folder, name);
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
    const manifest = this.#readers.manifests.in(home);
    const { path: broken, problem } = manifest?.unreadable ?? {};
    if (problem) return { kind: "unresolved", name: specifier, reason: `${broken} ${problem}. Fix it.`, isFault: true };
    const offered = offeredPaths(home, manifest, subpath, conditions);
    const path = this.output.firstSource(home, offered, suffixes);
    const packageName = (manifest?.name ?? name) + subpath;
    const paths = [...new Set(offered.tiers.flat())];
    if (path !== undefined) {
      const isConditional = this.#offersOtherSource(home, paths, path);
      return { kind: "file", path, exists: true, packageName, isExported: offered.areExports, isConditional };
    }
    const unresolved = noSource(specifier, { folder: home, packageName, isByName: true }, paths);
    const isLeftOut = offered.areExports && subpath !== "" && !paths.some((each) => this.output.contains(home, each));
    if (!isLeftOut) return unresolved;
    const named = home + subpath;
    const file = this.output.contains(home, named)
      ? this.output.sourceOf(home, named)
      : this.#probe.find(named, suffixes);
    if (file === undefined) return unresolved;
    return { ...unresolved, withheld: { kind: "file", path: file, exists: true, packageName } };
  }

  /** Whether any of the `offered` paths has another source than `path`, so that the target depends on a condition. */
  #offersOtherSource(home: string, offered: readonly string[], path: string): boolean {
    const sources = offered.length > 1 ? offered.filter((each) => !isDeclaration(each)) : [];
    return sources.some((each) => (this.output.sourceOf(home, each) ?? path) !== path);
  }

  #subpathImport(importer: Importer, specifier: string, loader: Loader): Resolution | undefined {
    const manifest = importer.manifests.find(hasImports);
    if (!manifest) return undefined;
    const { folder } = manifest;
    const targets = mapTargets(manifest.json.imports, specifier, this.#conditionsFor(importer, loader)).flat();
    for (const target of targets) {
      const found = this.#importsTarget(importer, folder, target, loader);
      if (!found) continue;
      if (found.kind !== "file") return found;
      const offered = [...new Set(targets)].map((each) => resolvePath(folder, each));
      return { ...found, isConditional: found.isConditional || this.#offersOtherSource(folder, offered, found.path) };
    }
    const [first] = targets;
    // The rest is a guess. Only the compiler's lookup makes it, so that it never replaces a declaration file that was
    // found.
    if (first === undefined || !isRelative(first) || !this.#seesTypes) return undefined;
    const path = resolvePath(folder, first);
    const source = this.output.sourceOf(folder, path);
    if (source !== undefined || !this.output.contains(folder, path)) return this.files.findLoosely(source ?? path);
    return noSource(specifier, { folder }, [path]);
  }

  /** What is there for one target of the `imports` of the package at `home`. */
  #importsTarget(importer: Importer, home: string, target: string, loader: Loader): Resolution | undefined {
    if (!isRelative(target)) return this.#named(importer, target, loader);
    const path = resolvePath(home, target);
    const source = this.output.contains(home, path)
      ? this.output.sourceOf(home, path)
      : this.#probe.findMapped(path, importer.tsconfig?.moduleSuffixes);
    return source === undefined ? undefined : this.files.findLoosely(source);
  }
}

function hasImports({ json }: Manifest): boolean {
  return json.imports !== undefined;
}
