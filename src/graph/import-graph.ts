// Which file imports which. It knows no layers, reads a file only when asked, and names files by their real paths.
import { isAsset, isSource, isTypeScript } from "../base/file-kinds.js";
import { oncePer } from "../base/maps.js";
import { childOf, parentOf } from "../base/paths.js";
import type { Memo } from "../disk/cache.js";
import { isUnreadable, type Disk } from "../disk/disk.js";
import { resolveFileSet } from "../resolve/file-set.js";
import type { Importer } from "../resolve/importer.js";
import type { FileResolution, Request, Resolution, ResolveOptions } from "../resolve/resolution.js";
import type { Resolver } from "../resolve/resolver.js";
import type { Reference } from "../syntax/reference.js";
import { targetsThatRun } from "./conditions.js";
import type { Sources } from "./sources.js";
import type { FileTarget, Import, Target } from "./target.js";

type TypedRequest = Request & Pick<Reference, "typeOnly">;

export interface Readers {
  readonly disk: Disk;
  readonly resolver: Resolver;
  readonly sources: Sources;
}

export class ImportGraph implements Readers {
  readonly disk: Disk;
  readonly resolver: Resolver;
  readonly sources: Sources;
  /** The imports of a saved file, whether or not they run. There are none if it cannot be read. */
  readonly importsOf: Memo<readonly Import[]>;
  readonly #options: ResolveOptions;
  readonly #resolverFor: (importer: Importer) => Memo<readonly Target[], TypedRequest>;

  constructor({ disk, resolver, sources }: Readers, options: ResolveOptions) {
    this.disk = disk;
    this.resolver = resolver;
    this.sources = sources;
    this.#options = options;
    this.#resolverFor = oncePer((importer) =>
      disk.cache.brief(
        (request: TypedRequest) => this.#resolve(importer, request),
        // Under the `scopes` of an import map, a name may differ from folder to folder.
        importer.importMaps.length > 0
          ? (request): string => `${request.folder}\0${keyOfRequest(request)}`
          : keyOfRequest,
      ),
    );
    this.importsOf = disk.cache.lasting((importer) => {
      const references = isSource(importer) ? sources.references(importer) : [];
      if (isUnreadable(references)) return [];
      const targetsOf = this.targetsFrom(importer);
      return references.flatMap((reference) => targetsOf(reference).map((target) => ({ importer, reference, target })));
    });
  }

  /** Where a file's references lead: mostly to one target, but a template or glob to every file that it can match. */
  targetsFrom(path: string): (reference: Reference) => readonly Target[] {
    const folder = parentOf(path);
    const importer = this.resolver.importerOf(path, folder);
    const resolve = this.#resolverFor(importer);
    return ({ specifier, loader, typeOnly, fileSet, declares }) => {
      if (fileSet)
        return resolveFileSet(this, this.#options, path, fileSet).flatMap((each) => this.toTargets(importer, each));
      const targets = resolve({ folder, specifier, loader, typeOnly });
      return declares && targets[0]?.kind === "unresolved" ? [] : targets;
    };
  }

  toTargets(importer: Importer, resolution: Resolution): Target[] {
    if (resolution.kind === "file") return this.#fileTargets(importer, resolution);
    if (resolution.kind !== "unresolved") return [resolution];
    return [{ ...resolution, withheld: resolution.withheld && this.#fileTargets(importer, resolution.withheld)[0] }];
  }

  #resolve(importer: Importer, request: TypedRequest): readonly Target[] {
    const compiled = this.toTargets(importer, this.resolver.resolve(importer, request, this.#options));
    const branches = request.typeOnly ? [] : this.resolver.resolveBranches(importer, request, this.#options);
    const running = branches.flatMap(({ resolution, isReactServer }) =>
      this.toTargets(importer, resolution).map((target) => ({ isReactServer, ...target })),
    );
    return targetsThatRun(compiled, running);
  }

  #fileTargets(importer: Importer, resolution: FileResolution): FileTarget[] {
    const { path, declaration, platformTwins = [], isConditional, generatedFor } = resolution;
    const byExports = resolution.isExported ? "offered" : undefined;
    const targetAt = (absolute: string, exists: boolean, twin?: FileTarget): FileTarget => {
      const manifest = this.resolver.manifests.packageOf(parentOf(absolute));
      const packageName = manifest?.folder === importer.home ? undefined : (resolution.packageName ?? manifest?.name);
      const target: FileTarget = { kind: "file", absolute, exists, packageName, byExports, isConditional, twin };
      if (exists) return target;
      const isGenerated = generatedFor !== undefined || this.resolver.isWellKnownGenerated(absolute);
      return { ...target, isGenerated, likelyPaths: this.#likelyPaths(importer, absolute) };
    };
    const declared =
      declaration === undefined ? undefined : { ...targetAt(declaration, true), loadsNothing: true, script: path };
    const main = targetAt(path, resolution.exists, declared);
    if (generatedFor !== undefined) return [{ ...main, asWritten: targetAt(generatedFor, false) }];
    const perPlatform = platformTwins.map((each) => targetAt(each, true, declared ?? main));
    return [main, ...(declared ? [declared] : []), ...perPlatform];
  }

  #likelyPaths(importer: Importer, path: string): string[] {
    const extension = isTypeScript(importer.extension) ? ".ts" : ".js";
    const asFolder = childOf(path, `index${extension}`);
    if (this.disk.isFolder(path)) return [asFolder];
    return [isSource(path) || isAsset(path) ? path.replace(/\.js$/, extension) : path + extension, path, asFolder];
  }
}

/** Relative imports of one path, as "../ui/button" and "./ui/button" may be, get one key and are resolved once. */
function keyOfRequest({ folder, specifier, loader, typeOnly }: TypedRequest): string {
  // In webpack's "raw-loader!./a.txt", a relative path follows the "!".
  const hasLoader = specifier.includes("!");
  if (!hasLoader && !specifier.startsWith(".")) return `${loader} ${typeOnly} ${specifier}`;
  let base = folder;
  let start = specifier.startsWith("./") ? 2 : 0;
  for (; specifier.startsWith("../", start); start += 3) base = parentOf(base);
  return hasLoader || start === 0
    ? `${loader} ${typeOnly}\0${folder}\0${specifier}`
    : base + specifier.slice(start - 1);
}
