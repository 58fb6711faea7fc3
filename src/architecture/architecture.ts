import type { NonEmpty } from "../base/lists.js";
import { relativePath, resolvePath, withRelativePaths } from "../base/paths.js";
import { compilePolicy, type Layer, type Policy } from "../config/policy.js";
import type { LayersConfig } from "../config/types.js";
import type { Memo } from "../disk/cache.js";
import type { Disk } from "../disk/disk.js";
import type { EslintConfigs } from "../disk/eslint-configs.js";
import type { ImportGraph, Readers } from "../graph/import-graph.js";
import type { Sources } from "../graph/sources.js";
import type { FileTarget, Target, UnresolvedTarget } from "../graph/target.js";
import type { Pattern } from "../layers/pattern.js";
import type { Resolver } from "../resolve/resolver.js";
import type { Reference } from "../syntax/reference.js";
import { Bans } from "./bans.js";
import { Baseline } from "./baseline.js";
import { sourceFileOf, type LayeredFile, type PlacedFile, type PlacedFileTarget, type PlacedTarget } from "./placed.js";
import { Placer } from "./placer.js";
import { candidateFilesIn } from "./unknown-source.js";

/** What all architectures share. */
export interface Shared extends Readers {
  readonly eslintConfigs: EslintConfigs;
  readonly baselineAt: Memo<Baseline>;
  /** A file that is about to be written. With a trailing slash, a new module. */
  readonly planned: string | undefined;
  graphFor(policy: Policy, root: string, configFolder: string): ImportGraph;
}

/** One call of `defineLayers`, as plain data. */
export interface Definition {
  readonly config: LayersConfig;
  /** The real path of the file that has made the call, if that is known. */
  readonly caller?: string;
  /** Takes the place of the ESLint config's folder as the default `root`. */
  readonly basePath?: string;
}

/** All that an ESLint config defines for some files, as plain data. */
export interface Definitions {
  readonly all: NonEmpty<Definition>;
  /** The real path of the ESLint config's folder or, for one that `--config` names, of the folder that it is for. */
  readonly configFolder: string;
  /** Only a command knows it: the real path that `--config` names, or null without that flag. */
  readonly namedConfig?: string | null;
  /** The records that `--baseline-from` has found to be new, and that so hide nothing. Each is as `idOfRecord` gives it. */
  readonly refusedRecords?: readonly string[];
}

/** The architectures that an ESLint config gives to the same files. */
export interface Architectures {
  readonly definitions: Definitions;
  readonly all: NonEmpty<Architecture>;
  /** Whether any has a layer with `database: true`. */
  readonly hasDatabase: boolean;
  /** Those that have a say on a file, in their order. There is always one, which reports on the set-up. */
  applyingTo(path: string): NonEmpty<Architecture>;
  /** Those that judge a file's references, in their order, each with the references that it judges. */
  judging(path: string, references: readonly Reference[]): (readonly [Architecture, readonly Reference[]])[];
  /** Those whose root has nothing that their patterns name. */
  misplaced(): readonly Architecture[];
}

/** What one call of `defineLayers` declares, laid over the import graph. It places the graph's files and targets. */
export class Architecture {
  readonly disk: Disk;
  readonly resolver: Resolver;
  readonly sources: Sources;
  readonly eslintConfigs: EslintConfigs;
  readonly graph: ImportGraph;
  readonly policy: Policy;
  readonly configFolder: string;
  /** The folder that patterns start from. */
  readonly root: string;
  /** All that the ESLint config gives to the same files, this one among them. */
  readonly peers: Architectures;
  readonly bans: Bans;
  /** Places a file, given its real path. */
  readonly file: Memo<PlacedFile>;
  /** Undefined for a declaration file whose script is in a layer, and answers for it. */
  readonly place: Memo<PlacedTarget | undefined, Target>;
  readonly #placer: Placer;
  readonly #baselineAt: Memo<Baseline>;
  readonly #baselineWithout: Memo<Baseline, readonly string[]>;
  readonly #firstFile: Memo<string | undefined, Pattern>;

