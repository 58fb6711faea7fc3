// What the plugin keeps in ESLint's `settings`.
import { isObject, objectIn } from "../base/json-values.js";
import { isNonEmpty, type NonEmpty } from "../base/lists.js";
import { SetupError } from "../base/setup-error.js";
import { compareText, quote } from "../base/text.js";
import type { LayersConfig } from "./types.js";
import { validateConfig } from "./validate.js";

export const PACKAGE_NAME = "eslint-plugin-layer-boundaries";
export const NAMESPACE = "layer-boundaries";
/** It has a CallSite under the key of each config. */
export const CALL_SITES_SETTING = `${NAMESPACE}-call-sites`;
/** It has CommandSettings. A setting reaches the rules even if the config has loaded another copy of the plugin. */
export const COMMAND_SETTING = `${NAMESPACE}-command`;

export type Settings = Readonly<Record<string, unknown>>;

/** What `defineLayers` knows of its place in the ESLint config. */
export interface CallSite {
  /** The file that has called it, unless that is in an installed package. */
  readonly caller: string | undefined;
  /** For each folder that ESLint has asked about so far: the folder from which ESLint matches the architecture's `files`. */
  readonly basePaths: () => ReadonlyMap<string, string>;
}

/** One config in the settings. It has no call site where the settings are written by hand. */
interface ConfigInSettings extends Partial<CallSite> {
  readonly config: LayersConfig;
}

/** The configs in `settings["layer-boundaries"]`: one under each key, or one written there directly. */
export function configsIn(settings: Settings, ruleNames: readonly string[]): NonEmpty<ConfigInSettings> {
  const { [NAMESPACE]: setting = {} } = settings;
  const origin = `settings["${NAMESPACE}"]`;
  const pairs = Object.entries(objectIn(setting)).sort(([a], [b]) => compareText(a, b));
  const isDirect = looksLikeConfig(setting) || !pairs.some(([, value]) => isObject(value));
  const keyed = isDirect ? pairs.filter(([, value]) => looksLikeConfig(value)) : pairs;
  const configs = keyed.map(([key, config]) => ({
    ...(objectIn(settings[CALL_SITES_SETTING])[key] as CallSite | undefined),
    config: validateConfig(config, `${origin}[${quote(key)}]`, ruleNames),
  }));
  if (!isDirect && isNonEmpty(configs)) return configs;
  if (isObject(setting) && pairs.length === 0) {
    throw new SetupError(
      `a rule is on, but no layers are declared in ${origin}. Add defineLayers({ layers: [...] }) to your ESLint ` +
        "config, for the same files as the rule.",
    );
  }
  const direct = isObject(setting) ? Object.fromEntries(pairs.filter((pair) => !keyed.includes(pair))) : setting;
  return [{ config: validateConfig(direct, origin, ruleNames) }, ...configs];
}

function looksLikeConfig(value: unknown): boolean {
  const { layers, forbid, checkPackages } = objectIn(value);
  return Array.isArray(layers) || Array.isArray(forbid) || (Boolean(checkPackages) && !looksLikeConfig(checkPackages));
}

/** The name of a config: its own, or one made from its top and bottom layers, or else from what it checks. */
export function nameOfConfig({ name, layers, forbid }: LayersConfig): string {
  if (layers.length === 0) return name ?? (forbid?.length ? "forbid" : "checkPackages");
  return name ?? [...new Set([layers.at(0)?.name, layers.at(-1)?.name])].join("..");
}
