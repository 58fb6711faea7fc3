import type { Architecture } from "../../graph/architecture.js";
import type { Ban } from "../../graph/bans.js";
import type { Dependency } from "../../graph/dependencies.js";
import type { ImportingCode } from "../../graph/importing-code.js";
import { ANY_MEMBER } from "../../syntax/members.js";
import { isAllowed } from "./links.js";
import { mayExport, namesTaken } from "./names.js";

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
  const { from, to, reference, typeOnly } = dependency;
  const { entry } = ban;
  if (!architecture.bans.covers(ban, to) || isAllowed(entry, reference, typeOnly)) return undefined;
  const isInOwnProject = to.kind === "file" && from.project && from.project.folder === to.file.project?.folder;
  if (isInOwnProject && entry.from?.hasTags) return undefined;
  if (entry.transitive && architecture.loads.isErased(from, reference, code.readUses)) return undefined;
  if (!entry.names) return { names: [], isWhole: false };

  const taken = namesTaken(dependency, code).filter((each) => !isAllowed(entry, reference, each.typeOnly));
  const named = entry.names.filter((name) => taken.some((each) => each.name === name));
  if (named.length > 0) return { names: named, isWhole: false };
  const isPassedOn = taken.some(({ name }) => name === ANY_MEMBER);
  const within = isPassedOn ? entry.names.filter((name) => mayExport(architecture, to, name)) : [];
  return within.length > 0 ? { names: within, isWhole: true } : undefined;
}
