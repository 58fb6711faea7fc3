// Which names a file exports, those that come by `export *` too.
import { isComponent } from "../base/file-kinds.js";
import { getOrAdd, oncePer } from "../base/maps.js";
import { isUnreadable, type Unreadable } from "../disk/disk.js";
import { WHOLE_EXPORT, type Export } from "../syntax/exports.js";
import type { ImportGraph } from "./import-graph.js";
import { visitsUpTo } from "./search.js";
import { sourcePathOf, type Import } from "./target.js";

/** A longer chain of `export *` is followed in batches of this size, so that its importers share the work. */
const BARRELS_IN_A_BATCH = 32;

/** One way in which a file gets a name. */
export interface FoundExport {
  /** It may parse a file. Undefined if `stars` ends at the end of a batch, where the caller has to ask again. */
  exported(): Export | undefined;
  /** The `export *` on the way to the file that has the name. None if that is the file itself. */
  readonly stars: readonly Import[];
}

/** What the `export *` of one file lead to directly. */
interface Stars {
  /** For each name: the stars that bring it, each with the file that exports it. */
  readonly names: Map<string, { readonly star: Import; readonly path: string }[]>;
  /** Those that lead to a file with stars of its own. */
  readonly toBarrels: { readonly star: Import; readonly path: string }[];
  /** Those that lead to something whose names are unknown, such as a package. */
  readonly toUnknown: Import[];
  isReadable: boolean;
}

interface Barrel extends Pick<Stars, "names" | "toUnknown" | "isReadable"> {
  /** The chain of `export *` from the first file to this one. */
  readonly starsToIt: () => Import[];
  /** Set if the batch is full and all barrels still to come lie behind this one, so that a search may stop here. */
  readonly endsBatch: boolean;
}

const starsOf = oncePer((graph: ImportGraph) => graph.disk.cache.brief((path) => readStars(graph, path)));

function readStars(graph: ImportGraph, importer: string): Stars {
  const stars: Stars = { names: new Map(), toBarrels: [], toUnknown: [], isReadable: true };
  const own = graph.sources.exports(importer);
  for (const reference of isUnreadable(own) ? [] : own.stars) {
    for (const target of graph.targetsFrom(importer)(reference)) {
      const star = { importer, reference, target };
      const path = sourcePathOf(target);
      const theirs = path === undefined ? undefined : namesOf(graph, path);
      if (path === undefined || !theirs) stars.toUnknown.push(star);
      else if (isUnreadable(theirs)) stars.isReadable = false;
      else {
        // `export *` leaves out the default export, while `module.exports = require()` passes on everything.
        for (const name of theirs.names)
          if (name !== "default" || reference.loader === "require")
            getOrAdd(stars.names, name, () => []).push({ star, path });
        if (theirs.hasStars) stars.toBarrels.push({ star, path });
      }
    }
  }
  return stars;
}

/** Most files behind a star only declare things, and their names can be had without a syntax tree. */
function namesOf({ sources }: ImportGraph, path: string): { names: Iterable<string>; hasStars: boolean } | Unreadable {
  if (sources.mayReexport(path)) {
    const exports = sources.exports(path);
    return isUnreadable(exports) ? exports : { names: exports.named.keys(), hasStars: exports.stars.length > 0 };
  }
  const own = sources.ownExports(path);
  return isUnreadable(own) ? own : { names: own.names, hasStars: false };
}

/** A file and the barrels behind its stars, nearest first. */
function* barrelsFrom(graph: ImportGraph, start: string): Generator<Barrel> {
  type Visit = { readonly star: Import; readonly before: Visit | undefined };
  const starsOn = (last: Visit | undefined): Import[] => visitsUpTo(last).map(({ star }) => star);
  const reached = new Map<string, Visit | undefined>([[start, undefined]]);
  let visited = 0;
  for (const [path, before] of reached) {
    const { names, toBarrels, toUnknown, isReadable } = starsOf(graph)(path);
    const endsBatch = ++visited > BARRELS_IN_A_BATCH && visited === reached.size && toBarrels.length === 1;
    yield { names, toUnknown, isReadable, starsToIt: (): Import[] => starsOn(before), endsBatch };
    for (const { star, path: next } of toBarrels) if (!reached.has(next)) reached.set(next, { star, before });
  }
}

/** The ways in which a file exports a name, nearest first. An export of its own hides those by `export *`. */
export function findExports(graph: ImportGraph, path: string, name: string): FoundExport[] {
  const exports = graph.sources.exports(path);
  if (isUnreadable(exports)) return [];
  const own = exports.named.get(name);
  if (own) return [{ exported: () => own, stars: [] }];
  const found: FoundExport[] = [];
  for (const { names, starsToIt, endsBatch } of exports.stars.length > 0 ? barrelsFrom(graph, path) : []) {
    if (endsBatch && found.length === 0) return [{ exported: () => undefined, stars: starsToIt() }];
    for (const each of names.get(name) ?? [])
      found.push({ exported: () => ownExportOf(graph, each.path, name), stars: [...starsToIt(), each.star] });
  }
  return found;
}

function ownExportOf({ sources }: ImportGraph, path: string, name: string): Export | undefined {
  const exports = sources.exports(path);
  return isUnreadable(exports) ? undefined : exports.named.get(name);
}

/** Each chain of `export *` from a file to something whose names are unknown. */
export function starsToUnknown(graph: ImportGraph, path: string): Import[][] {
  return [...barrelsFrom(graph, path)].flatMap(({ toUnknown, starsToIt }) =>
    toUnknown.map((star) => [...starsToIt(), star]),
  );
}

/** Whether all the names that a file gets by `export *` are known. */
export function knowsAllStars(graph: ImportGraph, path: string): boolean {
  return [...barrelsFrom(graph, path)].every(({ toUnknown, isReadable }) => isReadable && toUnknown.length === 0);
}

export function exportedNames(graph: ImportGraph, path: string): string[] {
  const exports = graph.sources.exports(path);
  if (isUnreadable(exports)) return [];
  const starred = [...barrelsFrom(graph, path)].flatMap(({ names }) => [...names.keys()]);
  return [...new Set([...exports.named.keys(), ...starred])];
}

/** False if a file is known to lack an export. */
export function mayExport(graph: ImportGraph, path: string, name: string): boolean {
  const exports = graph.sources.exports(path);
  // The compiler of a component adds its default export.
  if (isUnreadable(exports) || isComponent(path)) return true;
  if (findExports(graph, path, name).length > 0 || !knowsAllStars(graph, path)) return true;
  // An object that CommonJS exports as a whole may have a member of any name.
  return !exports.isEsModule && (name === "default" || exports.named.size === 0 || exports.named.has(WHOLE_EXPORT));
}
