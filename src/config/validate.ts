import { safeParse } from "valibot";
import { isObject } from "../base/json-values.js";
import { SetupError } from "../base/setup-error.js";
import { count, quote } from "../base/text.js";
import { relationFaults, type ConfigFault } from "./relations.js";
import { configSchema } from "./schema.js";
import type { LayersConfig } from "./types.js";

/**
 * Gives the config, with an empty list where it has no layers, or refuses it with all its faults at once. `origin` says
 * where it was written, and `ruleNames` which rules an exception may name.
 */
export function validateConfig(config: unknown, origin: string, ruleNames: readonly string[]): LayersConfig {
  const issues = safeParse(configSchema, config).issues ?? [];
  const faults: ConfigFault[] = [
    ...issues.map(({ path = [], message }) => ({ path: path.map((step) => step.key), message })),
    ...relationFaults(config, ruleNames),
  ];
  const valid = config as Partial<LayersConfig>;
  if (faults.length === 0) return { ...valid, layers: valid.layers ?? [] };
  const lines = faults.map(({ path, message }) => `  - ${describePlace(config, path)} ${message}`);
  throw new SetupError([`${origin} has ${count(faults.length, "fault")}:`, ...lines].join("\n"));
}

function describePlace(config: unknown, path: readonly unknown[]): string {
  if (path.length === 0) return "The config";
  const place = path
    .map((key, index) => (typeof key === "number" ? `[${key}]` : `${index ? "." : ""}${String(key)}`))
    .join("");
  const layers = isObject(config) && path[0] === "layers" ? config.layers : undefined;
  const layer: unknown = Array.isArray(layers) ? layers[Number(path[1])] : undefined;
  return isObject(layer) && typeof layer.name === "string" ? `${place} (layer ${quote(layer.name)})` : place;
}
