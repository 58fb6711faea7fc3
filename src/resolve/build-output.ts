import { implementationOf, isDeclaration, isOutputName, isTypeScript } from "../base/file-kinds.js";
import { childOf, isInside, nameOf, parentOf, relativePath, resolvePath } from "../base/paths.js";
import type { Disk } from "../disk/disk.js";
import type { Manifests } from "./manifests.js";
import type { OfferedPaths } from "./offered-paths.js";
import { targetsIn } from "./package-map.js";
import type { Probe } from "./probe.js";
import type { Tsconfigs } from "./tsconfigs.js";

/** Folder names that mean build output only if package.json points into them and the package also has a `src`. */
const MAYBE_OUTPUT = /^(?:lib|esm?|cjs)$/;
const FORMAT_FOLDER = /^(?:esm?|cjs|mjs|commonjs|umd|types|dts|lib|src|node|browser|es\d+)\//;

function isHandWritten(file: string | undefined): boolean {
  return file !== undefined && isTypeScript(file) && !isDeclaration(file);
}

/** Whether it is a folder such as `dist`, at the top of a package. */
export function isOutputFolder(disk: Disk, folder: string): boolean {
  return isOutputName(nameOf(folder)) && disk.isFile(childOf(parentOf(folder), "package.json"));
}

/** Leads from a package's build output back to its sources, so that the verdict is the same built or not. */
export class BuildOutput {
  readonly #disk: Disk;
  readonly #probe: Probe;
  readonly #tsconfigs: Tsconfigs;
  readonly #manifests: Manifests;

  constructor(disk: Disk, probe: Probe, tsconfigs: Tsconfigs, manifests: Manifests) {
    this.#manifests = manifests;
    this.#disk = disk;
    this.#probe = probe;
    this.#tsconfigs = tsconfigs;
  }

  /** Whether a path in the package at `home` is something that a build writes. */
  contains(home: string, path: string): boolean {
    const first = relativePath(home, path).replace(/\/.*/s, "");
    if (isOutputName(first) || this.#mirroredBy(home, path).length > 0) return true;
    if (!MAYBE_OUTPUT.test(first) || !this.#disk.isFolder(childOf(home, "src"))) return false;
    if (isHandWritten(this.#probe.find(path))) return false;
    const { main, module, types, exports } = this.#manifests.in(home)?.json ?? {};
    return targetsIn([main, module, types, exports]).some((target) =>
      isInside(childOf(home, first), resolvePath(home, target)),
    );
  }

  /** The source behind a path that the manifest at `home` names. It may be the file itself. */
  sourceOf(home: string, path: string, suffixes?: readonly string[]): string | undefined {
    const sourceFolder = childOf(home, "src");
    const isOutput = this.contains(home, path);
    const own = isOutput ? undefined : this.#probe.find(path, suffixes);
    if (own !== undefined && (isInside(sourceFolder, own) || isHandWritten(own))) return own;
    // A missing path in `src` is not build output, so no other folder is tried.
    if (isInside(sourceFolder, path) && !isOutput) return this.#sourceAt(path);
    const inside = relativePath(home, path);
    const guesses = this.#mirroredBy(home, path);
    // "dist/a.js" may be built from "src/a.ts".
    if (inside.includes("/") || isOutputName(inside)) guesses.push([sourceFolder, inside.replace(/^[^/]*\/?/, "")]);
    guesses.push([sourceFolder, inside]);
    for (const [root, rest] of guesses) {
      for (const tail of new Set([rest, rest.replace(FORMAT_FOLDER, "")])) {
        const source = this.#sourceAt(childOf(root, tail));
        if (source !== undefined) return source;
      }
    }
    return own;
  }

  /** The source behind the first tier of paths that has one. Within a tier the compiler prefers a typed file. */
  firstSource(home: string, { tiers, areExports }: OfferedPaths, suffixes?: readonly string[]): string | undefined {
    const isLikely = (path: string): boolean =>
      this.contains(home, path) || this.#probe[areExports ? "findMapped" : "find"](path, suffixes) !== undefined;
    // A path that is neither there nor build output can only be guessed at, so those come last.
    const possible = tiers.flat().filter((path) => !areExports || !this.hasWrongEnding(path));
    for (const paths of [...tiers.map((tier) => tier.filter(isLikely)), possible]) {
      const sources = paths.flatMap((path) => this.sourceOf(home, path, suffixes) ?? []);
      if (sources.length > 0) return sources.find(isTypeScript) ?? sources[0];
    }
    return undefined;
  }

  /** Whether a target of `exports` says "a.tsx" where the file is "a.ts", or the reverse. No tool loads that file. */
  hasWrongEnding(path: string): boolean {
    return isHandWritten(path) && this.#probe.find(path) !== undefined && this.#probe.findMapped(path) === undefined;
  }

  #sourceAt(path: string): string | undefined {
    const stem = path.replace(/(?:\.(?:d|esm?|cjs|umd|min|module))*\.[cm]?[jt]sx?$/, "");
    return this.#probe.find(implementationOf(path) ?? path) ?? this.#probe.find(stem) ?? this.#probe.loosely(stem);
  }

  /** For each `outDir` that holds the path: the folders that it may mirror, with the path below them. */
  #mirroredBy(home: string, path: string): (readonly [root: string, rest: string])[] {
    return this.#tsconfigs.allIn(home).flatMap(({ outDirs, rootDir, include }) =>
      outDirs
        .filter((outDir) => isInside(outDir, path) && !isInside(outDir, home))
        .flatMap((outDir) => {
          const included = include.map((glob) => glob.replace(/\/[^/]*\*.*/, ""));
          const roots = rootDir === undefined ? [...included, childOf(home, "src"), home] : [rootDir];
          return roots.map((root) => [root, relativePath(outDir, path)] as const);
        }),
    );
  }
}
