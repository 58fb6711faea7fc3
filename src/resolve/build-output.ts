import type { Disk } from "../disk/disk.js";
import { isDeclaration, isTypeScript } from "../layers/file-kinds.js";
import { childOf, isInside, relativePath } from "../layers/paths.js";
import type { Entries } from "./package-entry.js";
import type { Probe } from "./probe.js";
import type { Tsconfig } from "./tsconfig.js";
import type { Tsconfigs } from "./tsconfigs.js";

const OUTPUT_FOLDER = /^(?:dist|build|out)(?:[-_.][^/]*)?(?:\/|$)/;
const FORMAT_FOLDER = /^(?:esm?|cjs|mjs|commonjs|umd|types|dts|lib|src|node|browser|es\d+)\//;

/** Leads from a package's build output back to its sources, so that the verdict is the same built or not. */
export class BuildOutput {
  readonly #disk: Disk;
  readonly #probe: Probe;
  readonly #tsconfigs: Tsconfigs;

  constructor(disk: Disk, probe: Probe, tsconfigs: Tsconfigs) {
    this.#disk = disk;
    this.#probe = probe;
    this.#tsconfigs = tsconfigs;
  }

  /** Whether a path in the package at `home` is something that a build writes. */
  contains(home: string, path: string): boolean {
    return OUTPUT_FOLDER.test(relativePath(home, path)) || this.#rootsFor(home, path).length > 0;
  }

  /** The source behind a path that the manifest at `home` names. It may be the file itself. */
  sourceOf(home: string, path: string, suffixes?: readonly string[]): string | undefined {
    const own = this.contains(home, path) ? undefined : this.#probe.find(path, suffixes);
    if (own !== undefined && (isInside(childOf(home, "src"), own) || (isTypeScript(own) && !isDeclaration(own))))
      return own;
    const inside = relativePath(home, path);
    const belowFirstFolder = inside.includes("/")
      ? inside.slice(inside.indexOf("/") + 1)
      : OUTPUT_FOLDER.test(inside)
        ? ""
        : undefined;
    const guesses = [
      ...this.#rootsFor(home, path),
      ...(belowFirstFolder === undefined ? [] : [[childOf(home, "src"), belowFirstFolder] as const]),
      ...(own === undefined ? [[childOf(home, "src"), inside] as const] : []),
    ];
    for (const [root, rest] of guesses) {
      for (const tail of new Set([rest, rest.replace(FORMAT_FOLDER, "")])) {
        const source = this.#sourceAt(childOf(root, tail));
        if (source !== undefined) return source;
      }
    }
    return own;
  }

  /** The source behind the first tier of paths that has one. Within a tier the compiler prefers a typed file. */
  firstSource(home: string, { tiers, areExports }: Entries, suffixes?: readonly string[]): string | undefined {
    const isLikely = (path: string): boolean =>
      this.contains(home, path) || this.#probe[areExports ? "findMapped" : "find"](path, suffixes) !== undefined;
    // A path that is neither there nor build output can only be guessed at, so those come last.
    for (const paths of [...tiers.map((tier) => tier.filter(isLikely)), tiers.flat()]) {
      const sources = paths.flatMap((path) => this.sourceOf(home, path, suffixes) ?? []);
      if (sources.length > 0) return sources.find(isTypeScript) ?? sources[0];
    }
    return undefined;
  }

  #sourceAt(path: string): string | undefined {
    const stem = path.replace(/(?:\.d)?\.[cm]?[jt]sx?$/, "");
    return (
      this.#probe.find(path.replace(/\.d\.([cm]?)ts$/, ".$1js")) ?? this.#probe.find(stem) ?? this.#probe.loosely(stem)
    );
  }

  /** For each `outDir` that holds the path: the folders that it may mirror, with the path below them. */
  #rootsFor(home: string, path: string): (readonly [root: string, rest: string])[] {
    return this.#configsIn(home).flatMap(({ outDirs, rootDir, include }) =>
      outDirs
        .filter((outDir) => isInside(outDir, path) && !isInside(outDir, home))
        .flatMap((outDir) => {
          const included = include.map((glob) => glob.replace(/\/[^/]*\*.*/, ""));
          const roots = rootDir === undefined ? [...included, childOf(home, "src"), home] : [rootDir];
          return roots.map((root) => [root, relativePath(outDir, path)] as const);
        }),
    );
  }

  #configsIn(home: string): Tsconfig[] {
    const names = [...this.#disk.list(home).entries.keys()].filter((name) => /^[jt]sconfig.*\.json$/.test(name));
    return names.map((name) => this.#tsconfigs.read(childOf(home, name)));
  }
}
