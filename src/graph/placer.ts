import { implementationOf, isAsset, isSource, isTypeScript } from "../base/file-kinds.js";
import { childOf, isInside, parentOf, relativePath, resolvePath } from "../base/paths.js";
import type { Layer } from "../config/policy.js";
import type { Memo } from "../disk/cache.js";
import type { IsMarked } from "../layers/markers.js";
import { placeFile, placeFolder } from "../layers/placement.js";
import type { Importer } from "../resolve/importer.js";
import type { Architecture } from "./architecture.js";
import type { Folder, PlacedFile, PlacedProject } from "./target.js";
import { holdsTestCases, isTest, testFoldersIn } from "./test-files.js";

/** Says what a file is to one call of `defineLayers`: its layer and module, and whether it is checked. */
export class Placer {
  /** It takes the file's real path. */
  readonly file: Memo<PlacedFile>;
  readonly #architecture: Architecture;
  readonly #folder: Memo<Folder>;
  readonly #isMarked: IsMarked<Layer>;

  constructor(architecture: Architecture) {
    this.#architecture = architecture;
    this.file = architecture.disk.cache.brief((absolute) => this.#placeFile(absolute));
    this.#folder = architecture.disk.cache.brief((absolute) => this.#readFolder(absolute));
    const holdsMarker = architecture.disk.cache.brief((_, [layer, folder]: Parameters<IsMarked<Layer>>) => {
      const absolute = resolvePath(architecture.root, folder.join("/"));
      const { disk, planned } = architecture;
      const names = [...disk.list(absolute).entries.keys()];
      if (planned === `${absolute}/`) return true;
      if (planned !== undefined && isInside(absolute, planned))
        names.push(relativePath(absolute, planned).split("/")[0]!);
      return names.some((name) => layer.markers!.covers({ segments: [name] }));
    });
    this.#isMarked = (layer, folder): boolean => holdsMarker([layer.rank, ...folder].join("/"), [layer, folder]);
  }

  /** A missing target is placed as the file, or else the folder, that it would most likely be. */
  missingFile(importer: Importer, path: string): PlacedFile {
    const extension = isTypeScript(importer.extension) ? ".ts" : ".js";
    const asFile =
      isSource(path) || isAsset(path) ? [path.replace(/\.js$/, extension), path] : [path + extension, path];
    const asFolder = childOf(path, `index${extension}`);
    const paths = this.#architecture.disk.isFolder(path) ? [asFolder] : [...asFile, asFolder];
    const guesses = paths.map((guess) => this.file(guess));
    const deepest = guesses.slice(0, 2).sort((a, b) => (b.place?.depth ?? -1) - (a.place?.depth ?? -1));
    return [...deepest, ...guesses].find(({ place, isDriver }) => place ?? isDriver) ?? guesses[0]!;
  }

  #readFolder(absolute: string): Folder {
    const { policy, root } = this.#architecture;
    const segments = absolute === root ? [] : relativePath(root, absolute).split("/");
    const project = policy.readsProjects ? this.#projectOf(absolute, segments) : undefined;
    return {
      absolute,
      project,
      parent: parentOf(absolute) === absolute ? undefined : this.#folder(parentOf(absolute)),
      place: placeFolder(policy.layers, { segments, project }, this.#isMarked),
      testFolders: testFoldersIn(this.#architecture, segments),
    };
  }

  #projectOf(folder: string, segments: readonly string[]): PlacedProject | undefined {
    const project = this.#architecture.resolver.projects.around(folder);
    if (!project) return undefined;
    const below = project.folder === folder ? 0 : relativePath(project.folder, folder).split("/").length;
    // A project may hold the root.
    return { ...project, depth: Math.max(segments.length - below, 0) };
  }

  #placeFile(absolute: string): PlacedFile {
    const { layers, checkTests, ignore, drivers } = this.#architecture.policy;
    const folder = this.#folder(parentOf(absolute));
    const path = relativePath(this.#architecture.root, absolute);
    const segments = path.split("/");
    const { project } = folder;
    const hasTestCases = holdsTestCases(this.#architecture, absolute);
    const facts = { segments, project, folder, hasTestCases };
    const isUncheckedTest = !checkTests && isTest(this.#architecture.policy, facts);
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
      isDriver: drivers.files.covers(facts),
    };
  }

  /** Where patterns name only `a.js`, the `a.d.ts` beside it is in the same layer. */
  #placeOfScript(declaration: string): PlacedFile["place"] {
    const script = implementationOf(declaration);
    return script !== undefined && this.#architecture.disk.isFile(script) ? this.file(script).place : undefined;
  }
}
