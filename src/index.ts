import { createHash } from "node:crypto";
import type { ESLint, Linter, Rule as EslintRule } from "eslint";
import { Project } from "./architecture/project.js";
import { COMPONENT_EXTENSIONS, SCRIPT_EXTENSIONS } from "./base/file-kinds.js";
import { callerAmong, filesInStack } from "./config/caller.js";
import { CALL_SITES_SETTING, nameOfConfig, NAMESPACE, PACKAGE_NAME } from "./config/settings.js";
import type { ConfigWithoutLayers, LayersConfig } from "./config/types.js";
import { validateConfig } from "./config/validate.js";
import { VERSION } from "./config/version.js";
import { createEslintRules } from "./eslint/adapter.js";
import { createBasePathProbe } from "./eslint/base-paths.js";
import { digestOfVerdicts, type RuleSetsByKey } from "./eslint/cache-digest.js";
import { reportOnParsedFile } from "./eslint/parsed-file.js";
import { EXCEPTABLE_RULE_NAMES, RULES } from "./rules/index.js";
import type { Rule } from "./rules/rule.js";

export type * from "./config/types.js";

/** The plugin object, for those who write `settings["layer-boundaries"]` by hand. */
export interface LayerBoundariesPlugin extends ESLint.Plugin {
  meta: { name: string; version: string; namespace: string };
  rules: Record<string, EslintRule.RuleModule>;
  configs: { recommended: Linter.Config };
}

/** One for the process: ESLint gives rules no other place to keep what they know from file to file. */
const project = new Project();
/** A config with a `root` needs to know only where the ESLint config is, which is the same for all. */
const sharedProbe = createBasePathProbe();

const plugin: LayerBoundariesPlugin = {
  meta: { name: PACKAGE_NAME, version: VERSION, namespace: NAMESPACE },
  rules: createEslintRules((lint) => reportOnParsedFile(project, lint), new URL("../docs/rules/", import.meta.url)),
  configs: { recommended: {} },
};
plugin.configs.recommended = flatConfig("recommended", RULES);

export default plugin;

function flatConfig(name: string, rules: readonly Rule[]): Linter.Config {
  return {
    name: `${NAMESPACE}/${name}`,
    files: [
      `**/*.{${SCRIPT_EXTENSIONS.join()}}`,
      // Components count only where another config reaches them, and so has a parser for them. ESLint takes a pattern
      // that way if it starts with "!", and before 9.24 only if it ends in "/*".
      [`!**/!(${COMPONENT_EXTENSIONS.map((extension) => `*.${extension}`).join("|")})`, "**/*"],
    ],
    plugins: { [NAMESPACE]: plugin },
    rules: Object.fromEntries(rules.map((rule) => [`${NAMESPACE}/${rule.name}`, rule.severity ?? "error"])),
  };
}

/**
 * Declares layers, top first, and returns the ESLint config that checks them. Each use declares a rule set of its own.
 * One with `forbid` or `checkPackages` needs no layers.
 *
 * @throws If the config is invalid, with all its faults.
 */
export function defineLayers(config: LayersConfig | ConfigWithoutLayers): Linter.Config {
  const valid = validateConfig(config, "the config given to defineLayers", EXCEPTABLE_RULE_NAMES);
  const json = JSON.stringify(valid);
  const name = nameOfConfig(valid);
  // ESLint merges settings that share a key, and names may repeat.
  const key = `${name}-${createHash("sha256").update(json).digest("hex").slice(0, 8)}`;
  // A rule is left out rather than set to "off", so that another rule set can turn it on.
  const rules = RULES.filter((rule) => rule.isTurnedOnBy?.(valid) ?? true);
  const trace = { stack: "" };
  Error.captureStackTrace(trace, defineLayers);
  const { pattern, basePaths } = valid.root === undefined ? createBasePathProbe() : sharedProbe;
  const call = { config: JSON.parse(json) as LayersConfig, caller: callerAmong(filesInStack(trace.stack)), basePaths };
  const { files = [], ...rest } = flatConfig(name, rules);
  return {
    ...rest,
    files: [pattern as string[], ...files],
    settings: {
      [NAMESPACE]: { [key]: call.config },
      [CALL_SITES_SETTING]: { [key]: call, toJSON },
    },
  };
}

/** ESLint turns a file's merged config into JSON for `--cache`. `this` then has all the rule sets that apply to that file. */
function toJSON(this: RuleSetsByKey): string[] {
  return digestOfVerdicts(project, Object.fromEntries(Object.entries(this).filter(([key]) => key !== "toJSON")));
}
