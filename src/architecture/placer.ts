import { implementationOf, isSource } from "../base/file-kinds.js";
import { isInside, parentOf, relativePath, resolvePath } from "../base/paths.js";
import type { Layer } from "../config/policy.js";
import type { Memo } from "../disk/cache.js";
import type { IsMarked } from "../layers/markers.js";
import { placeFile, placeFolder } from "../layers/placement.js";
import type { Folder, PlacedFile, PlacedProject, PolicyOnDisk } from "./placed.js";
import { holdsTestCases, isTest, testFoldersIn } from "./test-files.js";

/** Says what a file is under one policy: its layer and module, and whether it is checked. */
export class Placer {
  /** It takes the file's real path. */
  readonly file: Memo<PlacedFile>;
  readonly #context: PolicyOnDisk;
  readonly #folder: Memo<Folder>;
  readonly #isMarked: IsMarked<Layer>;

  /** `planned` is a file that is about to be written, and may be one of `markers`. With a trailing slash, a new module. */
  constructor(context: PolicyOnDisk, planned: string | undefined) {
    this.#context = context;
    const { disk, root } = context;
    this.file = disk.cache.brief((absolute) => this.#placeFile(absolute));
    this.#folder = disk.cache.brief((absolute) => this.#readFolder(absolute));
    const holdsMarker = disk.cache.brief(
      ([layer, folder]: Parameters<IsMarked<Layer>>) => {
        const absolute = resolvePath(root, folder.join("/"));
        const names = [...disk.list(absolute).children.keys()];
        if (planned === `${absolute}/`) return true;
        if (planned !== undefined && isInside(absolute, planned))
          names.push(...relativePath(absolute, planned).split("/", 1));
        return names.some((name) => layer.markers?.covers({ segments: [name] }));
      },
      ([layer, folder]) => [layer.rank, ...folder].join("/"),
    );
    this.#isMarked = (layer, folder): boolean => holdsMarker([layer, folder]);
  }

  /**
   * Places a missing file, given its `likelyPaths`. The first two are tried deepest match first, and a path in a layer
   * or among the drivers wins.
   */
  likeliest(paths: readonly string[]): PlacedFile | undefined {
    const guesses = paths.map((path) => this.file(path));
    const deepest = guesses.slice(0, 2).sort((a, b) => (b.place?.depth ?? -1) - (a.place?.depth ?? -1));
    return [...deepest, ...guesses].find(({ place, isDriver }) => place ?? isDriver) ?? guesses[0];
  }

  #readFolder(absolute: string): Folder {
    const { policy, root } = this.#context;
    const segments = absolute === root ? [] : relativePath(root, absolute).split("/");
    const project = policy.readsProjects ? this.#projectOf(absolute, segments) : undefined;
    return {
      absolute,
      project,
      place: placeFolder(policy.layers, { segments, project }, this.#isMarked),
      testFolders: testFoldersIn(this.#context, segments),
    };
  }

  #projectOf(folder: string, segments: readonly string[]): PlacedProject | undefined {
    const project = this.#context.resolver.projects.around(folder);
    if (!project) return undefined;
    const below = project.folder === folder ? 0 : relativePath(project.folder, folder).split("/").length;
    // A project may hold the root.
    return { ...project, depth: Math.max(segments.length - below, 0) };
  }

  #placeFile(absolute: string): PlacedFile {
    const { layers, checkTests, ignore, drivers } = this.#context.policy;
    const folder = this.#folder(parentOf(absolute));
    const path = relativePath(this.#context.root, absolute);
    const segments = path.split("/");
    const { project } = folder;
    const hasTestCases = holdsTestCases(this.#context, absolute);
    const facts = { segments, project, folder, hasTestCases };
    const isUncheckedTest = !checkTests && isTest(this.#context.policy, facts);
    const isIgnored = ignore.covers(facts);
    return {
      absolute,
      path,
      segments,
      folder,
      project,
      place:
        folder.place === "by name"
          ? (placeFile(layers, facts, this.#isMarked) ?? this.#placeOfScript(absolute))
          : folder.place,
      isSource: isSource(path),
      isUncheckedTest,
      hasTestCases,
      isChecked: !isIgnored && !isUncheckedTest,
      isIgnored,
      isDriver: drivers.files.covers(facts) || this.#context.resolver.isPrismaClient(absolute),
    };
  }

  /** Where patterns name only `a.js`, the `a.d.ts` beside it is in the same layer. */
  #placeOfScript(declaration: string): PlacedFile["place"] {
    const script = implementationOf(declaration);
    return script !== undefined && this.#context.disk.isFile(script) ? this.file(script).place : undefined;
  }
}
