import { quote, quoteAll } from "../../base/text.js";
import type { Architecture } from "../../graph/architecture.js";
import { dependenciesBehind, type Dependency } from "../../graph/dependencies.js";
import { sourceFileOf, type PlacedFile } from "../../graph/target.js";
import { noUnresolvedImport } from "../no-unresolved-import.js";
import type { Rule } from "../rule.js";
import { isFreeType } from "../common/permissions.js";
import { subjectOf, through } from "../common/phrases.js";
import { PassedDrivers } from "./passed-drivers.js";

export const noDirectDb: Rule<PassedDrivers> = {
  name: "no-direct-db",
  description: "Disallow database drivers outside the layers that own the database",
  isSameForLayer: (target) => !target.isDriver,
  sameForAllCalls: true,
  restsOnOtherFiles: () => true,
  createCache: (architecture) => new PassedDrivers(architecture),

  checkImports({ architecture, layer }) {
    if (!layer || layer.database) return undefined;
    const { policy } = architecture;
    return (dependency) => {
      const { from, to, typeOnly } = dependency;
      if (!to.isDriver || isFreeToUseDrivers(architecture, from) || isUsedByOwner(architecture, dependency))
        return undefined;
      if ((typeOnly && policy.drivers.allowTypes) || isFreeType(dependency)) return undefined;
      const advice = databaseAdvice(architecture, layer.mayImport);
      return `${subjectOf(from)} imports the database driver ${quote(to.name)}${through(dependency)}. ${advice}`;
    };
  },

  /** `import { pool } from "../store"` is a use of the driver that `pool` was made with. */
  searchBehindImports({ architecture, layer, cache: passedDrivers }) {
    if (!layer || layer.database) return undefined;
    return {
      looksBehind: (from, target) => passedDrivers.isWorthParsing(from, target),
      find(dependency): Dependency[] {
        const { from, names } = dependency;
        if (names === "none" || isFreeToUseDrivers(architecture, from) || isUsedByOwner(architecture, dependency))
          return [];
        const file = sourceFileOf(dependency.to)!;
        const rules = [noDirectDb.name, noUnresolvedImport.name];
        return dependenciesBehind(dependency, (name) => passedDrivers.behind(file, name), rules);
      },
    };
  },

  describeForGraph: ({ declaration }) => [declaration.database && "database"],
  describeForExplain: ({ mayUseDatabase }) => ({
    Database: mayUseDatabase ? "may use drivers" : "may not use drivers",
  }),
};

/** Whether any call with layers puts a file in a database layer, or lists it in `database.files`. */
export function mayUseDatabase({ peers }: Architecture, { absolute }: PlacedFile): boolean {
  return peers.near(absolute).some((peer) => {
    const { place, isDriver } = peer.file(absolute);
    return (isDriver && peer.policy.layers.length > 0) || place?.layer.database;
  });
}

/** As `mayUseDatabase`, but another call's `database.files` counts only if some layer owns the database. */
export function isFreeToUseDrivers(architecture: Architecture, file: PlacedFile): boolean {
  return file.isDriver || (architecture.peers.hasDatabase && mayUseDatabase(architecture, file));
}

/** Whether the target is used, and not passed on, by a file on the way that another call lets use the database. */
function isUsedByOwner(architecture: Architecture, { trail, onlyFor }: Dependency): boolean {
  return trail !== undefined && !onlyFor && isFreeToUseDrivers(architecture, trail.file);
}

/** `mayUse` has the names of the layers that the code in breach could turn to. */
export function databaseAdvice({ policy: { layers }, peers }: Architecture, mayUse: ReadonlySet<string>): string {
  const owners = layers.filter(({ database }) => database).map(({ name }) => name);
  if (owners.length === 0 && peers.hasDatabase) return "Leave that to a layer with database: true.";
  if (owners.length === 0)
    return "Mark the layer that owns the database with database: true, and use the driver only there.";
  const reachable = owners.filter((name) => mayUse.has(name));
  if (reachable.length > 0) return `Call a function of ${quoteAll(reachable, "or")} instead.`;
  return `Move this code to ${quoteAll(owners, "or")}, and have its result passed in.`;
}
