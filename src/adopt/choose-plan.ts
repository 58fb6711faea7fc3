// Decides what `init` writes: the project's old rules where it has any, and else layers that fit its code.
import { resolvePath } from "../base/paths.js";
import { SetupError } from "../base/setup-error.js";
import type { LayersConfig } from "../config/types.js";
import { validateConfig } from "../config/validate.js";
import { EXCEPTABLE_RULE_NAMES } from "../rules/index.js";
import { withAliases, type BundlerAliases } from "./bundler-aliases.js";
import type { Conversion } from "./convert/index.js";
import { ruleSettingsFor } from "./convert/severities.js";
import { findOldRules, type OldRules } from "./convert/old-rules.js";
import { withUniqueNames, type RuleSet, type ConfigPlan } from "./plan.js";
import type { App } from "./recognise/app.js";
import { recognise } from "./recognise/index.js";
import type { Tree } from "./tree.js";

export async function oldRules(tree: Tree, cwd: string, from: string | undefined): Promise<OldRules> {
  if (from === "none") return { groups: [], unread: [], answers: [] };
  const named = from === undefined ? undefined : resolvePath(cwd, from);
  if (named !== undefined && !tree.project.disk.isFile(named))
    throw new SetupError(`there is no file at ${named}. Correct the path after --from, or pass --from none.`);
  const found = await findOldRules(tree, named);
  if (named !== undefined && found.groups.length === 0) {
    const cause =
      found.unread.length > 0
        ? ` To read the rules in ${found.unread.join(", ")}, install the project's dependencies first.`
        : "";
    throw new SetupError(
      `${named} has no rules that init converts.${cause} \`init --from none\` proposes layers instead.`,
    );
  }
  return found;
}

/** Layers are proposed if the old rules say nothing of the architecture, as those on cycles and packages do not. */
export function planFor(app: App, { translated, configs }: Conversion, aliases: readonly BundlerAliases[]): ConfigPlan {
  const items = configs.flatMap(({ forbid }) => forbid ?? []);
  const isOnFiles =
    configs.some(({ layers }) => layers.length > 0) || items.some(({ to, only }) => (to ?? only) !== undefined);
  // Packages that no-restricted-imports bans are no architecture. A known stack still gets layers, but tiers are not
  // guessed.
  const isConverted = isOnFiles || translated.some(({ items, refused }) => items?.length && !refused);
  const proposed = isConverted ? [] : recognise(app, { infers: items.length === 0 });
  const converted = configs.flatMap((config) =>
    isEmpty(config) ? (proposed.length > 0 ? [] : withOneLayer(config, translated)) : config,
  );
  const checksPackages = converted.some(({ checkPackages }) => checkPackages);
  const ruleSets = withUniqueNames([
    ...proposed.map((ruleSet) =>
      checksPackages ? { ...ruleSet, config: { ...ruleSet.config, checkPackages: undefined } } : ruleSet,
    ),
    ...converted.map((config): RuleSet => ({
      config,
      why: "The old rules say which parts of the code may import which.",
    })),
  ]).map((ruleSet) => ({ ...ruleSet, config: withAliases(app.tree, ruleSet.config, aliases) }));
  for (const { config } of ruleSets) validateConfig(config, "the config that init made", EXCEPTABLE_RULE_NAMES);
  return {
    ruleSets,
    rules: ruleSettingsFor(translated, converted, proposed.length > 0),
    isProposal: proposed.length > 0,
  };
}

function isEmpty({ layers, forbid, checkPackages }: LayersConfig): boolean {
  return layers.length === 0 && !forbid?.length && !checkPackages;
}

/** A rule set must declare something, so one that only says which files to check for cycles gets a layer for all. */
function withOneLayer(config: LayersConfig, translated: Conversion["translated"]): LayersConfig[] {
  const isNeeded = translated.some(
    ({ checks, config: own }) => checks?.length && !own?.checkPackages && !own?.layers?.length,
  );
  return isNeeded ? [{ ...config, layers: [{ name: "code", files: "**" }] }] : [];
}
