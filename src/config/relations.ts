// Faults between keys. The config may have faults of shape too, so nothing about it is assumed.
import { isObject, objectIn, strings, type Json } from "../base/json-values.js";
import { nameOf } from "../base/paths.js";
import { didYouMean, quote } from "../base/text.js";
import { isFixed, parsePattern, PatternError } from "../layers/pattern.js";
import { REGEX_PREFIX } from "./name-filter.js";

export interface ConfigFault {
  readonly path: readonly unknown[];
  readonly message: string;
}

type LayerFault = readonly [key: string, message: string];

/** `ruleNames` has the rules whose breaches an exception can permit. */
export function relationFaults(config: unknown, ruleNames: readonly string[]): ConfigFault[] {
  if (!isObject(config)) return [];
  return [
    ...missingLayersFaults(config),
    ...layerFaults(config),
    ...objectsIn(config.forbid).flatMap(forbidFaults),
    ...objectsIn(config.exceptions).flatMap((exception, index) =>
      strings(exception.rules)
        .filter((name) => name.trim() !== "" && !ruleNames.includes(name))
        .map((name) => ({ path: ["exceptions", index, "rules"], message: whyNoRule(name, ruleNames) })),
    ),
  ];
}

function objectsIn(list: unknown): Json[] {
  return Array.isArray(list) ? Array.from(list, objectIn) : [];
}

function isEmpty(list: unknown): boolean {
  return list === undefined || (Array.isArray(list) && list.length === 0);
}

function missingLayersFaults({ layers, forbid, checkPackages, scope }: Json): ConfigFault[] {
  if (!isEmpty(layers)) return [];
  if (isEmpty(forbid) && !checkPackages) {
    const what = layers ? "needs at least one layer." : "is required: give a list of layers, top first.";
    return [{ path: ["layers"], message: `${what} Only a rule set with forbid or checkPackages needs none.` }];
  }
  return scope === undefined ? [] : [{ path: ["scope"], message: "has no effect without layers." }];
}

function forbidFaults({ from, to, only, packages, names, allow, transitive }: Json, index: number): ConfigFault[] {
  const faults: ConfigFault[] = [];
  const add = (message: string, ...key: string[]): unknown => faults.push({ path: ["forbid", index, ...key], message });
  if ((to ?? only ?? packages) === undefined) add('forbids nothing: give "to", "only" or "packages".');
  if (only !== undefined && to !== undefined) add('cannot go with "to". Give each an item of its own.', "only");
  if (only !== undefined && from === undefined) add('needs "from", which names the files that it limits.', "only");
  if (names !== undefined && transitive) add('cannot go with "transitive", since files load whole.', "names");
  if (objectIn(transitive).types === true && strings(allow).includes("types"))
    add('frees the types that "transitive.types" counts. Remove one of the two.', "allow");
  for (const name of Object.keys(objectIn(packages)).filter((each) => REGEX_PREFIX.test(each)))
    add(`has ${quote(name)} as a key. Give a "regex:" in a list.`, "packages");
  return faults;
}

function whyNoRule(name: string, ruleNames: readonly string[]): string {
  const guess = didYouMean(nameOf(name), ruleNames) || ` Choose from ${ruleNames.join(", ")}.`;
  return `names ${quote(name)}, which is not a rule that an exception applies to.${guess}`;
}

function layerFaults(config: Json): ConfigFault[] {
  const layers = objectsIn(config.layers);
  const names = layers.map((layer) => layer.name);
  return layers.flatMap((layer, index) =>
    [
      ...nameFaults(names, index),
      ...referenceFaults(layer, names),
      ...moduleFaults(layer),
      ...mayCallFaults(layer, config.checkCalls),
    ].map(([key, message]) => ({ path: ["layers", index, key], message })),
  );
}

function nameFaults(names: readonly unknown[], index: number): LayerFault[] {
  const name = names[index];
  if (name === "*") return [["name", 'cannot be "*", which stands for every layer.']];
  const first = names.indexOf(name);
  return typeof name === "string" && first < index
    ? [["name", `is a duplicate: layers[${first}] has the same name.`]]
    : [];
}

function referenceFaults(layer: Json, names: readonly unknown[]): LayerFault[] {
  return ["mayImport", "mayImportTypes", "mayCall"].flatMap((key) =>
    strings(layer[key])
      .filter((name) => !names.includes(name) && (name !== "*" || key === "mayCall"))
      .map((name): LayerFault => [
        key,
        `names ${quote(name)}, which is not a layer.${didYouMean(name, strings(names))}`,
      ]),
  );
}

function moduleFaults(layer: Json): LayerFault[] {
  const advice =
    'needs several modules, but "files" can match only one. Use a placeholder, as in "src/features/<feature>".';
  return ["isolated", "acyclic"]
    .filter((key) => layer[key] && layer.markers === undefined && hasOneModule(strings(layer.files)))
    .map((key) => [key, advice]);
}

function mayCallFaults(layer: Json, checkCalls: unknown): LayerFault[] {
  return layer.mayCall !== undefined && !checkCalls ? [["mayCall", "has no effect without checkCalls: true."]] : [];
}

function hasOneModule(files: readonly string[]): boolean {
  try {
    const included = files.flatMap(parsePattern).filter((pattern) => !pattern.negated);
    return (
      included.every((each) => each.kind === "path" && isFixed(each)) &&
      new Set(included.map((pattern) => pattern.fixed.join("/"))).size === 1
    );
  } catch (error) {
    if (error instanceof PatternError) return false;
    throw error;
  }
}
