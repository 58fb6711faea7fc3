import { isAsset } from "../base/file-kinds.js";
import { nameOf, parentOf, relativePath, resolvePath } from "../base/paths.js";
import type { Disk } from "../disk/disk.js";
import type { BuildOutput } from "./build-output.js";
import { conditionsFor, type Importer } from "./importer.js";
import type { Manifests } from "./manifests.js";
import { offeredPaths } from "./offered-paths.js";
import type { Probe } from "./probe.js";
import { noSource } from "./reasons.js";
import type { Resolution, Unresolved } from "./resolution.js";
import { packageAt } from "./specifier.js";

/** The last step of resolution: from the path that a specifier spells out to what is there. */
export class FileFinder {
  readonly #disk: Disk;
  readonly #probe: Probe;
  readonly #output: BuildOutput;
  readonly #manifests: Manifests;

  constructor(disk: Disk, probe: Probe, output: BuildOutput, manifests: Manifests) {
    this.#disk = disk;
    this.#probe = probe;
    this.#output = output;
    this.#manifests = manifests;
  }

  /** What is at the first of the paths that has anything. */
  find(importer: Importer, paths: readonly string[]): Resolution | undefined {
    let unresolved: Resolution | undefined;
    for (const path of paths) {
      const file = this.#probe.find(path, importer.tsconfig?.moduleSuffixes);
      const installed = file === undefined ? undefined : packageAt(file);
      if (installed) return installed;
      const source = this.#sourceInOtherPackage(importer, path, file) ?? file;
      if (typeof source === "string") return { kind: "file", path: source, exists: true };
      unresolved ??= source;
    }
    return unresolved;
  }

  /**
   * For a path that `find` misses: a file in another letter case or with a bundler's extension, or else a missing file.
   */
  findLoosely(path: string): Resolution {
    const installed = packageAt(path);
    if (installed) return installed;
    const file = this.#probe.loosely(path) ?? this.#probe.loosely(path.replace(/#[^/]*$/, ""));
    if (file !== undefined) return { kind: "file", path: file, exists: true };
    return { kind: "file", path: this.#disk.realPath(resolvePath("/", path)), exists: false };
  }

  /** A path into another package may name its folder or its build output, built or not. */
  #sourceInOtherPackage(importer: Importer, path: string, file: string | undefined): string | Unresolved | undefined {
    const target = file ?? resolvePath("/", path);
    const manifest = this.#manifests.packageOf(file === undefined ? target : parentOf(file));
    if (!manifest || manifest.folder === importer.home || target.includes("/node_modules/")) return undefined;
    const { folder, name = nameOf(folder) } = manifest;
    const inPackage = { folder, packageName: manifest.name };
    if (folder !== target) {
      if (!this.#output.contains(folder, target)) return undefined;
      const source = this.#output.sourceOf(folder, target);
      if (source !== undefined || isAsset(target)) return source;
      return noSource(`${name}/${relativePath(folder, path)}`, inPackage, [path]);
    }
    const offered = offeredPaths(folder, manifest, "", conditionsFor(importer, "static"));
    const paths = offered.tiers.flat();
    const isBuilt = paths.some((each) => this.#output.contains(folder, each));
    return this.#output.firstSource(folder, offered) ?? (isBuilt ? noSource(name, inPackage, paths) : undefined);
  }
}
