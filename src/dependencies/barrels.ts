// Follows imports through files in no layer, such as a barrel, to the layered files and packages behind them.
import type { Architecture } from "../architecture/architecture.js";
import { barrelOf, type PlacedFile, type PlacedTarget } from "../architecture/placed.js";
import { isTestCaseName } from "../base/file-kinds.js";
import { oncePer } from "../base/maps.js";
import { ExportSearch, type Guide } from "../graph/export-search.js";
import { packageNameOf, sourcePathOf, type Target } from "../graph/target.js";
import type { Reference } from "../syntax/reference.js";
import { dependenciesBehind, directDependency, goalBehind, goalOf, isTestMatchedByTemplate } from "./dependency.js";
import type { Dependency, Goal } from "./dependency.js";
import { leadsAtEnd, shortcutsFrom } from "./foreign-files.js";

const searchesOf = oncePer((architecture: Architecture) => ({
  usual: new ExportSearch(architecture.graph, guideFor(architecture, concernOf(architecture))),
  // Every package matters to a leaf.
  forLeaf: new ExportSearch(
    architecture.graph,
    guideFor(architecture, () => true),
  ),
}));

/** The dependencies that an import makes: on its `targets`, and on what lies behind those that are barrels. */
export function dependenciesThroughBarrels(
  architecture: Architecture,
  from: PlacedFile,
  reference: Reference,
  targets: readonly PlacedTarget[],
): Dependency[] {
  const { checkTypeImports, checkIndirect } = architecture.policy;
  const dependencies: Dependency[] = [];
  for (const to of reference.typeOnly && !checkTypeImports ? [] : targets) {
    if (isTestMatchedByTemplate(reference, to)) continue;
    const direct = directDependency(from, reference, to);
    dependencies.push(direct);
    const path = from.place && checkIndirect ? barrelOf(to)?.absolute : undefined;
    if (path === undefined) continue;
    const search = searchesOf(architecture)[from.place?.layer.leaf ? "forLeaf" : "usual"];
    for (const found of dependenciesBehind(direct, "barrel", (name) => search.from({ path, name, state: undefined })))
      if (checkTypeImports || !found.typeOnly) dependencies.push(found);
  }
  return dependencies;
}

/**
 * A file is foreign if the architecture does not apply to it, as in a workspace with a rule set for each package.
 * Foreign files are passed through without being placed, and `concerns` picks which of their imports are kept.
 */
function guideFor(architecture: Architecture, concerns: (target: Target) => boolean): Guide<undefined, Goal> {
  const isForeign = (path: string): boolean => !architecture.peers.applyingTo(path).includes(architecture);
  const isOwn = (target: Target): boolean => target.kind === "file" && !(target.exists && isForeign(target.absolute));
  return {
    withImplementations: true,
    enters(target): string | undefined {
      if (target.kind === "file" && !isOwn(target) && !concerns(target)) return sourcePathOf(target);
      const placed = architecture.place(target);
      return placed && barrelOf(placed)?.absolute;
    },
    goalAt(reached): Goal | undefined {
      const { importer, target } = reached;
      const to = !isForeign(importer) || isOwn(target) || concerns(target) ? architecture.place(target) : undefined;
      return to && !isOnlyPassedThrough(to) ? goalOf(reached, to) : undefined;
    },
    goalBehind: (unreadable, typeOnly) => goalBehind(architecture, unreadable, typeOnly),
    atEnd: leadsAtEnd,
    shortcutsFrom: (node) => (isForeign(node.path) ? shortcutsFrom(architecture, concerns, node) : undefined),
  };
}

/** A file in no layer is no dependency itself, unless it is a driver, is missing, or belongs to another package. */
function isOnlyPassedThrough(to: PlacedTarget): boolean {
  return to.kind === "file" && !to.file.place && !to.isDriver && !to.isMissingCode && to.packageName === undefined;
}

/** Tests whether a rule could object to a target that no pattern covers, such as a denied package. */
function concernOf(architecture: Architecture): (target: Target) => boolean {
  const { layers, internalFolders } = architecture.policy;
  const isListed = architecture.disk.cache.brief(
    (name) =>
      architecture.isDriverPackage(name) ||
      layers.some(({ packages: { deny, own } }) => deny.find(name) ?? own.find(name)),
  );
  const mayBePrivate = architecture.disk.cache.brief(
    (path) => isTestCaseName(path) || [...internalFolders].some((name) => path.includes(`/${name}/`)),
  );
  return (target) => {
    const name = packageNameOf(target);
    if (name === undefined) return false;
    if (target.kind === "file") return isListed(name) || mayBePrivate(target.absolute);
    return target.kind === "unresolved" || isListed(name) || layers.some(({ packages }) => packages.allow);
  };
}
