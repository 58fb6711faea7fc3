// For an entry with `names`: which of them an import takes.
import type { Architecture } from "../../graph/architecture.js";
import type { Dependency } from "../../graph/dependencies.js";
import type { ImportingCode } from "../../graph/importing-code.js";
import { sourceFileOf, type Target } from "../../graph/target.js";
import { WHOLE_EXPORT } from "../../syntax/exports.js";
import { ANY_MEMBER } from "../../syntax/members.js";
import type { ImportedName } from "../../syntax/reference.js";

/** What a dependency takes of its target. A namespace or a default import adds the members that are read of it. */
export function namesTaken({ names, typeOnly, behind, reference }: Dependency, code: ImportingCode): ImportedName[] {
  if (names === "none") return [];
  const object = names === "all" ? { typeOnly } : names.find(({ name }) => name === "default");
  // What a file on the way re-exports whole, it passes on.
  const members = !object ? [] : behind ? [ANY_MEMBER] : code.membersRead(reference);
  return [
    ...(names === "all" ? [] : names.map((each) => ({ name: each.name, typeOnly: typeOnly || each.typeOnly }))),
    ...members.map((name) => ({ name, typeOnly: typeOnly || object!.typeOnly })),
  ];
}

/** False if the target is a file of the project that is known not to have the export. */
export function mayExport({ exportIndex }: Architecture, target: Target, name: string): boolean {
  const file = sourceFileOf(target);
  if (!file) return true;
  const known = exportIndex.namesOf(file);
  // An object that is exported as a whole may have a member of any name.
  const isOpen = known.length === 0 || known.includes("default") || known.includes(WHOLE_EXPORT);
  return isOpen || known.includes(name) || exportIndex.opaqueStarsOf(file).length > 0;
}
