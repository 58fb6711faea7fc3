import type { Architecture } from "../architecture/architecture.js";
import { quote, quoteAll } from "../base/text.js";
import { isFreeToUseDrivers, isUsedByOwner } from "../dependencies/connections.js";
import { isFreeType } from "../dependencies/permissions.js";
import { phrasesFor } from "./phrases.js";
import type { ImportRule } from "./rule.js";

const messages = {
  driver: "{{source}} imports the database driver {{driver}}{{through}}. {{advice}}",
} as const;

export const noDirectDb: ImportRule<typeof messages> = {
  name: "no-direct-db",
  description: "Disallow database drivers outside the layers that own the database",
  messages,

  checkImport(dependency, file) {
    const { from, to, typeOnly } = dependency;
    const { architecture } = file;
    if (!to.isDriver || !from.place || from.place.layer.database) return undefined;
    if (isFreeToUseDrivers(architecture, from) || isUsedByOwner(architecture, dependency)) return undefined;
    if ((typeOnly && architecture.policy.drivers.allowTypes) || isFreeType(dependency)) return undefined;
    const advice = databaseAdvice(architecture, from.place.layer.mayImport);
    return { messageId: "driver", ...phrasesFor(dependency, file), driver: quote(to.name), advice };
  },
};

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
