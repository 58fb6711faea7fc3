import { implementationOf, isAsset, isSource, isTypeScript } from "../base/file-kinds.js";
import { childOf, parentOf, relativePath } from "../base/paths.js";
import type { Memo } from "../disk/cache.js";
import { placeFile, placeFolder } from "../layers/placement.js";
import type { Importer } from "../resolve/importer.js";
import type { Architecture } from "./architecture.js";
import type { Folder, PlacedFile } from "./target.js";
import { isTest, testFoldersIn } from "./test-files.js";

/** Says what a file is to one call of `defineLayers`: its layer and module, and whether it is checked. */
export class Placer {
  /** It takes the file's real path. */
  readonly file: Memo<PlacedFile>;
  readonly #architecture: Architecture;
  readonly #folder: Memo<Folder>;

  constructor(architecture: Architecture) {
    this.#architecture = architecture;
    this.file = architecture.disk.cache.brief((absolute) => this.#placeFile(absolute));
    this.#folder = architecture.disk.cache.brief((absolute) => this.#readFolder(absolute));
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
    return {
      absolute,
      parent: parentOf(absolute) === absolute ? undefined : this.#folder(parentOf(absolute)),
      place: placeFolder(policy.layers, segments),
      testFolders: policy.checkTests ? [] : testFoldersIn(this.#architecture, segments),
    };
  }

  #placeFile(absolute: string): PlacedFile {
    const { layers, checkTests, ignore, drivers } = this.#architecture.policy;
    const folder = this.#folder(parentOf(absolute));
    const path = relativePath(this.#architecture.root, absolute);
    const segments = path.split("/");
    const isUncheckedTest = !checkTests && isTest(this.#architecture, segments, folder.testFolders);
    const isIgnored = ignore.covers(segments);
    return {
      absolute,
      path,
      segments,
      folder,
      place: folder.place === "by name" ? (placeFile(layers, segments) ?? this.#placeOfScript(absolute)) : folder.place,
      isSource: isSource(path),
      isUncheckedTest,
      isChecked: !isIgnored && !isUncheckedTest,
      isIgnored,
      isDriver: drivers.files.covers(segments),
    };
  }

  /** Where patterns name only `a.js`, the `a.d.ts` beside it is in the same layer. */
  #placeOfScript(declaration: string): PlacedFile["place"] {
    const script = implementationOf(declaration);
    return script !== undefined && this.#architecture.disk.isFile(script) ? this.file(script).place : undefined;
  }
}
