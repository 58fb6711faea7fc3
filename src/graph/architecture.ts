import { getOrAdd } from "../base/maps.js";
import { parentOf, relativePath, resolvePath, withRelativePaths } from "../base/paths.js";
import { compilePolicy, type Layer, type Policy } from "../config/policy.js";
import type { Call } from "../config/settings.js";
import type { Memo } from "../disk/cache.js";
import { isUnreadable, type Disk } from "../disk/disk.js";
import type { Pattern } from "../layers/pattern.js";
import { resolveFileSet } from "../resolve/file-set.js";
import type { Importer } from "../resolve/importer.js";
import type { FileResolution, Request, Resolution } from "../resolve/resolution.js";
import type { Resolver } from "../resolve/resolver.js";
import type { Reference } from "../syntax/reference.js";
import { Bans } from "./bans.js";
import { targetsThatRun } from "./conditions.js";
import { ExportIndex } from "./export-index.js";
import { IndirectSearch } from "./indirect.js";
import { Loads } from "./loads.js";
import type { Peers } from "./peers.js";
import { Placer } from "./placer.js";
import { PublicFiles } from "./public-files.js";
import type { Sources } from "./sources.js";
import { sourceFileOf, type FileTarget, type Folder, type PlacedFile, type Target } from "./target.js";
import { candidatesIn } from "./unknown-source.js";

/** The readers of the disk that all calls of `defineLayers` share. */
export interface Readers {
  readonly disk: Disk;
  readonly resolver: Resolver;
  readonly sources: Sources;
  /** A file that is about to be written, and may be one of a layer's `markers`. With a trailing slash, a new module. */
  readonly planned: string | undefined;
}

/** One call of `defineLayers`, laid over the disk. It says which layer a file is in, and where an import leads. */
export class Architecture implements Readers {
  readonly disk: Disk;
  readonly resolver: Resolver;
  readonly sources: Sources;
  readonly planned: string | undefined;
  readonly policy: Policy;
  /** The folder of the ESLint config. */
  readonly configFolder: string;
  /** The real path of the file that has made the call, if that is known. */
  readonly caller: string | undefined;
  /** The real path of the config that a command's `--config` names. */
  readonly namedConfig: string | undefined;
  /** The folder that patterns start from. */
  readonly root: string;
  /** All the calls that apply to the same files, this one among them. */
  readonly peers: Peers;
  /** Its position among its peers. */
  readonly index: number;
  /** Places a file, given its real path. */
  readonly file: Memo<PlacedFile>;
  readonly exportIndex: ExportIndex;
  readonly loads: Loads;
  readonly bans: Bans;
  readonly publicFiles: PublicFiles;
  readonly indirect: IndirectSearch;
  /** What each rule's `createCache` has made for this call, by the rule's name. The suggested edits keep theirs here too. */
  readonly ruleCaches: Map<string, unknown> = new Map();
  readonly #placer: Placer;
  readonly #firstFile: Memo<string | undefined, Pattern>;
  readonly #targets: WeakMap<Importer, Memo<readonly Target[], Request & Pick<Reference, "typeOnly">>> = new WeakMap();

