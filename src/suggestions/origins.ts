// The other files from which the same name can be imported.
import { isLayered, type PlacedFile } from "../checks/finding.js";
import { internalDepth, isEntry } from "../checks/privacy.js";
import { childOf, parentOf, resolvePath } from "../layers/paths.js";
import type { Architecture } from "../project/architecture.js";
import { relaysOf, sourceFileOf } from "../project/relays.js";
import { isUnreadable } from "../project/sources.js";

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
  const outlets = [start];
  const seen = new Set<string>();
  let typeOnly = false;
  for (
    let { file, name } = start;
    seen.size < seen.add(`${file.path}#${name}`).size;
    { file, name } = outlets.at(-1)!
  ) {
    if (architecture.codebase.sources.declaredNames(file.absolute).has(name))
      return { outlets, origin: `${file.path}#${name}`, typeOnly };
    const found = relaysOf(architecture).find(file.absolute, name);
    // What `require` passes on, `import` may not see.
    if (!found || found.hops.some(({ star }) => star.loader !== "static")) return undefined;
    for (const { to, star } of found.hops) {
      outlets.push({ file: sourceFileOf(to)!, name });
      typeOnly ||= star.typeOnly;
    }
    const { relay, local = name } = found.entry;
    const target =
      relay?.reference.loader === "static" ? architecture.targetsFrom(found.file)(relay.reference)[0] : undefined;
    const next = target && sourceFileOf(target);
    if (!next || relay?.name === undefined)
      return { outlets, origin: `${outlets.at(-1)!.file.path}#${local}`, typeOnly };
    outlets.push({ file: next, name: relay.name });
    typeOnly ||= relay.typeOnly;
  }
  return undefined;
}

/** The files by which outsiders are meant to reach a private file. */
function entriesFor(architecture: Architecture, file: PlacedFile): PlacedFile[] {
  const {
    codebase: { disk },
    policy,
    root,
  } = architecture;
  const paths: string[] = [];
  if (isLayered(file) && !isEntry(file)) paths.push(...disk.walk(resolvePath(root, file.place.module)));
  const depth = internalDepth(policy, file);
  if (depth !== undefined) {
    const owner = parentOf(resolvePath(root, file.segments.slice(0, depth + 1).join("/")));
    paths.push(...[...disk.list(owner).entries.keys()].sort().map((name) => childOf(owner, name)));
  }
  return paths.map(architecture.file).filter((each) => each.isSource && !each.isUncheckedTest && isEntry(each));
}

function importsForEffect(architecture: Architecture, { absolute }: PlacedFile): boolean {
  const references = architecture.codebase.sources.references(absolute);
  return isUnreadable(references) || references.some(({ names, eager }) => names === "none" && eager);
}

/** Where else a name is to be had: on the way to its declaration, that first, and at the entries of modules on that way. */
export function outletsFor(
  architecture: Architecture,
  start: Outlet,
  typeOnly: boolean,
): { sources: Outlet[]; entries: Outlet[] } {
  const route = routeOf(architecture, start);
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
    .flatMap((file) =>
      relaysOf(architecture)
        .namesOf(file.absolute)
        .map((name) => ({ file, name })),
    )
    .sort((a, b) => Number(b.name === start.name) - Number(a.name === start.name));
  return { sources: nearEnds.slice(1).reverse().filter(keepsMeaning), entries: entries.filter(keepsMeaning) };
}
