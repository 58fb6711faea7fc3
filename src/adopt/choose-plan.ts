// Decides what `init` writes: the project's old rules where it has any, and else layers that fit its code.
import { resolvePath } from "../base/paths.js";
import { SetupError } from "../base/setup-error.js";
import { validateConfig } from "../config/validate.js";
import { EXCEPTABLE_RULE_NAMES } from "../rules/index.js";
import { withCounterparts } from "./convert/counterparts.js";
import type { Conversion } from "./convert/index.js";
import { withScopes } from "./convert/scopes.js";
import { findSources, type Sources } from "./convert/sources.js";
import { withUniqueNames, type Plan } from "./plan.js";
import { recognise } from "./recognise/index.js";
import type { Survey } from "./survey.js";
import type { Tree } from "./tree.js";

export async function oldRules(tree: Tree, cwd: string, from: string | undefined): Promise<Sources> {
  if (from === "none") return { sources: [], unread: [] };
  const named = from === undefined ? undefined : resolvePath(cwd, from);
  if (named !== undefined && !tree.project.disk.isFile(named))
    throw new SetupError(`there is no file at ${named}. Correct the path after --from, or pass --from none.`);
  const found = await findSources(tree, named);
  if (named !== undefined && found.sources.length === 0) {
    const cause = found.unread.length > 0 ? ` They may be in ${found.unread.join(", ")}: install that.` : "";
    throw new SetupError(
      `${named} has no rules that init converts.${cause} \`init --from none\` proposes layers instead.`,
    );
  }
  return found;
}

/** Old rules on cycles and manifests alone say nothing of the architecture, so that is then recognised. */
export function planFor(
  tree: Tree,
  start: string,
  { files, packages }: Survey,
  { calls: converted, counterparts }: Conversion,
): Plan {
  const isConverted = converted.length > 0;
  const plan = withCounterparts(tree, isConverted ? converted : recognise(tree, start, files), counterparts);
  const calls = withUniqueNames(isConverted ? withScopes(tree, plan.calls) : plan.calls);
  for (const { config } of calls) validateConfig(config, "the config that init made", EXCEPTABLE_RULE_NAMES);
  // Any layer without `database` refuses drivers, which no old rule asked for.
  const refusesDrivers = calls.some(({ config }) => {
    const architecture = tree.architectureOf(config);
    return config.layers.length > 0 && packages.installed.some((name) => architecture.isDriverPackage(name));
  });
  return { calls, rules: { ...plan.rules, ...(isConverted && refusesDrivers && { "no-direct-db": ["off"] }) } };
}
