// ESLint 10 gives each file the nearest config alone, so one in a subfolder turns the layers off there.
import { isEslintConfig } from "../../base/file-kinds.js";
import { getOrAdd } from "../../base/maps.js";
import { isAbsolute, parentOf, relativePath } from "../../base/paths.js";
import { quoteAll } from "../../base/text.js";
import { judgedPatternsOf, type Layer, type Policy } from "../../config/policy.js";
import { NAMESPACE } from "../../config/settings.js";
import { isUnreadable } from "../../disk/disk.js";
import type { Architecture } from "../../architecture/architecture.js";
import { isJudged } from "../../architecture/bans.js";
import { needsLayer } from "../../architecture/needs-layer.js";
import { relativeSpecifier } from "../../resolve/specifier.js";
import type { Fault } from "./messages.js";
import { readConfigCode, type ConfigCode } from "../../architecture/config-code.js";

const QUOTES = ['"', "'", "`"];

/** A fault for each other ESLint config that governs files of an architecture, and lacks it. `path` is its own config. */
export function nestedConfigFaults(architecture: Architecture, path: string): Fault[] {
  const { graph, eslintConfigs, policy, configFolder } = architecture;
  // Under `--config`, no other config has a say.
  const isFound = isEslintConfig(path) && parentOf(path) === configFolder;
  const governed = isFound ? layersByConfig(architecture, path) : new Map<string, Set<Layer>>();
  if (governed.size === 0) return [];
  const own = readConfigCode(graph, path);
  // Under `--config`, and on ESLint 9, a nested config is linted with layers that it does not declare.
  if (own.declarers.length === 0) return [];
  const sharesRuleSet = ({ declarers }: ConfigCode): boolean => declarers.some((each) => own.declarers.includes(each));
  // Where a config further up has the same rule set, that one reports.
  const outer = eslintConfigs.nearest(parentOf(configFolder));
  if (outer !== undefined && outer !== path && sharesRuleSet(readConfigCode(graph, outer))) return [];

  const checks = policy.layers.length > 0 ? "these layers" : "these checks";
  const hasFixedRoot = isAbsolute(policy.config.root ?? "");
  return [...governed].flatMap(([other, layers]): Fault[] => {
    const code = readConfigCode(graph, other);
    if (sharesRuleSet(code) ? hasFixedRoot : code.declarers.length > 0 && repeatsRuleSet(code, policy)) return [];
    const file = relativePath(configFolder, other);
    const where = { file, folder: relativePath(configFolder, parentOf(other)) || ".", checks };
    if (sharesRuleSet(code)) return [{ target: file, message: { messageId: "nestedRoot", ...where } }];
    const names = [...layers].map(({ name }) => name);
    const files = names.length > 0 ? `the files of ${quoteAll(names, "and")}` : "the files";
    const messageId = hasFixedRoot ? "nestedConfig" : "nestedConfigAndRoot";
    return [{ target: file, message: { messageId, ...where, files, line: lineToAdd(architecture, path, own, other) } }];
  });
}

/** Whether a config's code spells out a rule set of its own with the same layers or, if there are none, the same checks. */
function repeatsRuleSet({ text }: ConfigCode, { layers, forbid, checkPackages }: Policy): boolean {
  const hasString = (value: string): boolean => QUOTES.some((mark) => text.includes(mark + value + mark));
  if (layers.length > 0) return layers.every(({ name }) => hasString(name));
  return forbid.every(({ config }) => hasString(config.reason)) && (!checkPackages || text.includes("checkPackages"));
}

/** The other ESLint configs that govern files which an architecture judges, each with the layers there. */
function layersByConfig(architecture: Architecture, own: string): Map<string, Set<Layer>> {
  const { policy, disk, eslintConfigs } = architecture;
  const governed = new Map<string, Set<Layer>>();
  const patterns = judgedPatternsOf(policy);
  // Most projects have one config, and the names of their files tell that sooner than their places.
  const hasOtherConfig = (start: string): boolean =>
    eslintConfigs.nearest(disk.realPath(start)) !== own ||
    [...disk.walk(start)].some((path) => isEslintConfig(path) && parentOf(path) !== parentOf(own));
  if (![...new Set(patterns.map((pattern) => architecture.startOf(pattern)))].some(hasOtherConfig)) return governed;
  for (const file of architecture.filesNearAny(patterns)) {
    const { absolute, folder, place, isSource, isChecked } = file;
    const config = isSource && isChecked ? eslintConfigs.nearest(folder.absolute) : undefined;
    if (config === undefined || config === own || !needsLayer(disk, absolute)) continue;
    if (!policy.scope.covers(file) && !isJudged(architecture, file)) continue;
    const found = getOrAdd(governed, config, () => new Set());
    if (place) found.add(place.layer);
  }
  return governed;
}

function lineToAdd(architecture: Architecture, config: string, { declarers }: ConfigCode, other: string): string {
  const { sources, disk } = architecture;
  const exportsRuleSet = (file: string): boolean => {
    const exports = sources.exports(file);
    const flows = isUnreadable(exports) ? [] : (exports.named.get("default")?.flows ?? []);
    return flows.some(({ name }) => name === "defineLayers");
  };
  const layersFile = declarers.filter((file) => isAbsolute(file) && file !== config).find(exportsRuleSet);
  const specifier = JSON.stringify(relativeSpecifier(other, layersFile ?? config));
  const text = disk.readText(other);
  const isCommonJs = typeof text === "string" && /\bmodule\.exports\b/.test(text);
  const module = isCommonJs ? `require(${specifier})` : `(await import(${specifier}))`;
  const isEsm = (file: string): boolean => {
    const exports = sources.exports(file);
    return !isUnreadable(exports) && exports.named.has("default");
  };
  const value = isCommonJs && !isEsm(layersFile ?? config) ? module : `${module}.default`;
  return layersFile ? value : `...${value}.filter((each) => each.settings?.["${NAMESPACE}"])`;
}
