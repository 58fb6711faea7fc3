// Which files of a project others may import, under `checkPackages`.
import { strings } from "../base/json-values.js";
import { isInside, nameOf, parentOf, resolvePath } from "../base/paths.js";
import type { Memo } from "../disk/cache.js";
import { SCRIPT_EXTENSION, subpathsThatMayOffer } from "../resolve/exported-subpaths.js";
import { entriesOf } from "../resolve/package-map.js";
import type { WorkspaceProject } from "../resolve/workspace-projects.js";
import { wholeFile } from "../syntax/reference.js";
import type { Architecture } from "./architecture.js";
import type { PlacedFile } from "./target.js";

/** A public file, and the specifier that leads to it. There is none where its package is not one of the workspace. */
export interface Entrance {
  readonly path: string;
  readonly specifier: string | undefined;
}

/** What a project offers to one importer, whose tsconfig may have aliases for it. */
export interface Surface {
  /** Whether all that it does not offer is private. */
  readonly isClosed: boolean;
  /** All but those that a `*` in `exports` stands for. */
  readonly entrances: readonly Entrance[];
}

export class PublicFiles {
  readonly #architecture: Architecture;
  readonly #surface: Memo<Surface, readonly [PlacedFile, WorkspaceProject]>;
  readonly #all: Memo<readonly PlacedFile[], readonly [PlacedFile, WorkspaceProject]>;
  readonly #byStar: Memo<Entrance | undefined>;

  constructor(architecture: Architecture) {
    const { cache } = architecture.disk;
    this.#architecture = architecture;
    this.#surface = cache.brief((_, [from, { folder }]: readonly [PlacedFile, WorkspaceProject]) =>
      this.#readSurface(from, architecture.resolver.projects.around(folder)!),
    );
    this.#all = cache.brief((_, [from, { folder }]: readonly [PlacedFile, WorkspaceProject]) =>
      [...architecture.disk.walk(folder, (each) => !nameOf(each).startsWith("."))]
        .map((path) => architecture.file(path))
        .filter((file) => file.isSource && file.project?.folder === folder && this.entranceTo(from, file)),
    );
    this.#byStar = cache.brief((path) => this.#findByStar(path));
  }

  surfaceOf(from: PlacedFile, project: WorkspaceProject): Surface {
    return this.#surface(this.#keyOf(from, project), [from, project]);
  }

  /** Undefined if the project of `file` does not offer it. */
  entranceTo(from: PlacedFile, { absolute, project }: PlacedFile): Entrance | undefined {
    if (!project) return undefined;
    const entrance = this.surfaceOf(from, project).entrances.find(({ path }) => path === absolute);
    return entrance ?? this.#byStar(absolute);
  }

  /** Every source file that a project offers. While nothing changes, it gives the same list. */
  allOf(from: PlacedFile, project: WorkspaceProject): readonly PlacedFile[] {
    return this.#all(this.#keyOf(from, project), [from, project]);
  }

  #keyOf(from: PlacedFile, { folder }: WorkspaceProject): string {
    return `${folder}\0${this.#architecture.resolver.importerOf(from.absolute, from.folder.absolute).tsconfig?.path}`;
  }

  #readSurface(from: PlacedFile, project: WorkspaceProject): Surface {
    const { resolver } = this.#architecture;
    const targetsOf = this.#architecture.targetsFrom(from);
    const byAlias = (resolver.importerOf(from.absolute).tsconfig?.paths ?? [])
      .filter(([key, paths]) => !key.includes("*") && paths.some((path) => isInside(project.folder, path)))
      .flatMap(([specifier]) =>
        targetsOf(wholeFile(specifier)).flatMap((to) =>
          to.kind === "file" && to.file.project?.folder === project.folder ? { path: to.file.absolute, specifier } : [],
        ),
      );
    const { exports, main, module, types, typings } = project.manifest?.json ?? {};
    const keys = project.manifest ? entriesOf(exports).map(([key]) => key) : [];
    const byName = keys.filter((key) => !key.includes("*")).flatMap((key) => this.#offeredAs(project, key.slice(1)));
    const byField = strings([main, module, types, typings])
      .flatMap((path) => resolver.sourceIn(project.folder, resolvePath(project.folder, path)) ?? [])
      .map((path) => ({ path, specifier: undefined }));
    const isClosed = byAlias.length > 0 || (exports !== undefined && exports !== null);
    return { isClosed, entrances: [...byAlias, ...byName, ...byField] };
  }

  #findByStar(path: string): Entrance | undefined {
    const { resolver } = this.#architecture;
    const project = resolver.projects.around(parentOf(path));
    if (!project?.manifest?.json.exports) return undefined;
    const spellings = [path.replace(SCRIPT_EXTENSION, ".$1js"), path];
    for (const subpath of subpathsThatMayOffer(resolver, project.manifest, path, spellings)) {
      const entrance = this.#offeredAs(project, subpath).find((each) => each.path === path);
      if (entrance) return entrance;
    }
    return undefined;
  }

  #offeredAs({ manifest, packageName }: WorkspaceProject, subpath: string): Entrance[] {
    const specifier = packageName === undefined ? undefined : packageName + subpath;
    return this.#architecture.resolver.sourcesOfferedAs(manifest!, subpath).map((path) => ({ path, specifier }));
  }
}
