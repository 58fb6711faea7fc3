// Says which of the proposed layers may use the database.
import { isNonEmpty, lowest } from "../../base/lists.js";
import { groupBy } from "../../base/maps.js";
import { childOf, relativePath } from "../../base/paths.js";
import { literalPattern, oneOrMany, withBraces } from "../pattern-text.js";
import type { RuleSet } from "../plan.js";
import type { SurveyedFile } from "../survey.js";
import type { Tree } from "../tree.js";
import { projectOf } from "./workspace.js";

/** Gives `database: true` to the layers that use a driver today, unless a stack has decided for their files. */
export function withDatabase(tree: Tree, ruleSets: readonly RuleSet[], files: readonly SurveyedFile[]): RuleSet[] {
  const decided = new Set(
    ruleSets.flatMap((ruleSet) => (ruleSet.decidesDatabase ? filesIn(tree, ruleSet, files) : [])),
  );
  const users = new Set(files.filter((file) => file.usesDriver && !decided.has(file)));
  if (users.size === 0) return [...ruleSets];
  const unserved = new Set(users);
  const marked = ruleSets.map((ruleSet): RuleSet => {
    // A file may use the database if any rule set allows it, so marking a layer with such files would undo that
    // decision.
    const layers = [...filesByLayer(tree, ruleSet, files)].filter(([, own]) => !own.some((file) => decided.has(file)));
    const withUsers = layers.filter(([, own]) => own.some((file) => users.has(file)));
    for (const [, own] of withUsers) for (const file of own) unserved.delete(file);
    const querying = withUsers.length > 0 && !ruleSet.config.checkPackages ? layerThatQueries(layers) : [];
    return withDatabaseIn(ruleSet, new Set([...withUsers.map(([name]) => name), ...querying]));
  });
  const projects = decided.size > 0 ? [...unserved].flatMap(({ path }) => projectOf(tree, path)?.folder ?? []) : [];
  if (projects.length === 0) return marked;
  const patterns = withBraces(projects.map((folder) => literalPattern(relativePath(tree.root, folder))));
  const layers = [{ name: "database", files: oneOrMany(patterns), database: true }];
  return [
    ...marked,
    {
      config: { name: "database", scope: [], layers },
      why: "Some other projects use a database driver too, so a rule set of its own allows that.",
    },
  ];
}

/**
 * Rule sets share no settings. So each copies `database` and `exceptions` from a rule set that decides on the database
 * for some of its files.
 */
export function withDatabaseSettings(
  tree: Tree,
  ruleSets: readonly RuleSet[],
  files: readonly SurveyedFile[],
): RuleSet[] {
  const deciding = ruleSets
    .filter(({ decidesDatabase }) => decidesDatabase)
    .map((ruleSet) => ({ ...ruleSet.config, own: filesIn(tree, ruleSet, files) }));
  return ruleSets.map((ruleSet) => {
    const others = ruleSet.decidesDatabase ? [] : deciding.filter(({ own }) => filesIn(tree, ruleSet, own).length > 0);
    const exceptions = others.flatMap((other) => other.exceptions ?? []);
    const database = others.find((other) => other.database)?.database;
    return {
      ...ruleSet,
      config: { ...ruleSet.config, ...(database && { database }), ...(exceptions.length > 0 && { exceptions }) },
    };
  });
}

function filesByLayer(tree: Tree, { config }: RuleSet, files: readonly SurveyedFile[]): Map<string, SurveyedFile[]> {
  const { file } = tree.architectureOf(config);
  const byLayer = groupBy(files, ({ path }) => file(childOf(tree.root, path)).place?.layer.name ?? "");
  byLayer.delete("");
  return byLayer;
}

function filesIn(tree: Tree, ruleSet: RuleSet, files: readonly SurveyedFile[]): SurveyedFile[] {
  return [...filesByLayer(tree, ruleSet, files).values()].flat();
}

/** Where one file makes the connection, the queries are taken to be in the layer with the most files that import it. */
function layerThatQueries(layers: readonly (readonly [name: string, files: SurveyedFile[]])[]): string[] {
  const counted = layers
    .map(([name, files]) => ({ name, amount: files.filter((file) => file.usesConnection()).length }))
    .filter(({ amount }) => amount > 0);
  return isNonEmpty(counted) ? [lowest(counted, ({ amount }) => -amount).name] : [];
}

function withDatabaseIn(ruleSet: RuleSet, names: ReadonlySet<string>): RuleSet {
  const { config, notes = new Map<string, string[]>() } = ruleSet;
  const layers = config.layers.map((layer) => (names.has(layer.name) ? { ...layer, database: true } : layer));
  const more = [...names].map(
    (name) => [name, [...(notes.get(name) ?? []), "database: it uses a database driver"]] as const,
  );
  return { ...ruleSet, config: { ...config, layers }, notes: new Map([...notes, ...more]) };
}
