// How an entry of `forbid` takes each link of a chain of imports.
import type { ForbidEntry } from "../../config/policy.js";
import type { Architecture } from "../../graph/architecture.js";
import { isJudged, type Ban } from "../../graph/bans.js";
import { isUnknown, type PlacedFile, type Target } from "../../graph/target.js";
import { isLazy, neverRuns, type Reference } from "../../syntax/reference.js";

/** Whether the entry's `allow` frees an import, or it is of no concern to `transitive`. `typeOnly` is for one name of it. */
export function isAllowed(entry: ForbidEntry, reference: Reference, typeOnly: boolean = reference.typeOnly): boolean {
  if (entry.transitive && neverRuns(reference)) return true;
  return (typeOnly && entry.allowsTypes) || (entry.allowsLazy && isLazy(reference));
}

/** Whether a chain of a `transitive` entry goes on through an import. */
export function leadsOn(entry: ForbidEntry, reference: Reference): boolean {
  return !isAllowed(entry.entersLazy ? { ...entry, allowsLazy: false } : entry, reference);
}

/**
 * Whether an import of a file on the way is to be reported: as forbidden, or as unknown if that file gets no report of
 * its own for it. `mayLeadOn` says whether a search might find something behind a target.
 */
export function isGoal(
  architecture: Architecture,
  ban: Ban,
  { importer, target }: { importer: PlacedFile; target: Target },
  mayLeadOn: (target: Target) => boolean,
): boolean {
  const { bans } = architecture;
  if (bans.covers(ban, target)) return true;
  if (!isUnknown(target)) return false;
  // A target that may be any of several files is unknown only if it matters which.
  if (target.kind === "unresolved" && target.candidates)
    return target.candidates.some((each) => bans.covers(ban, each) || mayLeadOn(each));
  const reportsIt =
    target.kind === "file" ? (importer.place ?? bans.on(importer).length) : isJudged(architecture, importer);
  return !importer.isChecked || !reportsIt;
}
