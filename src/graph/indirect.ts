import { isTestSuite } from "../base/file-kinds.js";
import type { Architecture } from "./architecture.js";
import { ReexportWalk, type Arrival } from "./reexport-walk.js";
import { sourceFileOf, type PlacedFile, type Target } from "./target.js";

/**
 * The file to look into for a target. A layered file answers for its own imports, unless it is a mock or a test's
 * helper, which gets no reports. An import of a file of test cases is a breach in itself.
 */
export function fileToFollow(target: Target): PlacedFile | undefined {
  if (target.kind !== "file" || target.isDriver) return undefined;
  const { place, isUncheckedTest, path } = target.file;
  return !place || (isUncheckedTest && !isTestSuite(path)) ? sourceFileOf(target) : undefined;
}

/** Follows imports through files in no layer, such as a barrel, to the layered files and packages behind them. */
export function searchUnlayered(architecture: Architecture, file: PlacedFile, name: string | undefined): Arrival[] {
  const walk = new ReexportWalk<undefined>(architecture, { enters: fileToFollow, withImplementations: true });
  walk.run({ file, name, state: undefined }, (visit, exports, entry) => {
    // A name that is not found may be anything that the file has.
    if (visit.name !== undefined && !entry) return walk.enter({ ...visit, name: undefined });
    for (const reference of entry ? (entry.restsOn ?? exports.used) : exports.references)
      walk.follow(visit, reference, reference, undefined);
  });
  // A file in no layer is only a way to others, unless a list of drivers or packages can name it.
  return walk.arrivals.filter(
    ({ to }) => to.kind !== "file" || to.file.place || to.isDriver || to.packageName !== undefined,
  );
}
