import type { Architecture } from "../../graph/architecture.js";
import type { Ban } from "../../graph/bans.js";
import type { Dependency } from "../../graph/dependencies.js";
import type { ImportingCode } from "../../graph/importing-code.js";
import { namesTaken } from "../../graph/names-taken.js";
import { sourceFileOf } from "../../graph/target.js";
import { ANY_MEMBER } from "../../syntax/members.js";
import { isAllowed } from "./links.js";

/** What a dependency takes that a ban forbids. `names` is empty where the whole target is forbidden. */
export interface Taking {
  readonly names: readonly string[];
  /** Set if it takes them only as part of the whole. */
  readonly isWhole: boolean;
}

/** Undefined if the dependency does not break the ban. */
export function forbiddenPartOf(
  architecture: Architecture,
  ban: Ban,
  dependency: Dependency,
  code: ImportingCode,
): Taking | undefined {
  const { from, to, reference, typeOnly, behind } = dependency;
  const { entry } = ban;
  // The search has judged each link of a chain.
  const isFree = !(entry.transitive && behind) && isAllowed(entry, reference, typeOnly);
  if (isFree || !architecture.bans.covers(ban, to)) return undefined;
  const isInOwnProject = to.kind === "file" && from.project && from.project.folder === to.file.project?.folder;
  if (isInOwnProject && entry.from?.hasTags) return undefined;
  if (entry.transitive && architecture.loads.isErased(from, reference, code.readUses)) return undefined;
  if (!entry.names) return { names: [], isWhole: false };

  const taken = namesTaken(architecture, dependency, code).filter(
    (each) => !isAllowed(entry, reference, each.typeOnly),
  );
  const named = entry.names.filter((name) => taken.some((each) => each.name === name));
  if (named.length > 0) return { names: named, isWhole: false };
  const isPassedOn = taken.some(({ name }) => name === ANY_MEMBER);
  const file = sourceFileOf(to);
  const within = isPassedOn
    ? entry.names.filter((name) => !file || architecture.exportIndex.mayExport(file, name))
    : [];
  return within.length > 0 ? { names: within, isWhole: true } : undefined;
}
