import type { Architecture } from "./architecture.js";
import { ReexportWalk, type Arrival } from "./reexport-walk.js";
import { sourceFileOf, type PlacedFile, type Target } from "./target.js";

/** The file to look into for a target, if it is in no layer. A layered file answers for its own imports. */
export function fileToFollow(target: Target): PlacedFile | undefined {
  return target.kind === "file" && !target.file.place && !target.isDriver ? sourceFileOf(target) : undefined;
}

/** Follows imports through files in no layer, such as a barrel, to the layered files and packages behind them. */
export function searchUnlayered(architecture: Architecture, file: PlacedFile, name: string | undefined): Arrival[] {
  const walk = new ReexportWalk<undefined>(architecture, { enters: fileToFollow, withImplementations: true });
  walk.run({ file, name, state: undefined }, (visit, exports, entry) => {
    // A name that is not found may be anything that the file has.
    if (visit.name !== undefined && !entry) return walk.enter({ ...visit, name: undefined });
    for (const reference of entry ? exports.used : exports.references)
      walk.follow(visit, reference, reference, undefined);
  });
  // A file in no layer is only a way to others, unless a list of drivers or packages can name it.
  return walk.arrivals.filter(
    ({ to }) => to.kind !== "file" || to.file.place || to.isDriver || to.packageName !== undefined,
  );
}
