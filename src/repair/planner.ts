// Finds the legal ways to get the names of a reported import. Each is judged by the same rules as the import was.
import { isTypeScript } from "../base/file-kinds.js";
import { isUnreadable } from "../disk/disk.js";
import { checkImports, type FileToCheck } from "../check/check-file.js";
import type { Architecture } from "../graph/architecture.js";
import type { PlacedFile } from "../graph/target.js";
import { otherProjectOf } from "../rules/no-private-import/other-projects.js";
import { statementReference, type Reference } from "../syntax/reference.js";
import { hasTypeKeyword, nameTakenBy } from "../syntax/usage.js";
import { isPlain, type FileImports } from "./file-imports.js";
import type { Alternative, Outlets } from "./outlets.js";
import { groupMoves, isTypeStatement, type Move, type Statement } from "./rewrite.js";
import { specifierFor } from "./specifiers.js";

/** One reported statement, and all that its edits are worked out from. */
export interface Reported {
  readonly file: FileToCheck;
  readonly architecture: Architecture;
  readonly imports: FileImports;
  readonly statement: Statement;
  readonly reference: Reference;
}

/** The statements that are to take the place of the reported one, each as the moves of its names. */
export type Plan = readonly (readonly Move[])[];

/** The legal ways to get one name. */
interface Ways {
  /** As it is imported now. */
  readonly stay?: Move;
  /** From a file on the way to its declaration. */
  readonly source?: Move;
  /** From the entry of its module. */
  readonly entry?: Move;
  /** With `import type`. */
  readonly type?: Move;
}

const PREFERENCES: readonly (readonly (keyof Ways)[])[] = [
  ["stay", "source", "entry", "type"],
  ["stay", "entry", "source", "type"],
  ["stay", "type", "source", "entry"],
];

/** The reference that the statement for a group of moves would make. */
export function referenceFor({ statement, reference }: Reported, group: readonly Move[]): Reference {
  const { specifier } = group[0]!;
  const typeKeyword = isTypeStatement(statement, group);
  const names = group.flatMap(({ node, name }) =>
    name === undefined ? [] : { name, typeOnly: typeKeyword || hasTypeKeyword(node) },
  );
  // With the old statement's place, it would be taken to load what that one does.
  return statementReference(specifier, typeKeyword ? [0, 0] : reference.span, {
    names,
    isWhole: names.length < group.length,
    hasTypeKeyword: typeKeyword,
  });
}

/** The plans, best first. `mayLoad` says whether the program would still load with the statement for a group. */
export function plansFor(reported: Reported, outlets: Outlets, mayLoad: (group: readonly Move[]) => boolean): Plan[] {
  const { statement, file } = reported;
  const isLegal = (group: readonly Move[]): boolean =>
    // Only an exception makes a breach legal. One that the baseline happens to hide is still a breach.
    checkImports(file, [referenceFor(reported, group)], reported.imports.code).every(
      ({ status }) => status === "excepted",
    ) && mayLoad(group);
  const usages = reported.imports.usagesIn(statement, reported.reference);
  const isUnused = usages.every((usage) => usage === "unused");
  const ways: Ways[] = [];
  for (const [index, node] of statement.specifiers.entries()) {
    const stay = {
      node,
      usage: usages[index]!,
      specifier: reported.reference.specifier,
      name: nameTakenBy(node),
      toType: false,
    };
    const found = waysFor(reported, outlets, stay, (move) => isLegal([move]) && !(move.toType && isUnused));
    if (Object.values(found).every((move) => move === undefined)) return [];
    ways.push(found);
  }
  return PREFERENCES.map((preference) => {
    const chosen = ways.map((each) => preference.map((way) => each[way]).find(Boolean)!);
    // If some name moves to an `import type`, the other types of the statement move with it.
    const moves = chosen.some(({ toType }) => toType)
      ? chosen.map((move, index) => (move === ways[index]!.stay && ways[index]!.type) || move)
      : chosen;
    return groupMoves(statement, moves);
  }).filter((plan) => plan.every(isLegal));
}

function waysFor(reported: Reported, outlets: Outlets, stay: Move, isLegal: (move: Move) => boolean): Ways {
  const { imports, statement, reference } = reported;
  const legal = (move: Move): Move | undefined => (isLegal(move) ? move : undefined);
  const isUsedAsType = statement.type === "ImportDeclaration" && (stay.usage === "type" || stay.usage === "unused");
  const mayBeType = isPlain(statement) && isUsedAsType && !hasTypeKeyword(statement) && imports.isTypeScript;
  const ways = { stay: legal(stay), type: mayBeType ? legal({ ...stay, toType: true }) : undefined };

  const file = imports.fileOf(reference);
  if (ways.stay || !isPlain(statement) || !file) return ways;
  // A file of another project may be legal under its public name.
  const isForeign = otherProjectOf(reported.architecture, imports.from, file) !== undefined;
  const publicName = isForeign ? specifierFor(reported, file.absolute) : undefined;
  const respelt = publicName === undefined ? undefined : legal({ ...stay, specifier: publicName });
  if (respelt || stay.name === undefined) return { ...ways, source: respelt };
  const firstLegal = (alternatives: readonly Alternative[]): Move | undefined => {
    for (const { file: outlet, name, detour } of alternatives) {
      const specifier = specifierFor(reported, outlet.absolute);
      const move = specifier === undefined ? undefined : { ...stay, specifier, name, detour };
      if (move && isDeclared(reported, move) && isLegal(move)) return move;
    }
    return undefined;
  };
  const keepsImports = reported.architecture.resolver.importerOf(imports.from.absolute).tsconfig?.keepsImports;
  const isErased = imports.isTypeScript && stay.usage === "type" && !keepsImports;
  const typeOnly = isErased || hasTypeKeyword(statement) || hasTypeKeyword(stay.node);
  const { sources, entries } = outlets.alternativesTo({ file, name: stay.name }, imports.from, typeOnly);
  return { ...ways, source: firstLegal(sources), entry: firstLegal(entries) };
}

/** The compiler sees only the declaration file of a script that has one, and without `allowJs` no script that has none. */
function isDeclared(reported: Reported, move: Move): boolean {
  const { architecture, imports, reference } = reported;
  const typedFileOf = (each: Reference): PlacedFile | undefined => {
    const [target] = architecture.targetsFrom(imports.from)(each);
    return target?.kind === "file"
      ? [target.twin?.file ?? target.file].find(({ path }) => isTypeScript(path))
      : undefined;
  };
  const declaration = typedFileOf(referenceFor(reported, [move]));
  if (!declaration) {
    const { tsconfig } = architecture.resolver.importerOf(imports.from.absolute);
    return !isTypeScript(imports.from.path) || !tsconfig || tsconfig.allowJs || !typedFileOf(reference);
  }
  const exports = architecture.sources.exports(declaration.absolute);
  return !isUnreadable(exports) && architecture.exportIndex.find(declaration, exports, move.name!) !== undefined;
}
