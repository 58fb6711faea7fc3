// Which exports an import takes, where that is more exact than its statement says: `ns.a` takes "a" alone.
import type { Architecture } from "../architecture/architecture.js";
import { isUnreadable } from "../disk/disk.js";
import { sourcePathOf, type Target } from "../graph/target.js";
import { ANY_MEMBER, PASSED_ON, type MemberPath } from "../syntax/members.js";
import type { ImportedName, Reference } from "../syntax/reference.js";
import type { Dependency, ImportingFile } from "./dependency.js";

/** A name that is taken, and the members that are read of it. */
interface TakenName extends ImportedName {
  readonly members: MemberPath;
}

/** For a direct dependency. A name is `ANY_MEMBER` where the whole target is passed on. */
export function memberPathsTaken(file: ImportingFile, { names, typeOnly, reference }: Dependency): TakenName[] {
  if (names === "none") return [];
  if (names === "all") {
    const paths = file.architecture.sources.membersReadIn(file, reference);
    return paths.map(([name = ANY_MEMBER, ...members]) => ({ name, members, typeOnly }));
  }
  return names.flatMap(({ name, typeOnly: isType }) =>
    membersReadOf(file, reference, name).map((members) => ({ name, members, typeOnly: typeOnly || isType })),
  );
}

/** What a file reads of one name that an import takes. */
export function membersReadOf(file: ImportingFile, reference: Reference, name: string): readonly MemberPath[] {
  const paths = file.architecture.sources.membersReadIn(file, reference).filter(([first]) => first === name);
  return paths.length > 0 ? paths.map((path) => path.slice(1)) : PASSED_ON;
}

/** The names that a dependency takes of its target, each once. They may include `ANY_MEMBER`. */
export function namesTaken(file: ImportingFile, dependency: Dependency): ImportedName[] {
  const { names, hasExactNames, typeOnly, via, to } = dependency;
  if (names === "none") return [];
  if (names === "all" && via) return [{ name: ANY_MEMBER, typeOnly }];
  // Only an object has members that stand for exports.
  if (names !== "all" && (via || hasExactNames || names.every(({ name }) => name !== "default")))
    return names.map((each) => ({ name: each.name, typeOnly: typeOnly || each.typeOnly }));
  const all = memberPathsTaken(file, dependency).flatMap((path) => namesInMemberPath(file.architecture, to, path));
  return [...new Map(all.map((each) => [`${each.typeOnly} ${each.name}`, each])).values()];
}

/**
 * The names that a member path takes. `import fs from "fs"` with `fs.readFile` takes "default" and "readFile", since
 * the default export of a package or of CommonJS may be the whole module. There, passing `fs` on takes every name.
 */
export function namesInMemberPath(architecture: Architecture, target: Target, path: TakenName): ImportedName[] {
  const { name, members, typeOnly } = path;
  const [member] = name === "default" ? members : [];
  const counts = member !== undefined && (member !== ANY_MEMBER || !hasOwnDefault(architecture, target));
  return (counts ? [name, member] : [name]).map((each) => ({ name: each, typeOnly }));
}

function hasOwnDefault({ sources }: Architecture, target: Target): boolean {
  const path = sourcePathOf(target);
  const exports = path === undefined ? undefined : sources.exports(path);
  if (!exports || isUnreadable(exports) || !exports.isEsModule) return false;
  const reexport = exports.named.get("default")?.reexport;
  return !reexport || reexport.name !== undefined;
}
