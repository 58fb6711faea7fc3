import { isRecord, recordIn } from "../base/json-values.js";
import { SetupError } from "../base/setup-error.js";
import { compareText, quote } from "../base/text.js";
import type { LayersConfig } from "./types.js";
import { validateConfig } from "./validate.js";

export const PACKAGE_NAME = "eslint-plugin-layer-boundaries";
export const NAMESPACE = "layer-boundaries";
/** `check --fix` sets this, to turn `autofix` on for every call. */
export const AUTOFIX_SETTING = `${NAMESPACE}-autofix`;
/** Under the key of each config, the file that has called `defineLayers` with it. */
export const CALLERS_SETTING = `${NAMESPACE}-callers`;
/** A command knows which config runs, and says so here: the path that `--config` names, or null for the nearest. */
export const NAMED_CONFIG_SETTING = `${NAMESPACE}-named-config`;

/** One call of `defineLayers`. */
export interface Call {
  readonly config: LayersConfig;
  /** Absent in a command, where the settings are written by hand, and where an installed package makes the call. */
  readonly caller?: string;
  /** The config that a command's `--config` names. */
  readonly namedConfig?: string;
}

/** The calls in `settings["layer-boundaries"]`: one under each key, or one written there directly. */
export function callsIn(settings: Readonly<Record<string, unknown>>, ruleNames: readonly string[]): Call[] {
  const [setting, named] = [settings[NAMESPACE], settings[NAMED_CONFIG_SETTING]];
  const callers = named === undefined ? recordIn(settings[CALLERS_SETTING]) : {};
  const origin = `settings["${NAMESPACE}"]`;
  const validated = (config: unknown, place: string, caller?: unknown): Call => ({
    config: validateConfig(config, place, ruleNames),
    caller: typeof caller === "string" ? caller : undefined,
    namedConfig: typeof named === "string" ? named : undefined,
  });
  if (setting === undefined || (isRecord(setting) && Object.keys(setting).length === 0)) {
    throw new SetupError(
      `a rule is on, but no layers are declared in ${origin}. Add defineLayers({ layers: [...] }) to your ESLint ` +
        "config, for the same files as the rule.",
    );
  }
  if (!isRecord(setting)) return [validated(setting, origin)];
  const entries = Object.entries(setting).sort(([a], [b]) => compareText(a, b));
  const isDirect = looksLikeConfig(setting) || !entries.some(([, value]) => isRecord(value));
  const keyed = isDirect ? entries.filter(([, value]) => looksLikeConfig(value)) : entries;
  const calls = keyed.map(([key, config]) => validated(config, `${origin}[${quote(key)}]`, callers[key]));
  if (!isDirect) return calls;
  return [validated(Object.fromEntries(entries.filter((entry) => !keyed.includes(entry))), origin), ...calls];
}

function looksLikeConfig(value: unknown): boolean {
  const { layers, forbid, checkPackages } = recordIn(value);
  return Array.isArray(layers) || Array.isArray(forbid) || (Boolean(checkPackages) && !looksLikeConfig(checkPackages));
}

/** The name of a config: its own, or one made from its top and bottom layers, or else from what it checks. */
export function nameOfConfig({ name, layers, forbid }: LayersConfig): string {
  if (layers.length === 0) return name ?? (forbid?.length ? "forbid" : "checkPackages");
  return name ?? [...new Set([layers[0]!.name, layers.at(-1)!.name])].join("..");
}
