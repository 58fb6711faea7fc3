import { isAsset, isSource, isTestFolder, isTestName, isTypeScript } from "../base/file-kinds.js";
import { getOrAdd } from "../base/maps.js";
import { childOf, parentOf, relativePath, resolvePath, withRelativePaths } from "../base/paths.js";
import { compilePolicy, type Layer, type Policy } from "../config/policy.js";
import type { LayersConfig } from "../config/types.js";
import type { Memo } from "../disk/cache.js";
import { isUnreadable, type Disk, type Unreadable } from "../disk/disk.js";
import type { Pattern } from "../layers/pattern.js";
import { placeFile, placeFolder } from "../layers/placement.js";
import { resolveFileSet } from "../resolve/file-set.js";
import type { Importer } from "../resolve/importer.js";
import type { Request, Resolution } from "../resolve/resolution.js";
import type { Resolver } from "../resolve/resolver.js";
import type { Reference } from "../syntax/reference.js";
import { ExportIndex } from "./export-index.js";
import { searchUnlayered } from "./indirect.js";
import { remembered, type ExportSearch } from "./reexport-walk.js";
import type { Sources } from "./sources.js";
import type { Folder, PlacedFile, Target } from "./target.js";

/** The readers of the disk that all calls of `defineLayers` share. */
export interface Readers {
  readonly disk: Disk;
  readonly resolver: Resolver;
  readonly sources: Sources;
}

/** One call of `defineLayers`, laid over the disk. It says which layer a file is in, and where an import leads. */
export class Architecture implements Readers {
  readonly disk: Disk;
  readonly resolver: Resolver;
  readonly sources: Sources;
  readonly policy: Policy;
  /** The folder of the ESLint config. */
  readonly configFolder: string;
  /** The folder that patterns start from. */
  readonly root: string;
  /** All the calls that apply to the same files, this one among them. */
  readonly peers: readonly Architecture[];
  /** Places a file, given its real path. */
  readonly file: Memo<PlacedFile>;
  readonly exportIndex: ExportIndex;
  /** What lies behind a file in no layer, such as a barrel. */
  readonly behindUnlayered: ExportSearch;
  /** What each rule's `createCache` has made for this call, by the rule's name. */
  readonly ruleCaches: Map<string, unknown> = new Map();
  readonly #folder: Memo<Folder>;
  readonly #placesAnyFile: Memo<boolean, Pattern>;
  readonly #targets: WeakMap<Importer, Memo<Target, Request>> = new WeakMap();

