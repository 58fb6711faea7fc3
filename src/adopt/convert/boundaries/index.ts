// eslint-plugin-boundaries, from its first syntax to that of version 7.
import { objectIn, strings, type Json } from "../../../base/json-values.js";
import { relativePath } from "../../../base/paths.js";
import type { Tree } from "../../tree.js";
import { EVERY_FILE, fileSet, intersect, subtract, unite, type FileSet } from "../sets/file-set.js";
import { allBelow, readGlob } from "../sets/globs.js";
import { EVERY_BUILT_IN, EVERY_PACKAGE } from "../sets/packages.js";
import { patternsOf, patternsOfOthers } from "../sets/patterns.js";
import { exemption, itemsOf, NotConvertible, Translation, type EslintRuleSet } from "../translation.js";
import type { PlacedUsage, RuleUse } from "../usages.js";
import { noteOptions, noteSettings } from "./differences.js";
import { descriptorsIn, Element, elementsIn, rowsOf, type Row } from "./elements.js";
import { readPolicies, type PolicyRule } from "./policies.js";
import type { Table } from "./selectors.js";
import { LayerTable } from "./table.js";
import { verdictsOn, type Reach } from "./verdicts.js";

const POLICY_RULES: Readonly<Record<string, PolicyRule>> = {
  "boundaries/dependencies": "dependencies",
  "boundaries/element-types": "dependencies",
  "boundaries/entry-point": "entry-point",
  "boundaries/external": "external",
};
const RULES_ON_FILES = ["no-reverse-dependency", "format-isolation", "no-private-import"];

/** What the settings make of a project's files. */
interface Project extends Table {
  readonly rows: readonly Row[];
  /** The rows, and one for each category, with its files that are in no element. */
  readonly known: readonly Row[];
  /** The same, without a category whose files are not judged. */
  readonly importers: readonly Row[];
  /** By `include` and `ignore`. */
  readonly seen: FileSet;
  readonly unknown: Row;
  /** The names that count as packages, though they are the workspace's own. */
  readonly external: readonly string[];
}

export function translateBoundaries(tree: Tree, usage: PlacedUsage): EslintRuleSet {
  const settings = Object.fromEntries(
    Object.entries(usage.settings).map(([key, value]) => [key.replace("boundaries/", ""), value]),
  );
  // A rule with policies does nothing without options.
  const uses = usage.uses.filter(({ id, options }) => options.length > 0 || !POLICY_RULES[id]);
  try {
    if (settings["elements-single-match"] === false || settings["elements-single-type"] === false)
      throw new NotConvertible(
        "an element may have several types, and a file has one layer. Write a call for each axis",
      );
    const project = projectOf(tree, usage, settings);
    const table = new LayerTable(project.rows);
    const rules = uses.map((use) => {
      const rule = new Translation(use.id);
      rule.attempt(() => [translateRule(use, rule, project, table)]);
      if (use.id !== "boundaries/no-unknown-files")
        noteSettings(rule, settings, tree.project.resolver.manifests.above(usage.cwd));
      return rule;
    });
    const exceptions = [
      ...exemption(
        project.seen.flatMap((part) => patternsOfOthers(part, { onlyFiles: true })),
        "The old rules ignored it.",
      ),
      ...exemption(project.external, "It counts as a package.", RULES_ON_FILES),
    ];
    const { items, checks } = table;
    const needsLayer = fileSet(
      [allBelow(project.base)],
      project.categories.flatMap((each) => each.files()),
    );
    const scope = checks.some(({ name }) => name === "no-unassigned-file")
      ? needsLayer.flatMap(patternsOf).filter((each) => !each.includes("glob:"))
      : [];
    return {
      rules,
      items,
      checks,
      judged: project.seen,
      config: { layers: checks.length > 0 ? table.layers() : [], scope, exceptions },
    };
  } catch (error) {
    if (!(error instanceof NotConvertible)) throw error;
    return { rules: uses.map(({ id }) => new Translation(id, error.message)) };
  }
}

function projectOf({ project: { disk } }: Tree, usage: PlacedUsage, settings: Json): Project {
  const base = relativePath(usage.root, usage.base);
  const folders = [...disk.list(usage.base).children.keys()];
  const rows = rowsOf(elementsIn(usage.settings).map((each) => new Element(each, base, folders)));
  const categories = descriptorsIn(settings.files).map(
    (each) => new Element({ ...each, mode: "full", isAnchored: true }, base, folders),
  );
  const inElements = unite(...rows.map(({ files }) => files));
  const outside = (elements: readonly Element[], files: FileSet): Row => ({
    name: undefined,
    elements,
    files: subtract(files, inElements),
    nested: [],
  });
  const filesOf = (elements: readonly Element[]): FileSet => fileSet(elements.flatMap((each) => each.files()));
  const inCategories = categories.map((each) => outside([each], filesOf([each])));
  const known = [...rows, ...inCategories.filter(({ files }) => files.length > 0)];
  const unknown = outside([], subtract(EVERY_FILE, filesOf(categories)));
  const filesIn = (globs: unknown): FileSet => fileSet(strings(globs).flatMap((glob) => readGlob(glob, base)));
  const seen = subtract(
    settings.include === undefined ? EVERY_FILE : filesIn(settings.include),
    filesIn(settings.ignore),
  );
  const importers = known.filter(
    (row) => row.name !== undefined || intersect(row.files, intersect(seen, usage.files)).length > 0,
  );
  const external = strings(objectIn(settings["flag-as-external"]).customSourcePatterns).map((glob) =>
    glob.replace(/\*+/g, "*"),
  );
  return { base, categories, rows, known, importers, unknown, seen, external };
}

function translateRule(
  { id, warn, options: [given] }: RuleUse,
  rule: Translation,
  project: Project,
  table: LayerTable,
): void {
  const [kind, options] = [POLICY_RULES[id], objectIn(given)];
  if (kind) {
    const [policies, reach] = [readPolicies(kind, options), reachOf(kind, options, project)];
    noteOptions(rule, options, policies);
    const verdicts = project.importers.map((source) => ({
      source,
      onValues: verdictsOn(policies, "value", source, reach, project),
      onTypes: verdictsOn(policies, "type", source, reach, project),
    }));
    table.add(verdicts, { rule, warn });
  } else if (id === "boundaries/no-unknown-files") {
    table.checks.push({ name: "no-unassigned-file", warn, rule });
    rule.differs("scope", "looser", "the configs of tools and declaration files need no layer");
  } else if (/^boundaries\/no-unknown(?:-dependencies)?$/.test(id)) {
    const settings = { warn: warn || undefined, reason: "It belongs to no element.", rules: [rule] };
    table.items.push(
      ...itemsOf(subtract(EVERY_FILE, project.unknown.files), { files: project.unknown.files, packages: [] }, settings),
    );
    rule.expectKeys(options);
  } else {
    const advice =
      id === "boundaries/no-private" ? "Give the layer an `entry`, or keep the old rule" : "Keep the old rule";
    throw new NotConvertible(`it has no counterpart. ${advice}`);
  }
}

function reachOf(
  kind: PolicyRule,
  { checkAllOrigins, checkUnknownLocals }: Json,
  { rows, known, unknown, external }: Project,
): Reach {
  const packages = [EVERY_PACKAGE, EVERY_BUILT_IN, ...external];
  if (kind === "external") return { rows: [], packages };
  if (kind === "entry-point") return { rows, packages: [] };
  return { rows: checkUnknownLocals ? [...known, unknown] : known, packages: checkAllOrigins ? packages : [] };
}
