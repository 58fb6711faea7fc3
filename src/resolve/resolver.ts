import { fileURLToPath } from "node:url";
import { isSource } from "../base/file-kinds.js";
import { getOrAdd } from "../base/maps.js";
import { childOf, isAbsolute, isInside, normalizePath, parentOf, resolvePath } from "../base/paths.js";
import type { Memo } from "../disk/cache.js";
import type { Disk } from "../disk/disk.js";
import type { Loader } from "../syntax/reference.js";
import { aliasedPaths, type Aliased } from "./aliases.js";
import { ambientModules } from "./ambient.js";
import { BuildOutput } from "./build-output.js";
import { FileFinder } from "./file-finder.js";
import { conditionsFor, joinSpecifier, underOtherRoots, type Importer } from "./importer.js";
import { Landmarks } from "./landmarks.js";
import { Manifests } from "./manifests.js";
import { entriesFor } from "./package-entry.js";
import { mapTargets } from "./package-map.js";
import { Packages } from "./packages.js";
import { Probe } from "./probe.js";
import { lostWorkspace, noSource, unknownName } from "./reasons.js";
import type { Request, Resolution, ResolveOptions } from "./resolution.js";
import { cleanSpecifier, isRelative, isWellKnownVirtual, resolveByName, splitPackage } from "./specifier.js";
import { Tsconfigs } from "./tsconfigs.js";
import { Workspaces } from "./workspaces.js";

interface PackageRequest {
  /** The folder of the package that `specifier` names. */
  readonly home: string;
  readonly specifier: string;
  readonly conditions: ReadonlySet<string>;
  readonly suffixes: readonly string[] | undefined;
}

/** Leads from a specifier to a file or a package, as the compiler would. */
export class Resolver {
  readonly manifests: Manifests;
  readonly workspaces: Workspaces;
  readonly packages: Packages;
  readonly #disk: Disk;
  readonly #probe: Probe;
  readonly tsconfigs: Tsconfigs;
  readonly #importersIn: Memo<(file: string) => Importer>;
  /** Cached, since many packages import the same entry of another. */
  readonly #inProjectPackage: Memo<Resolution, PackageRequest>;
  readonly #output: BuildOutput;
  readonly #files: FileFinder;
  readonly #isAmbient: (root: string, specifier: string) => boolean;

