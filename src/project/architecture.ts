import type { FileTarget, LayeredFile, PlacedFile, Target } from "../checks/finding.js";
import type { Layer, Policy } from "../config/policy.js";
import type { Memo } from "../disk/cache.js";
import type { Reference } from "../imports/reference.js";
import { isAsset, isSource, isTest, isTypeScript } from "../layers/file-kinds.js";
import { childOf, normalizePath, parentOf, relativePath, resolvePath } from "../layers/paths.js";
import type { Pattern } from "../layers/pattern.js";
import { placeFile } from "../layers/placement.js";
import { resolveFileSet } from "../resolve/file-set.js";
import type { Importer } from "../resolve/importer.js";
import { requestFor, type Request } from "../resolve/request.js";
import type { FileResolution, Resolution, ResolveOptions } from "../resolve/resolution.js";
import { packageAt } from "../resolve/specifier.js";
import type { Baseline } from "./baseline.js";
import type { Codebase } from "./codebase.js";
import { onePer } from "./one-per.js";

/** What all the configs of a file say together. */
export interface Neighbours {
  readonly hasDatabase: boolean;
  mayUseDatabase(file: string): boolean;
}

/** A place that declares a method: a file, or the name of a `declare module`. */
export type Declaration = { readonly file: string } | { readonly module: string };

/** One config, laid over the files below its root. */
export class Architecture implements ResolveOptions {
  readonly codebase: Codebase;
  readonly policy: Policy;
  readonly root: string;
  readonly neighbours: Neighbours;
  readonly aliases: ResolveOptions["aliases"];
  readonly virtualModules: ResolveOptions["virtualModules"];
  /** Places a file, given its real path. */
  readonly file: Memo<PlacedFile>;

  constructor(codebase: Codebase, policy: Policy, root: string, neighbours: Neighbours) {
    this.neighbours = neighbours;
    this.codebase = codebase;
    this.policy = policy;
    this.root = root;
    this.aliases = policy.aliases;
    this.virtualModules = policy.virtualModules;
    this.file = codebase.disk.cache.brief((absolute) => this.#place(absolute));
  }

  get baseline(): Baseline {
    return this.codebase.baselineAt(this.root);
  }

  /** Whether the rules look at a file at all. */
  checks({ isIgnored, isUncheckedTest }: PlacedFile): boolean {
    return !isIgnored && !isUncheckedTest;
  }

  /** Whether a breach in a file is sure to be reported there. */
  answersForItself(file: PlacedFile): boolean {
    return this.checks(file) && !this.policy.exceptions.some(({ from }) => from.covers(file.segments));
  }

  /** Whether drivers are about at all. Where they are not, looking into every imported file would be wasted. */
  readonly hasDrivers: (importer: Importer) => boolean = onePer(({ manifests }) => {
    const { packages, files } = this.policy.drivers;
    const declared = manifests.flatMap(({ dependencies }) => [...dependencies.keys()]);
    return this.neighbours.hasDatabase || files.included.length > 0 || declared.some((name) => packages.find(name));
  });

  /** Where a file's references lead directly: each to one target, or to every file that a template or glob can match. */
  targetsFrom(
    file: string,
    importer: Importer = this.codebase.resolver.importerOf(file),
  ): (reference: Reference) => Target[] {
    const { disk, resolver } = this.codebase;
    const targets = this.#targets(importer);
    const folder = parentOf(file);
    return ({ fileSet, specifier, loader, declares }) => {
      if (fileSet)
        return resolveFileSet(disk, resolver, file, fileSet, this).map((each) => this.#targetOf(importer, each));
      const request = requestFor(folder, specifier, loader);
      const target = targets(request.key, request);
      return declares && target.kind === "unresolved" ? [] : [target];
    };
  }

  readonly #targets: (importer: Importer) => (key: string, request: Request) => Target = onePer((importer) =>
    this.codebase.disk.cache.brief((_, request: Request) =>
      this.#targetOf(importer, this.codebase.resolver.resolve(importer, request, this)),
    ),
  );

  #targetOf(importer: Importer, resolution: Resolution): Target {
    if (resolution.kind === "file") return this.#fileTarget(importer, resolution);
    return resolution.kind === "unresolved" ? { ...resolution, reason: this.shorten(resolution.reason) } : resolution;
  }

