// Reads the imports of a project that has no layers yet.
import type { Architecture } from "../architecture/architecture.js";
import { needsLayer } from "../architecture/needs-layer.js";
import { isDeclaration } from "../base/file-kinds.js";
import { oncePer } from "../base/maps.js";
import { isInside } from "../base/paths.js";
import { driversBehind } from "../dependencies/connections.js";
import { directDependency } from "../dependencies/dependency.js";
import { withProgress } from "../host/progress.js";
import { splitPackage } from "../resolve/specifier.js";
import { aliasesAround, type BundlerAliases } from "./bundler-aliases.js";
import type { Tree } from "./tree.js";

export interface SurveyedFile {
  /** From the root. */
  readonly path: string;
  /** The files that it imports, as paths from the root. */
  readonly imports: readonly string[];
  /** The names of the packages that it imports, installed or not. */
  readonly packages: readonly string[];
  /** The specifiers that lead nowhere. */
  readonly unresolved: readonly string[];
  readonly usesDriver: boolean;
  /** Whether it imports a database connection that another file has made. It is a method because the search is slow. */
  usesConnection(): boolean;
}

/**
 * Reads the files that layers are for: no tests, tool configs, build output or dot folders. `sources` are absolute
 * paths, and only those below `start` count.
 */
export function survey(
  tree: Tree,
  start: string,
  sources: readonly string[],
  all: readonly BundlerAliases[],
): SurveyedFile[] {
  const { disk } = tree.project;
  const plain = tree.asOneLayer();
  const withAliases = oncePer(({ aliases }: BundlerAliases) => tree.asOneLayer(aliases));
  const files: SurveyedFile[] = [];
  for (const absolute of withProgress("Reading", sources)) {
    const aliases = aliasesAround(all, absolute);
    const architecture = aliases ? withAliases(aliases) : plain;
    const file = architecture.file(absolute);
    const targets = architecture.targetsOfFile(absolute);
    const isHidden = file.segments.some((name) => name.startsWith("."));
    const isOutput = tree.trackedOutput.some((folder) => isInside(folder, absolute));
    // A declaration file needs no layer, but in one its imports are judged.
    const counts = needsLayer(disk, absolute) || (isDeclaration(absolute) && targets.length > 0);
    if (!isInside(start, absolute) || isHidden || isOutput || file.isUncheckedTest || !counts) continue;
    files.push({
      path: file.path,
      imports: targets.flatMap((target) => (target.kind === "file" ? target.file.path : [])),
      packages: targets.flatMap(({ kind, name }) =>
        kind === "file" || kind === "builtin" ? [] : splitPackage(name)[0],
      ),
      unresolved: targets.flatMap(({ kind, name }) => (kind === "unresolved" ? name : [])),
      usesDriver: targets.some(({ isDriver }) => isDriver),
      usesConnection: () => usesConnection(architecture, absolute),
    });
  }
  return files;
}

function usesConnection(architecture: Architecture, path: string): boolean {
  return architecture.graph.importsOf(path).some(({ reference, target }) => {
    const to = reference.typeOnly || reference.names === "none" ? undefined : architecture.place(target);
    return to && driversBehind(architecture, directDependency(architecture.file(path), reference, to)).length > 0;
  });
}
