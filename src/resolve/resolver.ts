import { fileURLToPath } from "node:url";
import { isDeclaration } from "../base/file-kinds.js";
import { getOrAdd } from "../base/maps.js";
import {
  childOf,
  extensionOf,
  isAbsolute,
  isInside,
  normalizePath,
  parentOf,
  relativePath,
  resolvePath,
} from "../base/paths.js";
import type { Memo } from "../disk/cache.js";
import type { Disk } from "../disk/disk.js";
import type { Loader } from "../syntax/reference.js";
import { aliasedPaths, type Aliased } from "./aliases.js";
import { ambientModules } from "./ambient.js";
import { AutoImports } from "./auto-imports/index.js";
import { ConfigFolders } from "./config-folders.js";
import { hasGeneratedName } from "./generated.js";
import { mapSpecifier, readImportMap, type ImportMap } from "./import-map.js";
import { joinSpecifier, type Importer } from "./importer.js";
import { Lookup } from "./lookup.js";
import { Manifests, type Manifest } from "./manifests.js";
import { NuxtProjects } from "./nuxt.js";
import { offeredPaths } from "./offered-paths.js";
import { Packages } from "./packages.js";
import { platformTwins, usesPlatformFiles } from "./platforms.js";
import { prismaClients } from "./prisma.js";
import { unknownName } from "./reasons.js";
import type { FileResolution, BranchResolution, Request, Resolution, ResolveOptions } from "./resolution.js";
import { SharedOutput } from "./shared-output.js";
import {
  cleanSpecifier,
  decodeEscapes,
  isRelative,
  isWellKnownVirtual,
  relativeSpecifier,
  splitPackage,
} from "./specifier.js";
import { Tsconfigs } from "./tsconfigs.js";
import { WorkspaceProjects } from "./workspace-projects.js";
import { Workspaces } from "./workspaces.js";

/**
 * Resolves a specifier to a file or a package as TypeScript would. If that finds a declaration file, it goes on to the
 * script that runs.
 */
export class Resolver {
  readonly manifests: Manifests;
  readonly workspaces: Workspaces;
  readonly isPrismaClient: (file: string) => boolean;
  readonly packages: Packages;
  readonly projects: WorkspaceProjects;
  readonly nuxt: NuxtProjects;
  readonly autoImports: AutoImports;
  /** The sources that the bare name of a package leads to. */
  readonly mainSourcesOf: Memo<readonly string[], Manifest>;
  readonly #disk: Disk;
  readonly #tsconfigs: Tsconfigs;
  readonly #importMapsAbove: Memo<readonly ImportMap[]>;
  readonly #importersIn: Memo<(file: string) => Importer>;
  readonly #compiler: Lookup;
  readonly #runtime: Lookup;
  readonly #isAmbient: (root: string, specifier: string) => boolean;

