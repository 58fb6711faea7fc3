// Splits the breach of one import into what the baseline records, so that an entry hides no more than was there.
import { WHOLE_TARGET, type Details } from "../config/baseline-format.js";
import type { Architecture } from "../graph/architecture.js";
import { declarersOf } from "../graph/declarers.js";
import { importedTarget, type Dependency } from "../graph/dependencies.js";
import type { ImportingCode } from "../graph/importing-code.js";
import { membersReadOf, namesOnPath, namesTaken, pathsTaken } from "../graph/names-taken.js";
import { stepsOf } from "../graph/reexport-walk.js";
import { sourceFileOf, type PlacedFile } from "../graph/target.js";
import type { BreachPart, ImportCheck } from "../rules/rule.js";
import { ANY_MEMBER, type MemberPath } from "../syntax/members.js";
import type { ImportedName } from "../syntax/reference.js";

/** A part before it is looked up in the baseline, with the message that it would have alone. */
export type FoundPart = Omit<BreachPart, "hiddenBy"> & { readonly message?: string };

/** A name that is taken of the target, and the export of the imported file that leads to it. */
interface Use {
  readonly taken: ImportedName;
  readonly file: PlacedFile | undefined;
  readonly exported: string;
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
  // If it passes without its names, only some names of the target are forbidden.
  const isAboutNames = check({ ...dependency, names: "none" }, code) === undefined;
  const uses = behind
    ? usesBehind(architecture, dependency, code)
    : directUses(architecture, dependency, code, isAboutNames);
  const parts = uses.flatMap(({ taken, file, exported }): FoundPart[] => {
    const { name, typeOnly } = taken;
    if (typeOnly && !architecture.policy.checkTypeImports) return [];
    const message = check({ ...dependency, names: [taken], typeOnly, hasExactNames: true }, code);
    if (message === undefined) return [];
    const details: Details = { importedName: isAboutNames ? name : undefined, through, typeOnly };
    const readMembers = (): readonly MemberPath[] => membersReadOf(exported, reference, code);
    const declarers = file && !through ? declarersOf(architecture, file, exported, readMembers) : [to.name];
    if (!declarers) return [{ details: { ...details, declaredIn: WHOLE_TARGET }, isUnsure: true, message }];
    return declarers.map((declarer) => ({
      details: { ...details, declaredIn: declarer === to.name ? undefined : declarer },
      message,
    }));
  });
  return parts.length > 0 ? parts : [{ details: { through, typeOnly: dependency.typeOnly } }];
}

function directUses(
  architecture: Architecture,
  dependency: Dependency,
  code: ImportingCode,
  isAboutNames: boolean,
): Use[] {
  const { to, names } = dependency;
  const file = sourceFileOf(to);
  // The members that the code reads take a parse of the whole file.
  if (typeof names !== "string" && !isAboutNames)
    return namesTaken(architecture, { ...dependency, hasExactNames: true }, code).map((taken) => ({
      taken,
      file,
      exported: taken.name,
    }));
  return pathsTaken(dependency, code).flatMap((path) =>
    namesOnPath(architecture, to, path).map((taken) => ({ taken, file, exported: path.name })),
  );
}

function usesBehind(architecture: Architecture, dependency: Dependency, code: ImportingCode): Use[] {
  const { reference, behind, typeOnly } = dependency;
  const [first] = reference.names === "none" ? [] : stepsOf((behind?.behind ? behind : dependency).trail);
  const names = namesTaken(architecture, dependency, code);
  const all = names.length > 0 ? names : [{ name: ANY_MEMBER, typeOnly }];
  return all.map((taken) => ({ taken, file: first?.file, exported: first?.name ?? ANY_MEMBER }));
}
