// Each rule of the plugin has one severity and one set of options for all rule sets, which the old rules must share.
import { groupBy } from "../../base/maps.js";
import type { LayersConfig } from "../../config/types.js";
import type { ConfigPlan } from "../plan.js";
import type { TranslatedRules } from "./translation.js";

/**
 * `configs` has the rule sets that `translated` has become, and `isProposal` is set if proposed layers are added to
 * them. It also adds a difference to each old rule that becomes stricter.
 */
export function ruleSettingsFor(
  translated: readonly TranslatedRules[],
  configs: readonly LayersConfig[],
  isProposal: boolean,
): ConfigPlan["rules"] {
  const rules: Record<string, ConfigPlan["rules"][string]> = {};
  const byName = groupBy(
    translated.flatMap(({ checks }) => checks ?? []),
    ({ name }) => name,
  );
  const hasOrder =
    configs.filter(({ layers }) => layers.length > 0).length >
    translated.filter(({ config }) => config?.layers?.length).length;
  for (const [name, checks] of byName) {
    const warns = checks.every(({ warn }) => warn) && !(name === "no-reverse-dependency" && hasOrder);
    const on = checks.flatMap(({ options = {} }) => Object.keys(options).filter((key) => options[key]));
    for (const { rule, warn, options } of checks) {
      if (!rule.results.has("layers")) rule.results.add(name);
      if (warn && !warns)
        rule.differs(
          "severity",
          "stricter",
          `it is an error, since ${name} has one severity and also replaces a rule that was an error`,
        );
      if (options && on.some((key) => !options[key]))
        rule.differs(
          name,
          "stricter",
          "no-cycle has one set of options, so it also counts the imports that another old rule on cycles counted",
        );
    }
    const options = on.length > 0 ? [Object.fromEntries(on.map((key) => [key, true]))] : [];
    if (warns || options.length > 0) rules[name] = [warns ? "warn" : "error", ...options];
  }

  const scopes = new Set(translated.map(({ root, judged }) => JSON.stringify([root, judged])));
  const withCycles = translated.filter(({ checks }) => checks?.some(({ options }) => options));
  if (isProposal || scopes.size > new Set(withCycles.map(({ root, judged }) => JSON.stringify([root, judged]))).size)
    for (const { rule, options } of byName.get("no-cycle") ?? [])
      if (options)
        rule.differs(
          "files",
          "stricter",
          "no-cycle checks the files of every rule set, and not only those that the old rule checked",
        );
  if (isProposal) return rules;

  // Layers and `checkPackages` turn these rules on, but no old rule asked for them.
  const checksPackages = configs.some(({ checkPackages }) => checkPackages);
  if (configs.some(({ layers }) => layers.length > 0)) rules["no-direct-db"] = ["off"];
  if (checksPackages && !byName.has("no-undeclared-dependency")) rules["no-undeclared-dependency"] = ["off"];
  if (checksPackages && !byName.has("no-private-import")) rules["no-private-import"] = ["off"];
  else
    for (const { rule } of byName.get("no-undeclared-dependency") ?? [])
      rule.differs(
        "checkPackages",
        "stricter",
        "another project may be imported only by its name, and only the files that it exports",
      );
  return rules;
}
