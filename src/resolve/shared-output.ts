// Angular and Nx build every library into the root's output folder, and may point an alias there: "shop" to "dist/shop".
import { isDeclaration, isOutputName } from "../base/file-kinds.js";
import { isInside, nameOf, parentOf, relativePath } from "../base/paths.js";
import type { Memo } from "../disk/cache.js";
import type { Disk } from "../disk/disk.js";
import type { Aliased } from "./aliases.js";
import { isOutputFolder } from "./build-output.js";
import type { Manifest, Manifests } from "./manifests.js";
import type { Resolution } from "./resolution.js";

/** The folder of a package of the project, and the specifier to look up in it. */
interface Built {
  readonly home: string;
  readonly specifier: string;
}

export class SharedOutput {
  readonly #disk: Disk;
  readonly #manifests: Manifests;
  readonly #packagesBelow: Memo<readonly Manifest[]>;

  constructor(disk: Disk, manifests: Manifests) {
    this.#disk = disk;
    this.#manifests = manifests;
    this.#packagesBelow = disk.cache.lasting((root) =>
      [...disk.walk(root, (folder) => !isOutputName(nameOf(folder)) && !nameOf(folder).startsWith("."))]
        .filter((path) => nameOf(path) === "package.json" && parentOf(path) !== root)
        .flatMap((path) => manifests.in(parentOf(path)) ?? []),
    );
  }

  /**
   * The package whose build output an alias points at, whether or not it has been built. `found` is what the alias
   * resolves to now.
   */
  packageBehind(specifier: string, aliased: readonly Aliased[], found: Resolution | undefined): Built | undefined {
    for (const { path, byPrefix } of aliased) {
      const output = byPrefix ? this.#outputAround(path) : undefined;
      if (output === undefined || (found && !this.#isBuilt(output, found))) continue;
      const root = parentOf(output);
      const inside = relativePath(output, path);
      const packages = this.#packagesBelow(root);
      const named = packages.find(({ name }) => name !== undefined && isInside(name, specifier));
      if (named) return { home: named.folder, specifier };
      for (const { folder, name = nameOf(folder) } of packages) {
        const place = [relativePath(root, folder), name.replace(/^@/, ""), nameOf(folder)].find((each) =>
          isInside(each, inside),
        );
        if (place !== undefined) return { home: folder, specifier: name + inside.slice(place.length) };
      }
    }
    return undefined;
  }

  /** The folder such as `dist`, at the top of a package, that holds a path. */
  #outputAround(path: string): string | undefined {
    for (let folder = parentOf(path); parentOf(folder) !== folder; folder = parentOf(folder))
      if (isOutputFolder(this.#disk, folder)) return folder;
    return undefined;
  }

  /** A folder named `build` may hold scripts that people wrote. A built library has declarations or a manifest. */
  #isBuilt(output: string, found: Resolution): boolean {
    if (found.kind !== "file") return found.kind === "unresolved";
    const home = this.#manifests.packageOf(parentOf(found.path))?.folder ?? "";
    return isInside(output, found.path) && (isDeclaration(found.path) || isInside(output, home));
  }
}
