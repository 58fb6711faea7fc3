import { createHash } from "node:crypto";
import type { ESLint, Linter, Rule } from "eslint";
import { NAMESPACE, nameOfConfig, PACKAGE_NAME } from "./config/settings.js";
import type { LayersConfig } from "./config/types.js";
import { validateConfig } from "./config/validate.js";
import { VERSION } from "./config/version.js";
import { COMPONENT_EXTENSIONS, SCRIPT_EXTENSIONS } from "./layers/file-kinds.js";
import { digestOfInputs } from "./project/digest.js";
import { project } from "./rules/analysis.js";
import { rules } from "./rules/index.js";

export type * from "./config/types.js";

/** The plugin object, for those who write `settings["layer-boundaries"]` by hand. */
export interface LayerBoundariesPlugin extends ESLint.Plugin {
  meta: { name: string; version: string; namespace: string };
  rules: Record<string, Rule.RuleModule>;
  configs: { recommended: Linter.Config };
}

const plugin: LayerBoundariesPlugin = {
  meta: { name: PACKAGE_NAME, version: VERSION, namespace: NAMESPACE },
  rules,
  configs: { recommended: {} },
};
plugin.configs.recommended = flatConfig("recommended", Object.keys(rules));

export default plugin;

function flatConfig(name: string, ruleNames: readonly string[]): Linter.Config {
  return {
    name: `${NAMESPACE}/${name}`,
    files: [
      ...SCRIPT_EXTENSIONS.map((extension) => `**/*.${extension}`),
      // A pattern that starts with "!" applies only to files that another config reaches, and so has a parser for.
      `!**/!(${COMPONENT_EXTENSIONS.map((extension) => `*.${extension}`).join("|")})`,
    ],
    plugins: { [NAMESPACE]: plugin },
    rules: Object.fromEntries(ruleNames.map((rule) => [`${NAMESPACE}/${rule}`, "error"])),
  };
}

/**
 * Declares layers, top first, and returns the flat config that holds the code to them. Calls add up.
 *
 * @throws If the config is invalid, with all its faults.
 */
export function defineLayers(config: LayersConfig): Linter.Config {
  validateConfig(config, "the config given to defineLayers");
  const json = JSON.stringify(config);
  const name = nameOfConfig(config);
  // ESLint merges settings that share a key, and names may repeat.
  const key = `${name}-${createHash("sha256").update(json).digest("hex").slice(0, 8)}`;
  // It is left out rather than off, so that another call can turn it on.
  const ruleNames = Object.keys(rules).filter((rule) => config.checkCalls || rule !== "no-layer-bypass");
  const { stack } = new Error();
  // A getter, because only `--cache` reads it. ESLint merges settings no deeper than the key that two calls share.
  const inputs = {
    get digest(): string {
      return digestOfInputs(project, stack);
    },
  };
  return {
    ...flatConfig(name, ruleNames),
    settings: { [NAMESPACE]: { [key]: JSON.parse(json) as LayersConfig }, [`${NAMESPACE}-cache`]: { [key]: inputs } },
  };
}
