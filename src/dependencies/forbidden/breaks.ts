// Whether one dependency breaks one ban.
import type { Ban } from "../../architecture/bans.js";
import type { NameFilter } from "../../config/name-filter.js";
import type { ForbidItem } from "../../config/policy.js";
import type { ImportGraph } from "../../graph/import-graph.js";
import { isErased } from "../../graph/erasure.js";
import { exportedNames, mayExport } from "../../graph/export-lookup.js";
import { sourcePathOf } from "../../graph/target.js";
import { ANY_MEMBER } from "../../syntax/members.js";
import { isLazy, neverRuns, type Reference } from "../../syntax/reference.js";
import type { Dependency, ImportingFile } from "../dependency.js";
import { namesTaken } from "../names-taken.js";

/** What a dependency takes that a ban forbids. `names` is empty where the whole target is forbidden. */
export interface ForbiddenPart {
  readonly names: readonly string[];
  /** Set if it does not name them, but takes the whole target, as `export *` does. */
  readonly isWhole: boolean;
}

/**
 * Whether an item lets an import pass: by `allow`, or under `transitive` because it never runs. Pass `typeOnly` to ask
 * about one name of the import.
 */
export function isAllowed(item: ForbidItem, reference: Reference, typeOnly: boolean = reference.typeOnly): boolean {
  if (item.transitive && neverRuns(reference)) return true;
  return (typeOnly && item.allowsTypes) || (item.allowsLazy && isLazy(reference));
}

/** Undefined if the dependency does not break the ban. */
export function forbiddenPartOf(file: ImportingFile, ban: Ban, dependency: Dependency): ForbiddenPart | undefined {
  const { bans, graph } = file.architecture;
  const { from, to, reference, typeOnly, via } = dependency;
  const { item } = ban;
  // The search for a transitive item has applied `allow` to each import of the chain already.
  const isFree = !(item.transitive && via) && isAllowed(item, reference, typeOnly);
  if (isFree || !bans.covers(ban, to)) return undefined;
  const isInOwnProject = to.kind === "file" && from.project && from.project.folder === to.file.project?.folder;
  if (isInOwnProject && item.from?.hasTags) return undefined;
  if (item.isAboutLoading && isErased(graph, file, reference)) return undefined;
  const { names } = item;
  if (!names) return { names: [], isWhole: false };

  const taken = namesTaken(file, dependency).filter((each) => !isAllowed(item, reference, each.typeOnly));
  const named = new Set(taken.map(({ name }) => name).filter((name) => name !== ANY_MEMBER && names.find(name)));
  if (named.size > 0) return { names: [...named], isWhole: false };
  const within = taken.some(({ name }) => name === ANY_MEMBER) ? namesWithin(graph, sourcePathOf(to), names) : [];
  return within.length > 0 ? { names: within, isWhole: true } : undefined;
}

/** The forbidden names that a target may export. If its exports are unknown, it gives patterns such as "use*" too. */
function namesWithin(graph: ImportGraph, path: string | undefined, names: NameFilter): string[] {
  if (path === undefined) return names.listed;
  const isPattern = (name: string): boolean => /[*:]/.test(name);
  const plain = names.listed.filter((name) => !isPattern(name) && names.find(name) && mayExport(graph, path, name));
  if (!names.listed.some(isPattern)) return plain;
  const found = exportedNames(graph, path).filter((name) => names.find(name));
  if (found.length + plain.length > 0) return [...new Set([...plain, ...found])];
  // No real export is named "*". So if `mayExport` cannot rule that out, the file's exports are unknown.
  return mayExport(graph, path, "*") ? names.listed.filter(isPattern) : [];
}