  constructor(disk: Disk) {
    this.#disk = disk;
    this.#isAmbient = ambientModules(disk);
    const configFolders = new ConfigFolders(disk);
    this.manifests = new Manifests(disk, configFolders);
    this.isPrismaClient = prismaClients(disk, this.manifests);
    this.workspaces = new Workspaces(disk, configFolders, this.manifests);
    this.packages = new Packages(disk, configFolders, this.manifests, this.workspaces);
    this.projects = new WorkspaceProjects(disk, this.manifests, this.workspaces);
    this.nuxt = new NuxtProjects(disk, configFolders, this);
    this.autoImports = new AutoImports(disk, configFolders, this.manifests, this.nuxt);
    this.#importMapsAbove = configFolders.upward((folder) => readImportMap(disk, folder));
    this.#tsconfigs = new Tsconfigs(disk, configFolders, (folder, name) => this.packages.folderOf(folder, name));
    const sharedOutput = new SharedOutput(disk, this.manifests);
    const readers = { manifests: this.manifests, packages: this.packages, tsconfigs: this.#tsconfigs, sharedOutput };
    this.#compiler = new Lookup(disk, readers, { seesTypes: true });
    this.#runtime = new Lookup(disk, readers, { seesTypes: false });
    this.mainSourcesOf = disk.cache.brief((manifest: Manifest) => this.sourcesOfferedAs(manifest, ""));
    this.#importersIn = disk.cache.brief((folder) => {
      const configFolder = configFolders.nearest(folder);
      return configFolder === folder ? this.#importersBelow(configFolder) : this.#importersIn(configFolder);
    });
  }

  /** The files below a config folder share an Importer if they have the same tsconfig and extension. */
  #importersBelow(folder: string): (file: string) => Importer {
    const tsconfigOf = this.#tsconfigs.chooserFor(folder);
    const manifests = this.manifests.above(folder);
    const home = this.manifests.packageOf(folder)?.folder;
    const hasPlatforms = usesPlatformFiles(manifests);
    const importMaps = this.#importMapsAbove(folder);
    const nuxt = this.nuxt.around(folder);
    const broken = [...manifests, ...importMaps, ...this.workspaces.above(folder)].flatMap(
      ({ unreadable }) => unreadable ?? [],
    );
    const byTsconfig = new WeakMap<object, Map<string, Importer>>();
    return (file) => {
      const tsconfig = tsconfigOf(file);
      const extension = extensionOf(file);
      const byExtension = getOrAdd(byTsconfig, tsconfig ?? this, () => new Map());
      return getOrAdd(byExtension, extension, (): Importer => {
        const unreadable = [...(tsconfig?.unreadable ?? []), ...broken];
        return { folder, extension, tsconfig, manifests, home, hasPlatforms, importMaps, nuxt, unreadable };
      });
    };
  }

  /** `folder` is the file's own, for callers that have it at hand. */
  importerOf(file: string, folder: string = parentOf(file)): Importer {
    return this.#importersIn(folder)(file);
  }

  resolve(importer: Importer, request: Request, options: ResolveOptions): Resolution {
    return this.#resolveAs(importer, request, this.#specifierOf(importer, request, options), options);
  }

  /** `specifier` takes the place of the one in the request. */
  #resolveAs(importer: Importer, request: Request, specifier: string, options: ResolveOptions): Resolution {
    const { loader } = request;
    const path = isRelative(specifier) ? joinSpecifier(request.folder, specifier) : undefined;
    const aliased = path === undefined ? this.#aliased(importer, specifier, options) : [];
    let found =
      path === undefined
        ? (this.#compiler.byAlias(importer, specifier, aliased, loader) ??
          this.#unaliased(importer, specifier, loader, aliased, options))
        : (this.#compiler.byPath(importer, path) ?? this.#compiler.files.findLoosely(path));
    if (found.kind === "file" && found.exists && isDeclaration(found.path)) {
      const atRunTime =
        path === undefined
          ? (this.#runtime.byAlias(importer, specifier, aliased, loader) ??
            this.#runtime.byName(importer, specifier, loader))
          : this.#runtime.byPath(importer, path);
      found = whatRuns(found, atRunTime);
    }
    if (found.kind !== "file" || !importer.hasPlatforms) return found;
    return { ...found, platformTwins: platformTwins(this.#disk, found.path, specifier) };
  }

  /** All that can run for a specifier that `exports` or `imports` map. None if an alias comes first. */
  resolveBranches(importer: Importer, request: Request, options: ResolveOptions): BranchResolution[] {
    const { loader } = request;
    const specifier = this.#specifierOf(importer, request, options);
    const branches = isRelative(specifier) ? [] : this.#runtime.underAnyCondition(importer, specifier, loader);
    if (branches.length === 0) return branches;
    const aliased = this.#aliased(importer, specifier, options);
    return this.#runtime.byAlias(importer, specifier, aliased, loader) ? [] : branches;
  }

  /** The source of a file that lies in some package's build output, else the file. */
  sourceOf(file: string): string {
    const { output } = this.#compiler;
    const home = this.manifests.packageOf(parentOf(file))?.folder;
    return (home !== undefined && output.contains(home, file) && output.sourceOf(home, file)) || file;
  }

  /** Whether a framework or a package's own build writes a path. */
  isWellKnownGenerated(path: string): boolean {
    const home = this.manifests.packageOf(parentOf(path))?.folder;
    if (home === undefined) return hasGeneratedName(path);
    return hasGeneratedName(relativePath(home, path)) || this.#compiler.output.contains(home, path);
  }

  /** The source behind a path that the manifest in `home` names, built or not. */
  sourceIn(home: string, path: string): string | undefined {
    return this.#compiler.output.sourceOf(home, path);
  }

  /** Every source that a package offers for a subpath, under any condition. */
  sourcesOfferedAs(manifest: Manifest, subpath: string): string[] {
    const { tiers, areExports } = offeredPaths(manifest.folder, manifest, subpath, new Set(["types"]));
    const paths = [...new Set(tiers.flat())].filter(
      (path) => !areExports || !this.#compiler.output.hasWrongEnding(path),
    );
    const lookups = [this.#compiler, this.#runtime];
    return paths.flatMap((path) => lookups.flatMap(({ output }) => output.sourceOf(manifest.folder, path) ?? []));
  }

  /** The result of `#mapped`, with its URL escapes decoded if only that leads to a file. */
  #specifierOf(importer: Importer, request: Request, options: ResolveOptions): string {
    const specifier = this.#mapped(importer, request);
    const decoded = request.loader === "require" ? specifier : decodeEscapes(specifier);
    if (decoded === specifier) return specifier;
    const [asWritten, asUrl] = [specifier, decoded].map((each) => {
      const found = this.#resolveAs(importer, request, each, options);
      return found.kind === "file" && found.exists;
    });
    return asUrl && !asWritten ? decoded : specifier;
  }

  /** The specifier without its query, or what an import map puts in its place. A path is then a relative one. */
  #mapped(importer: Importer, { folder, specifier: written }: Request): string {
    const specifier = cleanSpecifier(written);
    const mapped = mapSpecifier(importer.importMaps, folder, specifier);
    if (mapped === undefined) return specifier;
    if (isAbsolute(mapped)) return relativeSpecifier(childOf(folder, "file"), mapped);
    // A Node workspace that publishes to JSR maps its own packages to their releases, for that registry alone.
    return this.workspaces.memberNamed(folder, splitPackage(specifier)[0]) ? specifier : mapped;
  }

  #aliased(importer: Importer, specifier: string, options: ResolveOptions): Aliased[] {
    return [...aliasedPaths(importer, specifier, options), ...this.#absolutePaths(importer, specifier, options)];
  }

  /** A bare specifier for which no alias has a file. A package wins, then a virtual module. */
  #unaliased(
    importer: Importer,
    specifier: string,
    loader: Loader,
    aliased: readonly Aliased[],
    options: ResolveOptions,
  ): Resolution {
    const { files } = this.#compiler;
    const perPlatform = aliased.find(
      ({ path }) => importer.hasPlatforms && platformTwins(this.#disk, path, specifier)[0],
    );
    if (perPlatform) return files.findLoosely(perPlatform.path);
    const byName = this.#compiler.byName(importer, specifier, loader);
    const prefixed = aliased.find(({ byPrefix }) => byPrefix);
    if (byName && !(prefixed && (byName.kind === "unresolved" || byName.kind === "virtual"))) return byName;
    if (options.virtualModules.find(specifier)) return { kind: "virtual", name: specifier };
    const otherCase = aliased
      .map(({ path }) => files.findLoosely(path))
      .find((each) => each.kind === "file" && each.exists);
    if (otherCase) return otherCase;
    if (prefixed) return files.findLoosely(prefixed.path);
    // Nx holds the aliases of its workspace for a project whose tsconfig does not extend them.
    const ofNx = aliasedPaths({ ...importer, tsconfig: this.#tsconfigs.baseOfNx(importer.folder) }, specifier, options);
    const inNx = this.#compiler.byAlias(
      importer,
      specifier,
      ofNx.filter(({ byPrefix }) => byPrefix),
      loader,
    );
    if (inNx) return inNx;
    if (isWellKnownVirtual(specifier)) return { kind: "virtual", name: specifier };
    const top = this.workspaces.above(importer.folder)[0]?.folder ?? importer.home ?? options.root;
    if (this.#isAmbient(isInside(options.root, top) ? options.root : top, specifier))
      return { kind: "virtual", name: specifier };
    const isFault = importer.unreadable.length > 0 || Boolean(importer.tsconfig?.missing[0]);
    return { kind: "unresolved", name: specifier, reason: unknownName(importer, specifier), isFault };
  }

  /** A leading slash starts at the package's folder, where a dev server also offers the public files. */
  #absolutePaths(importer: Importer, specifier: string, options: ResolveOptions): Aliased[] {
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
}

/** A declaration file stands for the script or package that the same specifier loads at run time, if there is one. */
function whatRuns(declared: FileResolution, atRunTime: Resolution | undefined): Resolution {
  if (atRunTime?.kind === "package" || atRunTime?.kind === "builtin") return atRunTime;
  const isScript = atRunTime?.kind === "file" && atRunTime.exists;
  return isScript ? { ...atRunTime, declaration: declared.path } : declared;
}
