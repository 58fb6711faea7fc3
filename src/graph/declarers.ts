// Which file or package declares a name that a file exports.
import type { Architecture } from "./architecture.js";
import { ReexportWalk } from "./reexport-walk.js";
import { sourceFileOf, type PlacedFile } from "./target.js";

/** The path or package name of each, which is mostly one. Undefined if a file on the way is missing or cannot be read. */
export function declarersOf(architecture: Architecture, file: PlacedFile, name: string): string[] | undefined {
  const { sources, exportIndex } = architecture;
  if (!sources.mayReexport(file.absolute)) return [file.path];
  const declarers = new Set<string>();
  let isKnown = true;
  const walk = new ReexportWalk<undefined>(architecture, { enters: sourceFileOf, withImplementations: false });
  walk.run({ file, name, state: undefined }, (visit, exports, entry) => {
    if (entry || visit.name === undefined || exports.stars.length === 0) return void declarers.add(visit.file.path);
    // A name that is not found comes by `export *` from a package, or from a file that cannot be read.
    const stars = exportIndex.opaqueStarsOf(visit.file);
    for (const star of stars) walk.followStars(visit, star);
    if (stars.length === 0 && exportIndex.mayExport(visit.file, visit.name)) isKnown = false;
  });
  for (const { to } of walk.arrivals) {
    if (to.kind === "unresolved" || (to.kind === "file" && !to.exists)) return undefined;
    if (!sourceFileOf(to)) declarers.add(to.name);
  }
  return !isKnown ? undefined : declarers.size > 0 ? [...declarers] : [file.path];
}
