// The other files from which the same name can be imported.
import { childOf, parentOf, resolvePath } from "../../base/paths.js";
import { isUnreadable } from "../../disk/disk.js";
import type { Architecture } from "../../graph/architecture.js";
import { ReexportWalk, stepsOf, type Trail } from "../../graph/reexport-walk.js";
import { isLayered, sourceFileOf, type PlacedFile } from "../../graph/target.js";
import { internalDepth, isEntry } from "../../rules/no-private-import.js";

/** A name, and a file that exports it. */
export interface Outlet {
  readonly file: PlacedFile;
  readonly name: string;
}

interface Route {
  /** From the file that was asked to the one that declares the name. */
  readonly outlets: readonly Outlet[];
  /** The same for all routes to one declaration. */
  readonly origin: string;
  readonly typeOnly: boolean;
}

function routeOf(architecture: Architecture, start: Outlet): Route | undefined {
  const walk = new ReexportWalk<undefined>(architecture, {
    // What `require` passes on, `import` may not see.
    enters: (target, { loader }): PlacedFile | undefined => (loader === "static" ? sourceFileOf(target) : undefined),
    withImplementations: false,
  });
  walk.run({ ...start, state: undefined });
  const last = [...walk.visits.values()].findLast(({ name }) => name !== undefined)!;
  const exports = architecture.sources.exports(last.file.absolute);
  const entry = isUnreadable(exports) ? undefined : exports.named.get(last.name!);
  if (!entry) return undefined;
  const outlets = stepsOf<Trail>(last).map(({ file, name }) => ({ file, name: name! }));
  return { outlets, origin: `${last.file.path}#${entry.local ?? last.name}`, typeOnly: last.typeOnly };
}

/** The files by which outsiders are meant to reach a private file. */
function entriesFor(architecture: Architecture, file: PlacedFile): PlacedFile[] {
  const { disk, policy, root } = architecture;
  const paths: string[] = [];
  if (isLayered(file) && !isEntry(file)) paths.push(...disk.walk(resolvePath(root, file.place.module)));
  const depth = internalDepth(policy, file);
  if (depth !== undefined) {
    const owner = parentOf(resolvePath(root, file.segments.slice(0, depth + 1).join("/")));
    paths.push(...[...disk.list(owner).entries.keys()].sort().map((name) => childOf(owner, name)));
  }
  return paths
    .map((path) => architecture.file(path))
    .filter((each) => each.isSource && !each.isUncheckedTest && isEntry(each));
}

function importsForEffect(architecture: Architecture, { absolute }: PlacedFile): boolean {
  const references = architecture.sources.references(absolute);
  return isUnreadable(references) || references.some(({ names, eager }) => names === "none" && eager);
}

/**
 * The other files that export the same thing as `start`. `sources` are those that its re-exports lead through, the
 * declaring file first. `entries` are the entry files of their modules.
 */
export function outletsFor(
  architecture: Architecture,
  start: Outlet,
  typeOnly: boolean,
): { sources: Outlet[]; entries: Outlet[] } {
  // A public file that declares the name itself is its only outlet. That is the usual case, and needs no syntax tree.
  const declared = architecture.sources.declaredNames(start.file.absolute);
  const hasOneOutlet =
    !isUnreadable(declared) && declared.has(start.name) && entriesFor(architecture, start.file).length === 0;
  const route = hasOneOutlet ? undefined : routeOf(architecture, start);
  if (!route) return { sources: [], entries: [] };
  const keepsMeaning = (outlet: Outlet): boolean => {
    const other = routeOf(architecture, outlet);
    if (other?.origin !== route.origin || outlet.file === start.file) return false;
    const passed = new Set(other.outlets.map(({ file }) => file.path));
    const losesEffect = route.outlets.some(
      ({ file }) => !passed.has(file.path) && importsForEffect(architecture, file),
    );
    return typeOnly || (other.typeOnly === route.typeOnly && !losesEffect);
  };
  // A route through thousands of barrels is not worth trying at each of them.
  const nearEnds = [...new Set([...route.outlets.slice(0, 4), ...route.outlets.slice(-4)])];
  const entries = [...new Set(nearEnds.flatMap(({ file }) => entriesFor(architecture, file)))]
    .flatMap((file) => architecture.exportIndex.namesOf(file).map((name) => ({ file, name })))
    .sort((a, b) => Number(b.name === start.name) - Number(a.name === start.name));
  return { sources: nearEnds.slice(1).reverse().filter(keepsMeaning), entries: entries.filter(keepsMeaning) };
}
