// eslint-plugin-boundaries, from its first syntax to that of version 7.
import { objectIn, type Json } from "../../../base/json-values.js";
import type { Tree } from "../../tree.js";
import { EVERY_FILE, fileSet, subtract } from "../sets/file-set.js";
import { allBelow } from "../sets/globs.js";
import { EVERY_BUILT_IN, EVERY_PACKAGE } from "../sets/packages.js";
import { patternsOf, patternsOfOthers } from "../sets/patterns.js";
import { itemsOf } from "../refusal.js";
import { exceptionTo, NotConvertible, Translation, type TranslatedEslintRules } from "../translation.js";
import type { PlacedUsage, RuleUse } from "../usages.js";
import { noteOptions, noteSettings } from "./differences.js";
import { readPolicies, type PolicyRule } from "./policies.js";
import { layoutOf, type Layout } from "./layout.js";
import { LayerTable } from "./table.js";
import { refusalsFor, type Reach } from "./refusals.js";

const POLICY_RULES: Readonly<Record<string, PolicyRule>> = {
  "boundaries/dependencies": "dependencies",
  "boundaries/element-types": "dependencies",
  "boundaries/entry-point": "entry-point",
  "boundaries/external": "external",
};
const RULES_ON_FILES = ["no-reverse-dependency", "format-isolation", "no-private-import"];
const ANCHORED =
  "eslint-plugin-boundaries matches an element's pattern at any depth. Patterns that begin with src, packages, apps or libs now start at the root.";

export function translateBoundaries(tree: Tree, usage: PlacedUsage): TranslatedEslintRules {
  const settings = Object.fromEntries(
    Object.entries(usage.settings).map(([key, value]) => [key.replace("boundaries/", ""), value]),
  );
  // A rule with policies does nothing without options.
  const on = usage.uses.filter(({ id, options }) => options.length > 0 || !POLICY_RULES[id]);
  // The order matters, since each rule adds to the layers that those before it have given.
  const uses = on.toSorted((a, b) => Object.keys(POLICY_RULES).indexOf(a.id) - Object.keys(POLICY_RULES).indexOf(b.id));
  try {
    if (settings["elements-single-match"] === false || settings["elements-single-type"] === false)
      throw new NotConvertible(
        "an element may have several types, but a file has only one layer in a rule set. Write a `defineLayers` for each group of types",
      );
    const layout = layoutOf(tree, usage, settings);
    const table = new LayerTable(layout.rows);
    const rules = uses.map((use) => {
      const rule = new Translation(use.id);
      rule.attempt(() => [translateRule(use, rule, layout, table)]);
      if (use.id !== "boundaries/no-unknown-files")
        noteSettings(rule, settings, tree.project.resolver.manifests.above(usage.cwd));
      return rule;
    });
    const exceptions = [
      ...exceptionTo(
        layout.seen.flatMap((part) => patternsOfOthers(part, { onlyFiles: true })),
        "The old rules ignored it.",
      ),
      ...exceptionTo(layout.external, "It counts as a package.", RULES_ON_FILES),
    ];
    const { items, checks } = table;
    const needsLayer = fileSet(
      [allBelow(layout.base)],
      layout.categories.flatMap((each) => each.files()),
    );
    const scope = checks.some(({ name }) => name === "no-unassigned-file")
      ? needsLayer.flatMap(patternsOf).filter((each) => !each.includes("glob:"))
      : [];
    return {
      rules,
      items,
      checks,
      judged: layout.seen,
      notes: layout.anchorsPatterns ? [ANCHORED] : [],
      config: { layers: checks.length > 0 ? table.layers() : [], scope, exceptions },
    };
  } catch (error) {
    if (!(error instanceof NotConvertible)) throw error;
    return { rules: uses.map(({ id }) => new Translation(id, error.message)) };
  }
}

function translateRule(
  { id, warn, options: [given] }: RuleUse,
  rule: Translation,
  layout: Layout,
  table: LayerTable,
): void {
  const [kind, options] = [POLICY_RULES[id], objectIn(given)];
  if (kind) {
    const [policies, reach] = [readPolicies(kind, options), reachOf(kind, options, layout)];
    noteOptions(rule, options, policies);
    const refusals = layout.importers.map((importer) => ({
      importer,
      onValues: refusalsFor(policies, "value", importer, reach, layout),
      onTypes: refusalsFor(policies, "type", importer, reach, layout),
    }));
    table.add(refusals, { rule, warn });
  } else if (id === "boundaries/no-unknown-files") {
    table.checks.push({ name: "no-unassigned-file", warn, rule });
    rule.differs("scope", "looser", "declaration files and the config files of tools need no layer");
  } else if (/^boundaries\/no-unknown(?:-dependencies)?$/.test(id)) {
    const settings = { warn: warn || undefined, reason: "It belongs to no element.", rules: [rule] };
    table.items.push(
      ...itemsOf(subtract(EVERY_FILE, layout.unknown.files), { files: layout.unknown.files, packages: [] }, settings),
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
  { rows, known, unknown, external }: Layout,
): Reach {
  const packages = [EVERY_PACKAGE, EVERY_BUILT_IN, ...external];
  if (kind === "external") return { rows: [], packages };
  if (kind === "entry-point") return { rows, packages: [] };
  return { rows: checkUnknownLocals ? [...known, unknown] : known, packages: checkAllOrigins ? packages : [] };
}
