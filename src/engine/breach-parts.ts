// Splits the breach of one import into what the baseline records, so that an entry hides no more than was there.
import { EVERY, type Details } from "../config/baseline-format.js";
import { isUnreadable } from "../disk/disk.js";
import type { Architecture } from "../graph/architecture.js";
import { declarersOf } from "../graph/declarers.js";
import { importedTarget, type Dependency } from "../graph/dependencies.js";
import type { ImportingCode } from "../graph/importing-code.js";
import { namesOnPath, namesTaken, pathsTaken } from "../graph/names-taken.js";
import { stepsOf } from "../graph/reexport-walk.js";
import { sourceFileOf, type PlacedFile } from "../graph/target.js";
import type { BreachPart, ImportCheck } from "../rules/rule.js";
import { ANY_MEMBER, type MemberPath } from "../syntax/members.js";
import type { ImportedName } from "../syntax/reference.js";

/** A part before it is looked up in the baseline, with the message that it would have alone. */
export type FoundPart = Omit<BreachPart, "hiddenBy"> & { readonly message?: string };

/** The export of the imported file by which a dependency comes about. */
interface Export {
  readonly file: PlacedFile | undefined;
  readonly name: string;
  readonly members: MemberPath;
}

/** One part for each name that would break the rule alone, and for each file that declares it. */
export function partsOfImport(
  architecture: Architecture,
  dependency: Dependency,
  code: ImportingCode,
  check: ImportCheck,
): FoundPart[] {
  const { to, reference, behind, ban } = dependency;
  if (reference.fileSet) return [{ details: {} }];
  const through = behind && ban?.entry.transitive ? importedTarget(dependency).name : undefined;
  const isAboutNames = check({ ...dependency, names: "none" }, code) === undefined;
  const parts = namesWithExports(architecture, dependency, code).flatMap(([taken, source]): FoundPart[] => {
    const { name, typeOnly } = taken;
    if (typeOnly && !architecture.policy.checkTypeImports) return [];
    const message = check({ ...dependency, names: [taken], typeOnly, hasExactNames: true }, code);
    if (message === undefined) return [];
    const details: Details = { importedName: isAboutNames ? name : undefined, through, typeOnly };
    const declarers = source.file && !through ? declarersOfExport(architecture, source.file, source) : [to.name];
    if (!declarers) return [{ details: { ...details, declaredIn: EVERY }, isUnsure: true, message }];
    return declarers.map((declarer) => ({
      details: { ...details, declaredIn: declarer === to.name ? undefined : declarer },
      message,
    }));
  });
  return parts.length > 0 ? parts : [{ details: { through, typeOnly: dependency.typeOnly } }];
}

/** `EVERY` for a barrel that is taken whole. */
function declarersOfExport(
  architecture: Architecture,
  file: PlacedFile,
  { name, members }: Export,
): string[] | undefined {
  const { sources } = architecture;
  if (name !== ANY_MEMBER) return declarersOf(architecture, file, name, members);
  if (!sources.mayReexport(file.absolute)) return [file.path];
  const exports = sources.exports(file.absolute);
  if (isUnreadable(exports)) return undefined;
  const isBarrel = exports.stars.length > 0 || [...exports.named.values()].some(({ relay }) => relay);
  return [isBarrel ? EVERY : file.path];
}

/** Each name that is taken of the target. Behind another file, the export is the one that the import itself takes. */
function namesWithExports(
  architecture: Architecture,
  dependency: Dependency,
  code: ImportingCode,
): (readonly [ImportedName, Export])[] {
  const { to, reference, behind, typeOnly } = dependency;
  if (!behind)
    return pathsTaken(dependency, code).flatMap((path) =>
      namesOnPath(architecture, to, path).map((taken) => [taken, { ...path, file: sourceFileOf(to) }] as const),
    );
  const [first] = reference.names === "none" ? [] : stepsOf((behind.behind ? behind : dependency).trail);
  const source = { file: first?.file, name: first?.name ?? ANY_MEMBER, members: [] };
  const names = namesTaken(architecture, dependency, code);
  return (names.length > 0 ? names : [{ name: ANY_MEMBER, typeOnly }]).map((taken) => [taken, source]);
}