  /** Makes the paths in a text relative, so that a message is the same on every machine. */
  shorten(text: string): string {
    let shortened = text;
    for (
      let folder = this.root, up = "";
      up === "" || parentOf(folder) !== folder;
      folder = parentOf(folder), up += "../"
    ) {
      const pieces = shortened.split(childOf(folder, ""));
      shortened = pieces.reduce((all, piece) => all + (/(?:^|[\s"(])$/.test(all) ? up : childOf(folder, "")) + piece);
    }
    return shortened;
  }

  fileAt(path: string): PlacedFile {
    return this.file(resolvePath(this.root, path));
  }

  /** A declaration file stands in for the JavaScript beside it, which has imports of its own. */
  withImplementation(file: PlacedFile): PlacedFile[] {
    const script = file.absolute.replace(/\.d\.([cm]?)ts$/, ".$1js");
    return script !== file.absolute && this.codebase.disk.isFile(script) ? [file, this.file(script)] : [file];
  }

  declarationTarget(importer: string, declaration: Declaration): Target {
    if ("module" in declaration) return { kind: "package", name: declaration.module };
    const { disk, resolver } = this.codebase;
    const path = disk.realPath(normalizePath(declaration.file));
    return (
      packageAt(path) ??
      this.#fileTarget(resolver.importerOf(importer), { kind: "file", path: resolver.sourceOf(path), exists: true })
    );
  }

  filesOf(layer: Layer): LayeredFile[] {
    const starts = new Map(layer.files.included.map((pattern) => [pattern.fixed.join("/"), pattern]));
    const files = new Set([...starts.values()].flatMap((pattern) => [...this.filesNear(pattern)]));
    return [...files].filter((file): file is LayeredFile => file.place?.layer === layer);
  }

  /** The files on disk that a pattern may cover. */
  *filesNear({ fixed }: Pattern): Generator<PlacedFile> {
    const { disk } = this.codebase;
    const start = resolvePath(this.root, fixed.join("/"));
    for (const path of disk.isFile(start) ? [start] : disk.walk(start)) yield this.file(disk.realPath(path));
  }

  #place(absolute: string): PlacedFile {
    const { layers, checkTests, ignore, drivers } = this.policy;
    const path = relativePath(this.root, absolute);
    const segments = path.split("/");
    const isPackage = (folder: string): boolean =>
      this.codebase.disk.isFile(resolvePath(this.root, `${folder}/package.json`));
    return {
      absolute,
      path,
      segments,
      place: placeFile(layers, segments),
      isUncheckedTest: !checkTests && isTest(segments, isPackage),
      isSource: isSource(path),
      isIgnored: ignore.covers(segments),
      isDriver: drivers.files.covers(segments),
    };
  }

  #fileTarget(importer: Importer, { path, exists, packageName }: FileResolution): FileTarget {
    const { resolver } = this.codebase;
    const manifest = resolver.manifests.packageOf(parentOf(path));
    const isOtherPackage = manifest?.folder !== importer.home;
    const file = exists ? this.file(path) : this.#placeMissing(importer, path);
    return {
      kind: "file",
      file,
      exists,
      name: exists ? file.path : relativePath(this.root, path),
      packageName: isOtherPackage ? (packageName ?? manifest?.name) : undefined,
    };
  }

  /** A missing target is placed as the file, or else the folder, that it would most likely be. */
  #placeMissing(importer: Importer, path: string): PlacedFile {
    const extension = isTypeScript(importer.extension) ? ".ts" : ".js";
    const asFile =
      isSource(path) || isAsset(path) ? [path.replace(/\.js$/, extension), path] : [path + extension, path];
    const asFolder = childOf(path, `index${extension}`);
    const guesses = (this.codebase.disk.isFolder(path) ? [asFolder] : [...asFile, asFolder]).map(this.file);
    const deepest = guesses.slice(0, 2).sort((a, b) => (b.place?.depth ?? -1) - (a.place?.depth ?? -1));
    return [...deepest, ...guesses].find(({ place, isDriver }) => place ?? isDriver) ?? guesses[0]!;
  }
}
