// Splits an import's breach into parts for the baseline, so that a record for `import { a }` does not hide a later
// `import { a, b }` whose `b` comes from another file.
import type { Architecture } from "../architecture/architecture.js";
import { childOf, isAbsolute, parentOf, relativePath, resolvePath } from "../base/paths.js";
import { WHOLE_TARGET, type Details } from "../config/baseline-format.js";
import { importedTarget, type Dependency, type ImportingFile } from "../dependencies/dependency.js";
import { membersReadOf, namesInMemberPath, namesTaken, memberPathsTaken } from "../dependencies/names-taken.js";
import { declarersOf } from "../graph/declarers.js";
import { sourcePathOf } from "../graph/target.js";
import { isRelative } from "../resolve/specifier.js";
import type { BreachPart, Message } from "../rules/rule.js";
import { ANY_MEMBER } from "../syntax/members.js";
import type { ImportedName } from "../syntax/reference.js";

/** A part before it is looked up in the baseline, with the message that it would have alone. */
export type FoundPart = Omit<BreachPart, "hiddenBy"> & { readonly message?: Message };

/** A name that is taken from the target, and the export of the directly imported file that leads to it. */
interface Use {
  readonly taken: ImportedName;
  readonly exported: string;
}

/** A template or glob is one target, such as "src/*", whatever it matches. */
export function recordedTargetOf({ root }: Architecture, { from, to, reference }: Dependency): string {
  const { fileSet, specifier } = reference;
  if (!fileSet) return to.name;
  const pattern = fileSet.kind === "context" ? childOf(specifier, "**") : specifier;
  return isRelative(pattern) ? relativePath(root, resolvePath(parentOf(from.absolute), pattern)) : pattern;
}

/** One part for each name that would break the rule alone, and for each file that declares it. */
export function partsOfImport(
  file: ImportingFile,
  dependency: Dependency,
  check: (dependency: Dependency) => Message | undefined,
): FoundPart[] {
  const { graph, policy, root } = file.architecture;
  const { to, reference, via } = dependency;
  if (reference.fileSet) return [{ details: {} }];
  const imported = importedTarget(dependency);
  const through = typeof via?.search === "object" && via.search.item.transitive ? imported.name : undefined;
  const followsNames = !through && (!via || (reference.names !== "none" && via.chain().length > 0));
  const path = followsNames ? sourcePathOf(imported) : undefined;
  // If it passes without its names, only some names of the target are forbidden.
  const isAboutNames = !check({ ...dependency, names: "none" });
  const uses = via ? usesBehind(file, dependency) : directUses(file, dependency, isAboutNames);
  const parts = uses.flatMap(({ taken, exported }): FoundPart[] => {
    const { name, typeOnly } = taken;
    if (typeOnly && !policy.checkTypeImports) return [];
    const message = check({ ...dependency, names: [taken], typeOnly, hasExactNames: true });
    if (!message) return [];
    const details: Details = { importedName: isAboutNames ? name : undefined, through, typeOnly };
    const declarers = path
      ? declarersOf(graph, path, exported, () => membersReadOf(file, reference, exported))
      : [to.name];
    if (!declarers) return [{ details: { ...details, declaredIn: WHOLE_TARGET }, isUnsure: true, message }];
    return declarers
      .map((each) => (each === ANY_MEMBER ? WHOLE_TARGET : isAbsolute(each) ? relativePath(root, each) : each))
      .map((declarer) => ({
        details: { ...details, declaredIn: declarer === to.name ? undefined : declarer },
        message,
      }));
  });
  return parts.length > 0 ? parts : [{ details: { through, typeOnly: dependency.typeOnly } }];
}

function directUses(file: ImportingFile, dependency: Dependency, isAboutNames: boolean): Use[] {
  // Finding the members that the code reads takes a full parse, so it is avoided where the names are enough.
  if (typeof dependency.names !== "string" && !isAboutNames)
    return namesTaken(file, { ...dependency, hasExactNames: true }).map((taken) => ({ taken, exported: taken.name }));
  return memberPathsTaken(file, dependency).flatMap((path) =>
    namesInMemberPath(file.architecture, dependency.to, path).map((taken) => ({ taken, exported: path.name })),
  );
}

function usesBehind(file: ImportingFile, dependency: Dependency): Use[] {
  const { via, typeOnly } = dependency;
  const exported = (via?.behind.via ?? via)?.name ?? ANY_MEMBER;
  const names = namesTaken(file, dependency);
  return (names.length > 0 ? names : [{ name: ANY_MEMBER, typeOnly }]).map((taken) => ({ taken, exported }));
}
