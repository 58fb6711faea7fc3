// Turns the files that should move into the arguments of `move`.
import type { Architecture } from "../../architecture/architecture.js";
import { routerPlaceOf } from "../../architecture/routes.js";
import { isSource } from "../../base/file-kinds.js";
import { groupBy } from "../../base/maps.js";
import { childOf, isInside, nameOf, outermostOf, parentOf } from "../../base/paths.js";
import type { Layer } from "../../config/policy.js";
import { sourcePathOf } from "../../graph/target.js";
import { companionsOf } from "../companions.js";

export interface MoveArguments {
  /** The files to move. A folder stands in for its files if it holds no other code. */
  readonly paths: readonly string[];
  /** The folder to put them in. */
  readonly folder: string;
}

/** Whether a file at `path` would be a checked file of the layer, outside any folder that a router reads. */
export function isUsablePath(architecture: Architecture, path: string, layer: Layer): boolean {
  const { place, isChecked } = architecture.file(path);
  return place?.layer === layer && isChecked && !routerPlaceOf(architecture, path);
}

/** `proposed` is a folder of the layer. Undefined if a name is taken there, or a file would land outside the layer. */
export function argumentsFor(
  architecture: Architecture,
  files: readonly string[],
  layer: Layer,
  proposed: string,
): MoveArguments | undefined {
  const { disk } = architecture;
  const paths = [...groupBy(files, parentOf)].flatMap(([parent, own]) =>
    movesAsFolder(architecture, parent, files) && nameOf(parent) !== nameOf(proposed) ? parent : own,
  );
  const outermost = outermostOf(paths);
  // An index file is known by the name of its folder.
  const index = outermost.find((path) => nameOf(path).startsWith("index."));
  const name = index && nameOf(parentOf(index));
  const folder = name === undefined || name === nameOf(proposed) ? proposed : childOf(proposed, name);
  const stemOf = (path: string): string => nameOf(path.toLowerCase()).replace(/\.[jt]sx?$/, "");
  const stems = outermost.map(stemOf);
  const taken = [...disk.list(folder).children.keys()].map(stemOf);
  const isFree = new Set(stems).size === stems.length && !stems.some((stem) => taken.includes(stem));
  const fits = files.every((path) => isUsablePath(architecture, childOf(folder, nameOf(path)), layer));
  return isFree && fits && !disk.isFile(folder) ? { paths: outermost, folder } : undefined;
}

/**
 * Whether to move a whole folder, such as `Button/`: it is named after one of the files, and its only other code is an
 * index.
 */
function movesAsFolder(architecture: Architecture, folder: string, files: readonly string[]): boolean {
  const { disk, graph, root } = architecture;
  const own = files.filter((path) => isInside(folder, path));
  const isNamed = own.some((path) => ["index", nameOf(folder)].includes(nameOf(path).replace(/\..*/, "")));
  const isModule = own.some((path) => isInside(folder, childOf(root, architecture.file(path).place?.module ?? "")));
  if (!isNamed || isModule) return false;
  const moving = new Set(
    own.flatMap((path) => [path, ...companionsOf(disk, path).map((each) => childOf(parentOf(path), each))]),
  );
  const isIndexOfThem = (path: string): boolean =>
    nameOf(path).startsWith("index.") &&
    graph.importsOf(path).every(({ target }) => moving.has(sourcePathOf(target) ?? ""));
  return [...disk.walk(folder)].every((path) => !isSource(path) || moving.has(path) || isIndexOfThem(path));
}
