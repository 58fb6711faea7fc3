// For an entry without `transitive`: where a name comes from that files in no layer only re-export.
import type { Architecture } from "../../graph/architecture.js";
import { ReexportWalk, type Arrival } from "../../graph/reexport-walk.js";
import type { PlacedFile } from "../../graph/target.js";
import { takenBy } from "../../syntax/reference.js";
import type { Ways } from "./ways.js";

/** The forbidden or unknown targets behind one export of a file. Without a name, behind all that it re-exports. */
export function originsOf(
  architecture: Architecture,
  ways: Ways,
  file: PlacedFile,
  name: string | undefined,
): Arrival[] {
  const walk = new ReexportWalk<undefined>(architecture, {
    enters: (target): PlacedFile | undefined => ways.fileBehind(target),
    withImplementations: false,
  });
  walk.run({ file, name, state: undefined }, (visit, exports, entry) => {
    if (entry) return;
    if (visit.name === undefined) {
      for (const { relay } of exports.named.values())
        if (relay) walk.follow(visit, relay.reference, takenBy(relay), undefined);
      for (const star of exports.stars) walk.follow(visit, star, star, undefined);
      return;
    }
    // A name that is not found comes by `export *` from a package, or else may be anything that the file passes on.
    const stars = architecture.exportIndex.opaqueStarsOf(visit.file);
    for (const star of stars) walk.followStars(visit, star);
    if (stars.length === 0) walk.enter({ ...visit, name: undefined });
  });
  return walk.arrivals.filter(({ to, trail, unreadable }) => unreadable ?? ways.isGoal(trail!.file, to));
}
