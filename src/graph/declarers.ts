// Which file or package declares a name that a file exports.
import { isUnreadable } from "../disk/disk.js";
import type { Exports } from "../syntax/exports.js";
import { ANY_MEMBER, type MemberPath } from "../syntax/members.js";
import type { Architecture } from "./architecture.js";
import { ReexportWalk } from "./reexport-walk.js";
import { sourceFileOf, type PlacedFile } from "./target.js";

/**
 * The path or package name of each, which is mostly one, or `ANY_MEMBER` for a barrel that is taken whole. Undefined if a
 * file on the way is missing or cannot be read. `readMembers` gives what is read of the name, should it be a namespace.
 */
export function declarersOf(
  architecture: Architecture,
  file: PlacedFile,
  name: string,
  readMembers: () => readonly MemberPath[],
): string[] | undefined {
  const { sources, exportIndex } = architecture;
  if (!sources.mayReexport(file.absolute)) return [file.path];
  if (name === ANY_MEMBER) {
    const exports = sources.exports(file.absolute);
    return isUnreadable(exports) ? undefined : [isBarrel(exports) ? ANY_MEMBER : file.path];
  }
  const declarers = new Set<string>();
  let isKnown = true;
  const walk = new ReexportWalk<undefined>(architecture, { enters: sourceFileOf, withImplementations: false });
  walk.run({ file, name, state: undefined }, (visit, exports, entry) => {
    if (visit.name === undefined && isBarrel(exports)) {
      for (const [member = ANY_MEMBER, ...rest] of readMembers()) {
        const inner = declarersOf(architecture, visit.file, member, () => [rest]);
        for (const declarer of inner ?? []) declarers.add(declarer);
        isKnown &&= inner !== undefined;
      }
      return;
    }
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

function isBarrel({ stars, named }: Exports): boolean {
  return stars.length > 0 || [...named.values()].some(({ relay }) => relay);
}