  constructor(readers: Readers, config: LayersConfig, configFolder: string, peers: readonly Architecture[]) {
    ({ disk: this.disk, resolver: this.resolver, sources: this.sources } = readers);
    this.policy = compilePolicy(config);
    this.configFolder = configFolder;
    this.root = this.disk.realFolder(resolvePath(configFolder, config.root ?? "."));
    this.peers = peers;
    this.file = this.disk.cache.brief((absolute) => this.#placeFile(absolute));
    this.#folder = this.disk.cache.brief((absolute) => this.#readFolder(absolute));
    this.#placesAnyFile = this.disk.cache.lasting((_, pattern: Pattern) => {
      for (const { place } of this.filesNear(pattern)) if (place?.pattern === pattern) return true;
      return false;
    });
    this.exportIndex = new ExportIndex(this);
    this.behindUnlayered = remembered(this, (file, name) => searchUnlayered(this, file, name));
  }

  /** Whether any of the peers has a layer with `database: true`. */
  get hasDatabase(): boolean {
    return this.peers.some(({ policy }) => policy.hasDatabase);
  }

  /** The imports of a file on disk. With a database, its exports are needed too, and one parse gives both. */
  referencesIn(file: string): readonly Reference[] | Unreadable {
    if (!this.hasDatabase) return this.sources.references(file);
    const exports = this.sources.exports(file);
    return isUnreadable(exports) ? exports : exports.references;
  }

  /** Where a file's imports lead: each to one target, or to every file that its template or glob can match. */
  targetsFrom({ absolute, folder }: PlacedFile): (reference: Reference) => Target[] {
    const importer = this.resolver.importerOf(absolute, folder.absolute);
    const targets = getOrAdd(this.#targets, importer, () =>
      this.disk.cache.brief((_, request: Request) =>
        this.toTarget(importer, this.resolver.resolve(importer, request, this)),
      ),
    );
    return (reference) => {
      const { specifier, loader, fileSet, declares } = reference;
      if (fileSet) return resolveFileSet(this, absolute, fileSet).map((each) => this.toTarget(importer, each));
      const target = targets(keyOf(folder, reference), { folder: folder.absolute, specifier, loader });
      return declares && target.kind === "unresolved" ? [] : [target];
    };
  }

  /** Adds what this call knows to the resolver's answer. */
  toTarget(importer: Importer, resolution: Resolution): Target {
    const isDriver = (name: string | undefined): boolean =>
      name !== undefined && this.policy.drivers.packages.find(name) !== undefined;
    if (resolution.kind === "unresolved") {
      const reason = withRelativePaths(this.root, resolution.reason);
      return { ...resolution, reason, isDriver: isDriver(resolution.name) };
    }
    if (resolution.kind !== "file") return { ...resolution, isDriver: isDriver(resolution.name) };
    const { path, exists } = resolution;
    const file = exists ? this.file(path) : this.#placeMissingFile(importer, path);
    const manifest = this.resolver.manifests.packageOf(parentOf(path));
    const packageName = manifest?.folder === importer.home ? undefined : (resolution.packageName ?? manifest?.name);
    const name = exists ? file.path : relativePath(this.root, path);
    return { kind: "file", file, exists, name, packageName, isDriver: file.isDriver || isDriver(packageName) };
  }

  /** The files on disk below the fixed start of a pattern: for "src/<feature>/ui", all of "src". */
  *filesNear({ fixed }: Pattern): Generator<PlacedFile> {
    const start = resolvePath(this.root, fixed.join("/"));
    for (const path of this.disk.isFile(start) ? [start] : this.disk.walk(start))
      yield this.file(this.disk.realPath(path));
  }

  /** Whether the pattern of a layer at this index decides the place of any file on disk. */
  placesAnyFile({ rank, files }: Layer, index: number): boolean {
    return this.#placesAnyFile(`${rank} ${index}`, files.included[index]!);
  }

  #readFolder(absolute: string): Folder {
    const { layers, checkTests } = this.policy;
    const segments = absolute === this.root ? [] : relativePath(this.root, absolute).split("/");
    const isPackage = (folder: string): boolean => this.disk.isFile(resolvePath(this.root, `${folder}/package.json`));
    return {
      absolute,
      parent: parentOf(absolute) === absolute ? undefined : this.#folder(parentOf(absolute)),
      place: placeFolder(layers, segments),
      holdsTests: !checkTests && isTestFolder(segments, isPackage),
    };
  }

  #placeFile(absolute: string): PlacedFile {
    const { layers, checkTests, ignore, drivers } = this.policy;
    const folder = this.#folder(parentOf(absolute));
    const path = relativePath(this.root, absolute);
    const segments = path.split("/");
    const isUncheckedTest = folder.holdsTests || (!checkTests && isTestName(segments.at(-1)!));
    const isIgnored = ignore.covers(segments);
    return {
      absolute,
      path,
      segments,
      folder,
      place: folder.place === "by name" ? placeFile(layers, segments) : folder.place,
      isSource: isSource(path),
      isUncheckedTest,
      isChecked: !isIgnored && !isUncheckedTest,
      isIgnored,
      isDriver: drivers.files.covers(segments),
    };
  }

  /** A missing target is placed as the file, or else the folder, that it would most likely be. */
  #placeMissingFile(importer: Importer, path: string): PlacedFile {
    const extension = isTypeScript(importer.extension) ? ".ts" : ".js";
    const asFile =
      isSource(path) || isAsset(path) ? [path.replace(/\.js$/, extension), path] : [path + extension, path];
    const asFolder = childOf(path, `index${extension}`);
    const guesses = (this.disk.isFolder(path) ? [asFolder] : [...asFile, asFolder]).map((guess) => this.file(guess));
    const deepest = guesses.slice(0, 2).sort((a, b) => (b.place?.depth ?? -1) - (a.place?.depth ?? -1));
    return [...deepest, ...guesses].find(({ place, isDriver }) => place ?? isDriver) ?? guesses[0]!;
  }
}

/** The same for imports that spell the same path, as "../ui/button" and "./ui/button" may, so that it is resolved once. */
function keyOf(from: Folder, { specifier, loader }: Reference): string {
  // After a loader's "!" comes another path, which may be relative.
  const hasLoader = specifier.includes("!");
  if (!hasLoader && !specifier.startsWith(".")) return `${loader} ${specifier}`;
  let folder = from;
  let start = specifier.startsWith("./") ? 2 : 0;
  for (; folder.parent && specifier.startsWith("../", start); start += 3) folder = folder.parent;
  return hasLoader || start === 0
    ? `${loader}\0${from.absolute}\0${specifier}`
    : folder.absolute + specifier.slice(start - 1);
}