  constructor(shared: Shared, { config, basePath }: Definition, peers: Architectures) {
    this.disk = shared.disk;
    this.resolver = shared.resolver;
    this.sources = shared.sources;
    this.eslintConfigs = shared.eslintConfigs;
    this.#baselineAt = shared.baselineAt;
    this.peers = peers;
    this.policy = compilePolicy(config);
    this.configFolder = peers.definitions.configFolder;
    this.root = this.disk.realFolder(resolvePath(basePath ?? this.configFolder, config.root ?? "."));
    this.graph = shared.graphFor(this.policy, this.root, this.configFolder);
    this.bans = new Bans(this);
    this.#placer = new Placer(this, shared.planned);
    this.file = this.#placer.file;
    this.place = this.disk.cache.brief((target: Target) => this.#place(target));
    this.#baselineWithout = this.disk.cache.lasting(
      (ids: readonly string[]) => new Baseline(this.disk, this.root, new Set(ids)),
    );
    this.#firstFile = this.disk.cache.lasting((pattern: Pattern) => {
      for (const { place, absolute } of this.filesNear(pattern)) if (place?.pattern === pattern) return absolute;
      return undefined;
    });
  }

  /** Architectures with one root share it. */
  get baseline(): Baseline {
    const { refusedRecords } = this.peers.definitions;
    return refusedRecords ? this.#baselineWithout(refusedRecords) : this.#baselineAt(this.root);
  }

  /** As the graph's `targetsFrom`, with each target placed. */
  targetsFrom(path: string): (reference: Reference) => PlacedTarget[] {
    const targetsOf = this.graph.targetsFrom(path);
    return (reference) => {
      const placed: PlacedTarget[] = [];
      for (const target of targetsOf(reference)) {
        const each = this.place(target);
        if (each) placed.push(each);
      }
      return placed;
    };
  }

  /** Where all the imports of a saved file lead. */
  targetsOfFile(path: string): PlacedTarget[] {
    return this.graph.importsOf(path).flatMap(({ target }) => this.place(target) ?? []);
  }

  isDriverPackage(name: string | undefined): boolean {
    return name !== undefined && this.policy.drivers.packages.find(name) !== undefined;
  }

  #place(target: Target): PlacedTarget | undefined {
    if (target.kind === "unresolved") return this.#placeUnresolved(target);
    if (target.kind !== "file") return { isDriver: this.isDriverPackage(target.name), ...target };
    if (target.script !== undefined && this.file(target.script).place) return undefined;
    // Unless a layer has it, a generated file stands where it is imported, as it does before it is generated.
    return this.#placeFileTarget(target.asWritten && !this.file(target.absolute).place ? target.asWritten : target);
  }

  #placeFileTarget(target: Target & FileTarget): PlacedTarget & PlacedFileTarget {
    const { absolute, exists, likelyPaths, packageName, twin } = target;
    const file = (likelyPaths && this.#placer.likeliest(likelyPaths)) ?? this.file(absolute);
    const isDriver = file.isDriver || this.isDriverPackage(packageName);
    const isInSomeLayer = (): boolean =>
      this.peers.applyingTo(file.absolute).some((peer) => peer.file(file.absolute).place);
    const { byExports, isConditional, loadsNothing, isGenerated, isReactServer } = target;
    // Every import passes here, and a spread would give each object a shape of its own, which slows all that reads it.
    return {
      kind: "file",
      absolute,
      exists,
      packageName,
      byExports,
      isConditional,
      loadsNothing,
      isGenerated,
      isReactServer,
      file,
      name: exists ? file.path : relativePath(this.root, absolute),
      twin: twin && this.#placeFileTarget(twin),
      isDriver,
      isMissingCode: !exists && file.isSource && !file.place && !isDriver && !isGenerated && !isInSomeLayer(),
    };
  }

  #placeUnresolved(target: UnresolvedTarget): PlacedTarget {
    const { name, inPackage, reason, withheld } = target;
    // Under `checkPackages` that is a private file, which is better advice than that it cannot be found.
    const hidden = withheld && this.policy.checkPackages ? this.#placeFileTarget(withheld) : undefined;
    if (hidden?.file.project && hidden.packageName !== undefined) return { ...hidden, byExports: "withheld" };
    const candidates = (inPackage ? candidateFilesIn(this, inPackage, name) : []).map((each) => ({
      ...each,
      isDriver: each.file.isDriver || this.isDriverPackage(each.packageName),
    }));
    const [only] = candidates;
    if (only && candidates.length === 1 && !sourceFileOf(only)) return only;
    return {
      ...target,
      reason: withRelativePaths(this.root, reason),
      isDriver: this.isDriverPackage(name),
      candidates: only && candidates,
    };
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

  /** The files on disk that are in a layer. */
  filesIn(layer: Layer): LayeredFile[] {
    const files = new Set(this.filesNearAny(layer.files.included));
    return [...files].filter((file): file is LayeredFile => file.place?.layer === layer);
  }

  /** A file on disk whose place a pattern of the layers decides, if there is any. */
  firstFileOf(pattern: Pattern): PlacedFile | undefined {
    const path = this.#firstFile(pattern);
    return path === undefined ? undefined : this.file(path);
  }

  /** False if its root looks wrong: no layer exists there or, if it needs none, no path of `forbid` even starts there. */
  fitsItsRoot(): boolean {
    const { layers, forbid } = this.policy;
    if (layers.some(({ files }) => files.included.some((each) => this.firstFileOf(each)))) return true;
    if (layers.some(({ config }) => !config.optional)) return false;
    const { children } = this.disk.list(this.root);
    const tops = forbid
      .filter(({ config }) => !config.optional)
      .flatMap(({ from, to }) => [...(from?.included ?? []), ...to.included])
      .flatMap(({ fixed }) => fixed.slice(0, 1));
    return children.size > 0 && (tops.length === 0 || tops.some((name) => name === ".." || children.has(name)));
  }
}
