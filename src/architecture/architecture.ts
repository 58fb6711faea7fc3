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

/** One rule set, as plain data. */
export interface Definition {
  readonly config: LayersConfig;
  /** The real path of the file that called `defineLayers`, if that is known. */
  readonly caller?: string;
  /** Takes the place of the ESLint config's folder as the default `root`. */
  readonly basePath?: string;
}

/** All the rule sets that an ESLint config gives to the same files, as plain data. */
export interface Definitions {
  readonly all: NonEmpty<Definition>;
  /** The real path of the ESLint config's folder or, for one that `--config` names, of the folder that it is for. */
  readonly configFolder: string;
  /** The real path that `--config` names, or null without that flag. Undefined in ESLint, which does not say. */
  readonly namedConfig?: string | null;
  /** The `idOfRecord` of each record that `--baseline-from` found to be new. These records hide nothing. */
  readonly refusedRecords?: readonly string[];
}

/** The architectures that an ESLint config gives to the same files. */
export interface Architectures {
  readonly definitions: Definitions;
  readonly all: NonEmpty<Architecture>;
  /** Whether any has a layer with `database: true`. */
  readonly hasDatabase: boolean;
  /** Those that apply to a file, in config order. If none does, the first, so that faults are still reported. */
  applyingTo(path: string): NonEmpty<Architecture>;
  /** Those that judge a file's references, in their order, each with the references that it judges. */
  judging(path: string, references: readonly Reference[]): (readonly [Architecture, readonly Reference[]])[];
  /** Those whose `root` looks wrong, because nothing that their patterns name is there. */
  misplaced(): readonly Architecture[];
}

/** One rule set, laid over the import graph. It says which layer and module each file and target is in. */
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
  /** All architectures that the ESLint config gives to the same files, including this one. */
  readonly peers: Architectures;
  readonly bans: Bans;
  /** Places a file, given its real path. */
  readonly file: Memo<PlacedFile>;
  /** Places a target. Undefined for `a.d.ts` if `a.js` is in a layer, since the import of `a.js` is judged. */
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

  /** Architectures with the same root share one baseline. */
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
    // A generated file in no layer is placed at the path that the import names, as it is before it is generated.
    return this.#placeFileTarget(target.asWritten && !this.file(target.absolute).place ? target.asWritten : target);
  }

  #placeFileTarget(target: Target & FileTarget): PlacedTarget & PlacedFileTarget {
    const { absolute, exists, likelyPaths, packageName, twin } = target;
    const file = (likelyPaths && this.#placer.likeliest(likelyPaths)) ?? this.file(absolute);
    const isDriver = file.isDriver || this.isDriverPackage(packageName);
    const isInSomeLayer = (): boolean =>
      this.peers.applyingTo(file.absolute).some((peer) => peer.file(file.absolute).place);
    const { byExports, isConditional, loadsNothing, isGenerated, isReactServer } = target;
    // No spread: it would give the objects different shapes in V8, and every import is read through one of them.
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
    // Under `checkPackages`, a file that `exports` leaves out is reported as private, which helps more than "not
    // found".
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

  /** The path that holds all that a pattern can match: the absolute path of "src" for "src/<feature>/ui". */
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

  /** The first file on disk that this pattern puts in its layer. A file that another pattern wins does not count. */
  firstFileOf(pattern: Pattern): PlacedFile | undefined {
    const path = this.#firstFile(pattern);
    return path === undefined ? undefined : this.file(path);
  }

  /**
   * False if `root` looks wrong: no layer has a file there. Where all layers are optional, it is enough that the root
   * holds the first folder of some path in `forbid`.
   */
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
