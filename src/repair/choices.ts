// Finds the legal ways to get the names of a reported import. Each is judged by the same rules as the import was.
import { otherProjectOf } from "../architecture/public-files.js";
import { isTypeScript } from "../base/file-kinds.js";
import { checkImports } from "../check/check-file.js";
import { findExports } from "../graph/export-lookup.js";
import { noReverseDependency } from "../rules/no-reverse-dependency.js";
import { statementReference, type Reference } from "../syntax/reference.js";
import { hasTypeKeyword, nameTakenBy, type Usage } from "../syntax/usage.js";
import { alternativesOf, type Alternative } from "./alternatives.js";
import { isPlain, type Reported, type Rewritten } from "./file-imports.js";
import { groupChoices, isTypeStatement, type Choice, type Group } from "./rewrite.js";
import { specifierFor } from "./specifiers.js";

/** The statements that are to take the place of the reported one. */
export type Replacement = readonly Group[];

/** The legal ways to get one name. */
interface LegalChoices {
  /** As it is imported now. */
  readonly stay?: Choice;
  /** From a file on the way to its declaration. */
  readonly direct?: Choice;
  /** From the entry of its module. */
  readonly entry?: Choice;
  /** With `import type`. */
  readonly type?: Choice;
}

const PREFERENCES: readonly (readonly (keyof LegalChoices)[])[] = [
  ["stay", "direct", "entry", "type"],
  ["stay", "entry", "direct", "type"],
  ["stay", "type", "direct", "entry"],
];

/** The reference that the statement for a group would make. */
export function referenceFor({ node: statement, reference }: Rewritten, group: Group): Reference {
  const typeKeyword = isTypeStatement(statement, group);
  const names = group.flatMap(({ node, name }) =>
    name === undefined ? [] : { name, typeOnly: typeKeyword || hasTypeKeyword(node) },
  );
  // What a statement loads is looked up by its span, so an `import type` must not have that of the old statement.
  return statementReference(group[0].specifier, typeKeyword ? [0, 0] : reference.span, {
    names,
    isWhole: names.length < group.length,
    hasTypeKeyword: typeKeyword,
  });
}

export function isUnused(reported: Reported): boolean {
  const { node, imports } = reported;
  return !imports.isPlainlyUsed(node) && node.specifiers.every((name) => imports.usageOf(reported, name) === "unused");
}

/** Best first. `mayLoad` says whether the program would still load with the statement for a group. */
export function replacementsFor(reported: Reported, mayLoad: (group: Group) => boolean): Replacement[] {
  const { node: statement, reference, file, imports } = reported;
  const isLegal = (group: Group): boolean =>
    // Only an exception makes a breach legal. One that the baseline happens to hide is still a breach.
    checkImports(file, [referenceFor(reported, group)], imports.code).every(({ status }) => status === "excepted") &&
    mayLoad(group);
  const all: LegalChoices[] = [];
  for (const node of statement.specifiers) {
    const stay = { node, specifier: reference.specifier, name: nameTakenBy(node), toType: false };
    const choices = legalChoicesFor(
      reported,
      stay,
      (choice) => isLegal([choice]) && !(choice.toType && isUnused(reported)),
    );
    if (!Object.values(choices).some(Boolean)) return [];
    all.push(choices);
  }
  return PREFERENCES.map((preference) => {
    const bestOf = (choices: LegalChoices): Choice[] => preference.flatMap((kind) => choices[kind] ?? []).slice(0, 1);
    // If some name goes to an `import type`, the other types of the statement go with it.
    const makesType = all.flatMap(bestOf).some(({ toType }) => toType);
    return groupChoices(
      statement,
      all.flatMap((choices) => (makesType && choices.stay && choices.type) || bestOf(choices)),
    );
  }).filter((groups) => groups.every(isLegal));
}

function legalChoicesFor(reported: Reported, stay: Choice, isLegal: (choice: Choice) => boolean): LegalChoices {
  const { architecture, imports, node: statement, reference } = reported;
  const legal = (choice: Choice): Choice | undefined => (isLegal(choice) ? choice : undefined);
  // How a name is used takes a walk over the file, so that is asked last.
  const usage = (): Usage => imports.usageOf(reported, stay.node);
  const mayBeType =
    statement.type === "ImportDeclaration" && isPlain(statement) && !hasTypeKeyword(statement) && imports.isTypeScript;
  const asType = mayBeType ? legal({ ...stay, toType: true }) : undefined;
  const choices = { stay: legal(stay), type: asType && ["type", "unused"].includes(usage()) ? asType : undefined };

  const path = imports.pathOf(reference);
  if (choices.stay || !isPlain(statement) || path === undefined) return choices;
  // A file of another project may be legal under its public name.
  const isForeign = otherProjectOf(architecture, imports.from, architecture.file(path)) !== undefined;
  const publicName = isForeign ? specifierFor(reported, path) : undefined;
  const respelt = publicName === undefined ? undefined : legal({ ...stay, specifier: publicName });
  if (respelt || stay.name === undefined) return { ...choices, direct: respelt };

  if (!isForeign && hasNoLegalAlternative(reported, path)) return choices;

  const keepsImports = architecture.resolver.importerOf(imports.absolute).tsconfig?.keepsImports;
  const isErased = (): boolean =>
    hasTypeKeyword(statement) ||
    hasTypeKeyword(stay.node) ||
    (imports.isTypeScript && !keepsImports && usage() === "type");
  const firstLegal = (alternatives: readonly Alternative[]): Choice | undefined => {
    for (const alternative of alternatives) {
      const specifier = specifierFor(reported, alternative.path);
      const choice = specifier === undefined ? undefined : { ...stay, specifier, name: alternative.name };
      if (!choice || !isDeclared(reported, choice) || !isLegal(choice)) continue;
      const changedBarrels = alternative.isType || isErased() ? [] : alternative.changedBarrels();
      if (changedBarrels) return { ...choice, changedBarrels };
    }
    return undefined;
  };
  const { direct, entries } = alternativesOf(architecture).to({ path, name: stay.name }, imports.from);
  return { ...choices, direct: firstLegal(direct()), entry: firstLegal(entries()) };
}

/** The usual case of an import of a higher layer: every file that has the same names is in that layer too. */
function hasNoLegalAlternative({ architecture, imports: { from }, breach }: Reported, path: string): boolean {
  if (breach.rule !== noReverseDependency || breach.dependency?.via) return false;
  const hasException = architecture.policy.exceptions.some((each) => each.from.covers(from));
  return !hasException && !alternativesOf(architecture).mayLeaveLayer(path);
}

/** The compiler sees only the declaration file of a script that has one, and without `allowJs` no script that has none. */
function isDeclared(reported: Reported, choice: Choice & { name: string }): boolean {
  const { architecture, imports, reference } = reported;
  const typedFileOf = (each: Reference): string | undefined => {
    const [target] = architecture.targetsFrom(imports.absolute)(each);
    return target?.kind === "file" ? [(target.twin ?? target).file.absolute].find(isTypeScript) : undefined;
  };
  const declaration = typedFileOf(referenceFor(reported, [choice]));
  if (declaration !== undefined) return findExports(architecture.graph, declaration, choice.name).length > 0;
  const { tsconfig } = architecture.resolver.importerOf(imports.absolute);
  return !isTypeScript(imports.absolute) || !tsconfig || tsconfig.allowJs || !typedFileOf(reference);
}