  constructor(
    readers: Readers,
    { config, caller, namedConfig }: Call,
    configFolder: string,
    { peers, index }: Pick<Architecture, "peers" | "index">,
  ) {
    ({ disk: this.disk, resolver: this.resolver, sources: this.sources, planned: this.planned } = readers);
    this.policy = compilePolicy(config);
    this.configFolder = configFolder;
    this.caller = caller && this.disk.realPath(caller);
    this.namedConfig = namedConfig && this.disk.realPath(namedConfig);
    this.root = this.disk.realFolder(resolvePath(configFolder, config.root ?? "."));
    this.peers = peers;
    this.index = index;
    this.#placer = new Placer(this);
    this.file = this.#placer.file;
    this.#firstFile = this.disk.cache.lasting((_, pattern: Pattern) => {
      for (const { place, absolute } of this.filesNear(pattern)) if (place?.pattern === pattern) return absolute;
      return undefined;
    });
    this.exportIndex = new ExportIndex(this);
    this.loads = new Loads(this);
    this.bans = new Bans(this);
    this.publicFiles = new PublicFiles(this);
    this.indirect = new IndirectSearch(this);
  }

  /** Where a file's imports lead: mostly to one target, but a template or glob to every file that it can match. */
  targetsFrom({ absolute, folder }: PlacedFile): (reference: Reference) => readonly Target[] {
    const importer = this.resolver.importerOf(absolute, folder.absolute);
    const targetsByKey = getOrAdd(this.#targets, importer, () =>
      this.disk.cache.brief((_, request: Request & Pick<Reference, "typeOnly">) => {
        const compiled = this.toTargets(importer, this.resolver.resolve(importer, request, this));
        const branches = request.typeOnly ? [] : this.resolver.resolveBranches(importer, request, this);
        const running = branches.flatMap(({ resolution, isReactServer }) =>
          this.toTargets(importer, resolution).map((target) => ({ ...target, isReactServer })),
        );
        return targetsThatRun(compiled, running);
      }),
    );
    return (reference) => {
      const { specifier, loader, typeOnly, fileSet, declares } = reference;
      if (fileSet) return resolveFileSet(this, absolute, fileSet).flatMap((each) => this.toTargets(importer, each));
      const targets = targetsByKey(keyOf(folder, reference), { folder: folder.absolute, specifier, loader, typeOnly });
      return declares && targets[0]!.kind === "unresolved" ? [] : targets;
    };
  }

  /** Where all the imports of a file on disk lead. None if it cannot be read. */
  targetsOfFile(path: string): Target[] {
    const references = this.sources.skimmed(path);
    return isUnreadable(references) ? [] : references.flatMap(this.targetsFrom(this.file(path)));
  }

  /** Adds what this call knows to the resolver's answer. */
  toTargets(importer: Importer, resolution: Resolution): Target[] {
    if (resolution.kind === "file") return this.#fileTargets(importer, resolution);
    const isDriver = this.isDriverPackage(resolution.name);
    if (resolution.kind !== "unresolved") return [{ ...resolution, isDriver }];
    const { name, inPackage, reason, isFault, withheld } = resolution;
    // Under `checkPackages` that is a private file, which is better advice than that it cannot be found.
    const hidden = withheld && this.policy.checkPackages ? this.#fileTargets(importer, withheld)[0] : undefined;
    if (hidden?.file.project && hidden.packageName !== undefined) return [{ ...hidden, byExports: "withheld" }];
    const candidates = (inPackage ? candidatesIn(this, inPackage, name) : []).map((each) => ({
      ...each,
      isDriver: this.#isDriver(each.file, each.packageName),
    }));
    if (candidates.length === 1 && !sourceFileOf(candidates[0]!)) return candidates;
    const target = {
      kind: "unresolved",
      name,
      reason: withRelativePaths(this.root, reason),
      isFault,
      isDriver,
    } as const;
    return [candidates.length > 0 ? { ...target, candidates } : target];
  }

  isDriverPackage(name: string | undefined): boolean {
    return name !== undefined && this.policy.drivers.packages.find(name) !== undefined;
  }

  #isDriver(file: PlacedFile, packageName: string | undefined): boolean {
    return file.isDriver || this.isDriverPackage(packageName);
  }

  #hasLayerElsewhere({ absolute }: PlacedFile): boolean {
    return this.peers.near(absolute).some((peer) => peer.file(absolute).place);
  }

  #fileTargets(importer: Importer, resolution: FileResolution): (Target & FileTarget)[] {
    const { declaration, platformTwins = [], isConditional, generatedFor } = resolution;
    const byExports = resolution.isExported ? "offered" : undefined;
    const targetAt = (path: string, exists: boolean, twin?: FileTarget): Target & FileTarget => {
      const file = exists ? this.file(path) : this.#placer.missingFile(importer, path);
      const manifest = this.resolver.manifests.packageOf(parentOf(path));
      const packageName = manifest?.folder === importer.home ? undefined : (resolution.packageName ?? manifest?.name);
      const name = exists ? file.path : relativePath(this.root, path);
      const isDriver = this.#isDriver(file, packageName);
      const isMissingInNoLayer = !exists && file.isSource && !file.place && !isDriver && generatedFor === undefined;
      return {
        kind: "file",
        file,
        exists,
        name,
        packageName,
        byExports,
        isConditional,
        isMissingCode:
          isMissingInNoLayer && !this.resolver.isWellKnownGenerated(path) && !this.#hasLayerElsewhere(file),
        twin,
        isDriver,
      };
    };
    // Unless a layer has it, it stands where it is imported, as it does before it is generated.
    if (generatedFor !== undefined && !this.file(resolution.path).place) return [targetAt(generatedFor, false)];
    const declared = declaration === undefined ? undefined : { ...targetAt(declaration, true), loadsNothing: true };
    const main = targetAt(resolution.path, resolution.exists, declared);
    // A script in a layer answers for its declaration. Otherwise that may be in a layer, or have imports to follow.
    const rest = declared && !main.file.place ? [declared] : [];
    return [main, ...rest, ...platformTwins.map((path) => targetAt(path, true, declared ?? main))];
  }

  /** The path at or below which lies all that a pattern can cover: for "src/<feature>/ui", that of "src". */
  startOf({ kind, fixed }: Pattern): string {
    return kind === "tag" ? this.resolver.projects.topAbove(this.root) : resolvePath(this.root, fixed.join("/"));
  }

  /** The files on disk below the start of a pattern. */
  *filesNear(pattern: Pattern): Generator<PlacedFile> {
    const start = this.startOf(pattern);
    for (const path of this.disk.isFile(start) ? [start] : this.disk.walk(start))
      yield this.file(this.disk.realPath(path));
  }

  /** As `filesNear`, with one walk for the patterns that share a start. */
  *filesNearAny(patterns: readonly Pattern[]): Generator<PlacedFile> {
    const byStart = new Map(patterns.map((pattern) => [this.startOf(pattern), pattern]));
    for (const pattern of byStart.values()) yield* this.filesNear(pattern);
  }

  /** A file on disk whose place the pattern of a layer at this index decides, if there is any. */
  firstFileOf({ rank, files }: Layer, index: number): PlacedFile | undefined {
    const path = this.#firstFile(`${rank} ${index}`, files.included[index]!);
    return path === undefined ? undefined : this.file(path);
  }

  /** False if its root looks wrong: no layer exists there or, in a call with none, no path of `forbid` even starts there. */
  fitsItsRoot(): boolean {
    const { layers, forbid } = this.policy;
    if (layers.length > 0)
      return layers.some((layer) => layer.files.included.some((_, index) => this.firstFileOf(layer, index)));
    const { entries } = this.disk.list(this.root);
    const tops = forbid
      .flatMap(({ from, to }) => [...(from?.included ?? []), ...to.included])
      .flatMap(({ fixed }) => fixed.slice(0, 1));
    return entries.size > 0 && (tops.length === 0 || tops.some((name) => name === ".." || entries.has(name)));
  }
}

/** The same for imports that spell the same path, as "../ui/button" and "./ui/button" may, so that it is resolved once. */
function keyOf(from: Folder, { specifier, loader, typeOnly }: Reference): string {
  // After a loader's "!" comes another path, which may be relative.
  const hasLoader = specifier.includes("!");
  if (!hasLoader && !specifier.startsWith(".")) return `${loader} ${typeOnly} ${specifier}`;
  let folder = from;
  let start = specifier.startsWith("./") ? 2 : 0;
  for (; folder.parent && specifier.startsWith("../", start); start += 3) folder = folder.parent;
  return hasLoader || start === 0
    ? `${loader} ${typeOnly}\0${from.absolute}\0${specifier}`
    : folder.absolute + specifier.slice(start - 1);
}
