import { isObject, objectIn, strings, type Json } from "../../../base/json-values.js";
import { lastOf, type NonEmpty } from "../../../base/lists.js";
import { Unusable, type Loader } from "./loader.js";

/** A config of dependency-cruiser, merged with those that it extends. `chain` ends with its own path. */
export async function withExtended(loader: Loader, config: Json, chain: NonEmpty<string>): Promise<Json> {
  let merged = config;
  for (const name of strings(config.extends)) {
    const path = loader.find(name, lastOf(chain));
    if (path === undefined) continue;
    if (chain.includes(path)) throw new Unusable("extends itself");
    const base = await withExtended(loader, objectIn(await loader.load(path)), [...chain, path]);
    merged = {
      forbidden: mergeRules(merged.forbidden, base.forbidden),
      required: mergeRules(merged.required, base.required),
      allowed: [merged.allowed ?? [], base.allowed ?? []].flat(),
      allowedSeverity: merged.allowedSeverity ?? base.allowedSeverity,
      options: { ...objectIn(base.options), ...objectIn(merged.options) },
    };
  }
  return merged;
}

/** A rule with the name of an inherited one changes only the keys that it has. */
function mergeRules(own: unknown, inherited: unknown): Json[] {
  const rules = [own].flat().filter(isObject);
  const others = [inherited].flat().filter(isObject);
  const namesake = (rule: Json, list: readonly Json[]): Json | undefined =>
    list.find(({ name }) => name !== undefined && name === rule.name);
  return [
    ...rules.map((rule) => ({ ...namesake(rule, others), ...rule })),
    ...others.filter((rule) => !namesake(rule, rules)),
  ];
}
