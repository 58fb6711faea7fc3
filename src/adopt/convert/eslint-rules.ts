// Hands each use of an old ESLint rule to the converter for its tool.
import type { NonEmpty } from "../../base/lists.js";
import type { Tree } from "../tree.js";
import { translateBoundaries } from "./boundaries/index.js";
import { translateCycles, translateExtraneous } from "./import-plugin.js";
import { translateNx } from "./nx/index.js";
import { translateRestrictedImports } from "./restricted-imports/index.js";
import { translateZones } from "./restricted-paths.js";
import { EVERY_FILE, intersect, unite } from "./sets/file-set.js";
import type { TranslatedRules } from "./translation.js";
import type { PlacedUsage } from "./usages.js";

const CONVERTERS = {
  "restricted paths": translateZones,
  boundaries: translateBoundaries,
  nx: translateNx,
  cycles: translateCycles,
  extraneous: translateExtraneous,
};

export function translateUsages(tree: Tree, usages: NonEmpty<PlacedUsage>): TranslatedRules[] {
  const translated = translateByTool(tree, usages);
  for (const rule of usages.some(({ isWidened }) => isWidened) ? translated.flatMap(({ rules }) => rules) : [])
    rule.differs(
      "a config in each package",
      "stricter",
      "it also applies to any new package beside those that have the rule today",
    );
  return translated;
}

function translateByTool(tree: Tree, usages: NonEmpty<PlacedUsage>): TranslatedRules[] {
  const [usage] = usages;
  if (usage.tool === "restricted imports") return translateRestrictedImports(tree, usages);
  const { judged = EVERY_FILE, ...rest } = CONVERTERS[usage.tool](tree, usage);
  const files = intersect(unite(...usages.map((each) => each.files)), judged);
  return files.map((part) => ({ ...rest, root: usage.root, judged: part }));
}
