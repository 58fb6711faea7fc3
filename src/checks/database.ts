import type { Policy } from "../config/policy.js";
import { quote, quoteAll } from "../config/wording.js";
import { packageNameOf, type Check, type Target } from "./finding.js";
import { isFreeType } from "./permissions.js";
import { subjectOf, through } from "./phrases.js";

export function isDriver({ drivers }: Policy, target: Target): boolean {
  if (target.kind === "file" && target.file.isDriver) return true;
  const name = packageNameOf(target);
  return name !== undefined && drivers.packages.find(name) !== undefined;
}

export const checkDatabase: Check = (dependency) => {
  const { policy, from, to, typeOnly, mayUseDatabase } = dependency;
  if (mayUseDatabase || !isDriver(policy, to) || (typeOnly && policy.drivers.allowTypes) || isFreeType(dependency))
    return undefined;
  return `${subjectOf(from)} imports the database driver ${quote(to.name)}${through(dependency)}. ${databaseAdvice(policy, from.place.layer.mayImport)}`;
};

export function databaseAdvice({ layers }: Policy, mayImport: ReadonlySet<string>): string {
  const owners = layers.filter(({ database }) => database).map(({ name }) => name);
  if (owners.length === 0)
    return "Mark the layer that owns the database with database: true, and use the driver only there.";
  const reachable = owners.filter((name) => mayImport.has(name));
  if (reachable.length > 0) return `Call a function of ${quoteAll(reachable, "or")} instead.`;
  return `Move this code to ${quoteAll(owners, "or")}, and have its result passed in.`;
}
