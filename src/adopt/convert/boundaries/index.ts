// eslint-plugin-boundaries, from its first syntax to that of version 7.
import { objectIn, strings, type Json } from "../../../base/json-values.js";
import { quote } from "../../../base/text.js";
import type { Selection } from "../../patterns/selection.js";
import type { TreeFile } from "../../tree.js";
import type { RuleUse } from "../eslint-rules.js";
import { includedBy } from "../from-glob.js";
import { unconverted, type Counterpart, type NamedRule, type RuleSet } from "../old-rules.js";
import { isMatch, type Facts } from "./elements.js";
import type { Reach } from "./importer-verdicts.js";
import { readPolicies, type Policies, type PolicyRule } from "./policies.js";
import { ProjectElements } from "./project-elements.js";
import { isInternal, isKnown } from "./verdicts.js";

const POLICY_RULES: Readonly<Record<string, PolicyRule>> = {
  dependencies: "dependencies",
  "element-types": "dependencies",
  "entry-point": "entry-point",
  external: "external",
};

const isLocal = (facts: Facts): boolean => facts["module.origin"] === "local";

function reachOf(rule: PolicyRule, { checkAllOrigins, checkUnknownLocals, checkInternals }: Json): Reach {
  if (rule === "external") return (_, to) => !isLocal(to);
  return (from, to) =>
    isLocal(to)
      ? Boolean((isKnown(to) || checkUnknownLocals) && (!isInternal(from, to) || checkInternals))
      : Boolean(checkAllOrigins);
}

export function readBoundaries(
  selection: Selection,
  settings: Json,
  uses: readonly RuleUse[],
  isLinted: (file: TreeFile) => boolean,
): Omit<RuleSet, "base"> {
  const elements = new ProjectElements(selection, settings, isLinted);
  const judges = (file: TreeFile): boolean => isLinted(file) && elements.sees(file);
  const rules: NamedRule[] = [];
  const counterparts: Counterpart[] = [];
  for (const { id, warn, options } of uses) {
    const name = id.slice("boundaries/".length);
    const rule = POLICY_RULES[name];
    if (
      settings["boundaries/elements-single-match"] === false ||
      settings["boundaries/elements-single-type"] === false
    ) {
      rules.push(unconverted(id, "an element may have several types"));
    } else if (rule) {
      // These rules do nothing without options.
      if (!options) continue;
      const policies = readPolicies(rule, objectIn(options));
      rules.push({ name: id, read: () => elements.rulesFor(policies, reachOf(rule, objectIn(options)), warn) });
      for (const [index, key] of policies.unsupported)
        rules.push(unconverted(`${id}, policy ${index + 1}`, `${quote(key)} has no counterpart, so less is refused`));
      if (refusesOnlyTypes(policies))
        rules.push(unconverted(`${id}, on imports of types`, "no entry refuses types alone"));
    } else if (name === "no-unknown" || name === "no-unknown-dependencies") {
      const policies = { clauses: [], allowsByDefault: false, message: "It belongs to no element.", unsupported: [] };
      rules.push({ name: id, read: () => elements.rulesFor(policies, (_, to) => isLocal(to) && !isKnown(to), warn) });
    } else if (name === "no-unknown-files") {
      const files = new Set(selection.files.filter(judges).map(({ absolute }) => absolute));
      counterparts.push({ name: id, check: "unassigned", warn, files });
    } else
      rules.push(
        unconverted(
          id,
          name === "no-private" ? "nesting alone makes nothing private. See `entry`" : "it has no counterpart",
        ),
      );
  }
  const skipHints = includedBy(strings(settings["boundaries/ignore"]));
  const sees = (file: TreeFile): boolean => elements.sees(file);
  return { selection, rules, counterparts, judges, sees, skipHints, axes: new Map([["elements", elements.parts()]]) };
}

function refusesOnlyTypes({ clauses }: Policies): boolean {
  return clauses.some(
    ({ allows, selector }) => !allows && selector["dependency.kind"]?.every((kind) => !isMatch("value", kind)),
  );
}
