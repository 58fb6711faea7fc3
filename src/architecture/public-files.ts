// Which files of a project others may import, under `checkPackages`.
import { strings } from "../base/json-values.js";
import { oncePer } from "../base/maps.js";
import { isInside, nameOf, parentOf, resolvePath } from "../base/paths.js";
import type { Memo } from "../disk/cache.js";
import { SCRIPT_OR_DECLARATION_ENDING, subpathsThatMayOffer } from "../resolve/exported-subpaths.js";
import { subpathsOf } from "../resolve/package-map.js";
import type { WorkspaceProject } from "../resolve/workspace-projects.js";
import { wholeFile } from "../syntax/reference.js";
import type { Architecture } from "./architecture.js";
import type { PlacedFile, PlacedProject } from "./placed.js";

/** A public file, and the specifier that imports it. That is unknown unless `exports` or an alias gives it. */
interface PublicFile {
  readonly path: string;
  readonly specifier: string | undefined;
}

/** What a project offers to one importer, whose tsconfig may have aliases for it. */
interface Surface {
  /** Whether every other file is private, because the project has `exports` or an alias. */
  readonly isClosed: boolean;
  /** The public files, except those that only a `*` in `exports` offers. */
  readonly files: readonly PublicFile[];
}

/** A project and a file that imports it. The file matters for the aliases in its tsconfig. */
type ProjectView = readonly [from: PlacedFile, project: WorkspaceProject];

export const publicFilesOf: (architecture: Architecture) => PublicFiles = oncePer((each) => new PublicFiles(each));

/** The project that a file belongs to, if that is not the importer's and `checkPackages` is on. */
export function otherProjectOf(
  { policy }: Architecture,
  from: PlacedFile,
  { project }: PlacedFile,
): PlacedProject | undefined {
  return policy.checkPackages && project?.folder !== from.project?.folder ? project : undefined;
}

class PublicFiles {
  readonly surfaceOf: Memo<Surface, ProjectView>;
  /** Every source file that a project offers. While nothing changes, it gives the same list. */
  readonly allOf: Memo<readonly PlacedFile[], ProjectView>;
  readonly #architecture: Architecture;
  readonly #byStar: Memo<PublicFile | undefined>;

  constructor(architecture: Architecture) {
    this.#architecture = architecture;
    const { disk, resolver } = architecture;
    const keyOf = ([from, { folder }]: ProjectView): string =>
      `${folder}\0${resolver.importerOf(from.absolute, from.folder.absolute).tsconfig?.path}`;
    // The project is looked up again, so that the cache notices a change to it.
    this.surfaceOf = disk.cache.brief(
      ([from, project]: ProjectView) => this.#readSurface(from, resolver.projects.around(project.folder) ?? project),
      keyOf,
    );
    this.allOf = disk.cache.brief(
      ([from, { folder }]: ProjectView) =>
        [...disk.walk(folder, (each) => !nameOf(each).startsWith("."))]
          .map((path) => architecture.file(path))
          .filter((file) => file.isSource && file.project?.folder === folder && this.find(from, file)),
      keyOf,
    );
    this.#byStar = disk.cache.brief((path) => this.#findByStar(path));
  }

  /** How `from` may import a file of another project. Undefined if that project does not offer the file. */
  find(from: PlacedFile, { absolute, project }: PlacedFile): PublicFile | undefined {
    if (!project) return undefined;
    return this.surfaceOf([from, project]).files.find(({ path }) => path === absolute) ?? this.#byStar(absolute);
  }

  #readSurface(from: PlacedFile, project: WorkspaceProject): Surface {
    const { resolver } = this.#architecture;
    const targetsOf = this.#architecture.targetsFrom(from.absolute);
    const byAlias = (resolver.importerOf(from.absolute).tsconfig?.paths ?? [])
      .filter(([key, paths]) => !key.includes("*") && paths.some((path) => isInside(project.folder, path)))
      .flatMap(([specifier]) =>
        targetsOf(wholeFile(specifier)).flatMap((to) =>
          to.kind === "file" && to.file.project?.folder === project.folder ? { path: to.file.absolute, specifier } : [],
        ),
      );
    const { exports, main, module, types, typings } = project.manifest?.json ?? {};
    const keys = project.manifest ? subpathsOf(exports).map(([key]) => key) : [];
    const byName = keys.filter((key) => !key.includes("*")).flatMap((key) => this.#offeredAs(project, key.slice(1)));
    const byField = strings([main, module, types, typings])
      .flatMap((path) => resolver.sourceIn(project.folder, resolvePath(project.folder, path)) ?? [])
      .map((path) => ({ path, specifier: undefined }));
    const isClosed = byAlias.length > 0 || (exports !== undefined && exports !== null);
    return { isClosed, files: [...byAlias, ...byName, ...byField] };
  }

  #findByStar(path: string): PublicFile | undefined {
    const { resolver } = this.#architecture;
    const project = resolver.projects.around(parentOf(path));
    if (!project?.manifest?.json.exports) return undefined;
    const spellings = [path.replace(SCRIPT_OR_DECLARATION_ENDING, ".$1js"), path];
    for (const subpath of subpathsThatMayOffer(resolver, project.manifest, path, spellings)) {
      const found = this.#offeredAs(project, subpath).find((each) => each.path === path);
      if (found) return found;
    }
    return undefined;
  }

  #offeredAs({ manifest, packageName }: WorkspaceProject, subpath: string): PublicFile[] {
    const specifier = packageName === undefined ? undefined : packageName + subpath;
    const paths = manifest ? this.#architecture.resolver.sourcesOfferedAs(manifest, subpath) : [];
    return paths.map((path) => ({ path, specifier }));
  }
}