  constructor(disk: Disk) {
    this.#disk = disk;
    this.#probe = new Probe(disk);
    this.#isAmbient = ambientModules(disk);
    const landmarks = new Landmarks(disk);
    this.manifests = new Manifests(disk, landmarks);
    this.workspaces = new Workspaces(disk, landmarks, this.manifests);
    this.packages = new Packages(disk, landmarks, this.manifests, this.workspaces);
    this.tsconfigs = new Tsconfigs(disk, landmarks, (folder, name) => this.packages.folderOf(folder, name));
    this.#output = new BuildOutput(disk, this.#probe, this.tsconfigs, this.manifests);
    this.#files = new FileFinder(disk, this.#probe, this.#output, this.manifests);
    this.#inProjectPackage = disk.cache.brief((_, request: PackageRequest) => this.#findInProjectPackage(request));
    this.#importersIn = disk.cache.brief((folder) => {
      const landmark = landmarks.nearest(folder);
      return landmark === folder ? this.#importersBelow(landmark) : this.#importersIn(landmark);
    });
  }

  /** The files below a landmark share an Importer if they have the same tsconfig and extension. */
  #importersBelow(folder: string): (file: string) => Importer {
    const tsconfigOf = this.tsconfigs.chooserFor(folder);
    const manifests = this.manifests.above(folder);
    const home = this.manifests.packageOf(folder)?.folder;
    const broken = [...manifests, ...this.workspaces.above(folder)].flatMap(({ unreadable }) => unreadable ?? []);
    const byTsconfig = new WeakMap<object, Map<string, Importer>>();
    return (file) => {
      const tsconfig = tsconfigOf(file);
      const extension = file.slice(file.lastIndexOf("."));
      const byExtension = getOrAdd(byTsconfig, tsconfig ?? this, () => new Map());
      return getOrAdd(byExtension, extension, (): Importer => {
        const unreadable = [...(tsconfig?.unreadable ?? []), ...broken];
        return { folder, extension, tsconfig, manifests, home, unreadable };
      });
    };
  }

  /** `folder` is the file's own, for callers that have it at hand. */
  importerOf(file: string, folder: string = parentOf(file)): Importer {
    return this.#importersIn(folder)(file);
  }

  resolve(importer: Importer, request: Request, options: ResolveOptions): Resolution {
    const specifier = cleanSpecifier(request.specifier);
    if (!isRelative(specifier)) return this.#bare(importer, specifier, request.loader, options);
    // Without its "./", a plain path needs no normalizing.
    const path = joinSpecifier(request.folder, specifier.replace(/^\.\/(?=\w)/, ""));
    const found = this.#files.find(importer, [path]) ?? this.#files.find(importer, underOtherRoots(importer, path));
    return found ?? this.#files.place(path);
  }

  /** The source of a file that lies in some package's build output, else the file. */
  sourceOf(file: string): string {
    const home = this.manifests.packageOf(parentOf(file))?.folder;
    return (home !== undefined && this.#output.contains(home, file) && this.#output.sourceOf(home, file)) || file;
  }

  /** A specifier that is not relative. An alias with a file wins, then a package, then a virtual module. */
  #bare(importer: Importer, specifier: string, loader: Loader, options: ResolveOptions): Resolution {
    const aliased = [...aliasedPaths(importer, specifier, options), ...this.#rooted(importer, specifier, options)];
    const paths = aliased.map(({ path }) => path);
    // For Node's ES modules, the compiler passes over a path with no extension.
    const needsExtension = importer.tsconfig?.followsNode && conditionsFor(importer, loader).has("import");
    const found = this.#files.find(importer, needsExtension ? [...paths.filter(isSource), ...paths] : paths);
    if (found) return found;
    const known = specifier.startsWith("#")
      ? this.#subpathImport(importer, specifier, loader)
      : this.#named(importer, specifier, loader);
    const prefixed = aliased.find(({ byPrefix }) => byPrefix);
    if (known && !(prefixed && (known.kind === "unresolved" || known.kind === "virtual"))) return known;
    if (options.policy.virtualModules.find(specifier)) return { kind: "virtual", name: specifier };
    const otherCase = aliased
      .map(({ path }) => this.#files.place(path))
      .find((each) => each.kind === "file" && each.exists);
    if (otherCase) return otherCase;
    if (prefixed) return this.#files.place(prefixed.path);
    if (isWellKnownVirtual(specifier)) return { kind: "virtual", name: specifier };
    const top = this.workspaces.above(importer.folder)[0]?.folder ?? importer.home ?? options.root;
    if (this.#isAmbient(isInside(options.root, top) ? options.root : top, specifier))
      return { kind: "virtual", name: specifier };
    return { kind: "unresolved", name: specifier, reason: unknownName(importer, specifier) };
  }

  /** A leading slash starts at the package's folder, where a dev server also offers the public files. */
  #rooted(importer: Importer, specifier: string, options: ResolveOptions): Aliased[] {
    if (specifier.startsWith("file:///")) {
      try {
        return [{ path: normalizePath(fileURLToPath(specifier)), byPrefix: true }];
      } catch {
        // A URL such as "file:///a%2Fb" names no file, and is reported as unresolved.
        return [];
      }
    }
    if (!isAbsolute(specifier)) return [];
    const home = importer.home ?? options.root;
    const startsInProject = this.#disk.isFolder(childOf(home, specifier.split("/")[1] || "."));
    return [
      { path: joinSpecifier(home, `.${specifier}`), byPrefix: startsInProject },
      ...["public", "static"].map((folder) => ({ path: joinSpecifier(home, folder + specifier), byPrefix: false })),
      { path: resolvePath(home, specifier), byPrefix: false },
    ];
  }

  #named(importer: Importer, specifier: string, loader: Loader): Resolution | undefined {
    const byName = specifier.startsWith("file:///") ? undefined : resolveByName(specifier);
    if (byName) return byName;
    const [name, subpath] = splitPackage(specifier);
    const home = this.packages.homeOf(importer.folder, name);
    if (!home) return undefined;
    if (home.kind === "external") return { kind: "package", name: home.name + subpath };
    if (home.kind === "lost") return { kind: "unresolved", name: specifier, reason: lostWorkspace(home.version) };

    const conditions = conditionsFor(importer, loader);
    const request = { home: home.folder, specifier, conditions, suffixes: importer.tsconfig?.moduleSuffixes };
    return this.#inProjectPackage([home.folder, specifier, ...conditions, request.suffixes].join("\0"), request);
  }

  #findInProjectPackage({ home, specifier, conditions, suffixes }: PackageRequest): Resolution {
    const [name, subpath] = splitPackage(specifier);
    const manifest = this.manifests.in(home);
    const { path: broken, problem } = manifest?.unreadable ?? {};
    if (problem) return { kind: "unresolved", name: specifier, reason: `${broken} ${problem}. Mend it.` };
    const entries = entriesFor(home, manifest, subpath, conditions);
    const path = this.#output.firstSource(home, entries, suffixes);
    if (path !== undefined)
      return { kind: "file", path, exists: true, packageName: (manifest?.name ?? name) + subpath };
    return { kind: "unresolved", name: specifier, reason: noSource(home, [...new Set(entries.tiers.flat())]) };
  }

  #subpathImport(importer: Importer, specifier: string, loader: Loader): Resolution | undefined {
    const manifest = importer.manifests.find(({ json }) => json.imports !== undefined);
    if (!manifest) return undefined;
    const targets = mapTargets(manifest.json.imports, specifier, conditionsFor(importer, loader)).flat();
    for (const target of targets) {
      const found = isRelative(target)
        ? this.#inOwnPackage(importer, manifest.folder, target)
        : this.#named(importer, target, loader);
      if (found) return found;
    }
    const [first] = targets;
    if (first === undefined || !isRelative(first)) return undefined;
    const path = resolvePath(manifest.folder, first);
    const source = this.#output.sourceOf(manifest.folder, path);
    if (source !== undefined || !this.#output.contains(manifest.folder, path)) return this.#files.place(source ?? path);
    return { kind: "unresolved", name: specifier, reason: noSource(manifest.folder, [path]) };
  }

  #inOwnPackage(importer: Importer, home: string, target: string): Resolution | undefined {
    const path = resolvePath(home, target);
    const source = this.#output.contains(home, path)
      ? this.#output.sourceOf(home, path)
      : this.#probe.findMapped(path, importer.tsconfig?.moduleSuffixes);
    return source === undefined ? undefined : this.#files.place(source);
  }
}
