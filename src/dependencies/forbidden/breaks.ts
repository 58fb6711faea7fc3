// Whether one dependency breaks one ban.
import type { Ban } from "../../architecture/bans.js";
import type { ForbidItem } from "../../config/policy.js";
import { isErased } from "../../graph/erasure.js";
import { mayExport } from "../../graph/export-lookup.js";
import { sourcePathOf } from "../../graph/target.js";
import { ANY_MEMBER } from "../../syntax/members.js";
import { isLazy, neverRuns, type Reference } from "../../syntax/reference.js";
import type { Dependency, ImportingFile } from "../dependency.js";
import { namesTaken } from "../names-taken.js";

/** What a dependency takes that a ban forbids. `names` is empty where the whole target is forbidden. */
export interface ForbiddenPart {
  readonly names: readonly string[];
  /** Set if it takes them only as part of the whole. */
  readonly isWhole: boolean;
}

/** Whether the item's `allow` frees an import, or it is of no concern to `transitive`. `typeOnly` is for one name of it. */
export function isAllowed(item: ForbidItem, reference: Reference, typeOnly: boolean = reference.typeOnly): boolean {
  if (item.transitive && neverRuns(reference)) return true;
  return (typeOnly && item.allowsTypes) || (item.allowsLazy && isLazy(reference));
}

/** Undefined if the dependency does not break the ban. */
export function forbiddenPartOf(file: ImportingFile, ban: Ban, dependency: Dependency): ForbiddenPart | undefined {
  const { bans, graph } = file.architecture;
  const { from, to, reference, typeOnly, via } = dependency;
  const { item } = ban;
  // The search has judged each import of a chain.
  const isFree = !(item.transitive && via) && isAllowed(item, reference, typeOnly);
  if (isFree || !bans.covers(ban, to)) return undefined;
  const isInOwnProject = to.kind === "file" && from.project && from.project.folder === to.file.project?.folder;
  if (isInOwnProject && item.from?.hasTags) return undefined;
  if (item.transitive && isErased(graph, file, reference)) return undefined;
  if (!item.names) return { names: [], isWhole: false };

  const taken = namesTaken(file, dependency).filter((each) => !isAllowed(item, reference, each.typeOnly));
  const named = item.names.filter((name) => taken.some((each) => each.name === name));
  if (named.length > 0) return { names: named, isWhole: false };
  if (!taken.some(({ name }) => name === ANY_MEMBER)) return undefined;
  const path = sourcePathOf(to);
  const within = item.names.filter((name) => path === undefined || mayExport(graph, path, name));
  return within.length > 0 ? { names: within, isWhole: true } : undefined;
}
