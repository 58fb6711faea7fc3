// ESLint 10 gives each file the nearest config alone, so one in a subfolder turns the layers off there.
import { isEslintConfig } from "../../base/file-kinds.js";
import { getOrAdd } from "../../base/maps.js";
import { isAbsolute, parentOf, relativePath } from "../../base/paths.js";
import { quoteAll } from "../../base/text.js";
import { judgedPatternsOf, type Layer, type Policy } from "../../config/policy.js";
import { NAMESPACE } from "../../config/settings.js";
import { isUnreadable } from "../../disk/disk.js";
import type { Architecture } from "../../graph/architecture.js";
import { isJudged } from "../../graph/bans.js";
import { needsLayer } from "../../graph/needs-layer.js";
import { relativeSpecifier } from "../../resolve/specifier.js";
import type { Finding, ProjectQueries } from "../rule.js";
import { readConfigCode, type ConfigCode } from "./config-code.js";

const QUOTES = ['"', "'", "`"];
const FIX_ROOT = 'Give defineLayers an absolute "root", such as import.meta.dirname.';

/** A finding for each other ESLint config that governs files of the call, and does not have its layers. `path` is the call's own config. */
export function nestedConfigFindings(project: ProjectQueries, architecture: Architecture, path: string): Finding[] {
  const governed = isEslintConfig(path)
    ? layersByConfig(project, architecture, parentOf(path))
    : new Map<string, Set<Layer>>();
  if (governed.size === 0) return [];
  const own = readConfigCode(architecture, path);
  // Under `--config`, and on ESLint 9, a nested config is linted with layers that it does not declare.
  if (own.declarers.length === 0) return [];
  const sharesCall = ({ declarers }: ConfigCode): boolean => declarers.some((each) => own.declarers.includes(each));
  // Where a config further up has the same call, that one reports.
  const outer = project.configFolderAbove(parentOf(parentOf(path)));
  if (
    outer !== undefined &&
    outer !== parentOf(path) &&
    sharesCall(readConfigCode(architecture, project.configFileIn(outer)!))
  )
    return [];

  const call = architecture.policy.layers.length > 0 ? "these layers" : "these checks";
  const hasFixedRoot = isAbsolute(architecture.policy.config.root ?? "");
  return [...governed].flatMap(([folder, layers]) => {
    const other = project.configFileIn(folder)!;
    const code = readConfigCode(architecture, other);
    if (sharesCall(code) ? hasFixedRoot : code.declarers.length > 0 && repeatsCall(code, architecture.policy))
      return [];
    const [file, where] = [other, folder].map((each) => relativePath(parentOf(path), each) || ".");
    if (sharesCall(code))
      return [{ message: `${file} has ${call}, but starts their patterns at ${where}. ${FIX_ROOT}`, target: file! }];
    const names = [...layers].map(({ name }) => name);
    const what = names.length > 0 ? `the files of ${quoteAll(names, "and")}` : "the files";
    const message = `${file} does not have ${call}, so ESLint does not check ${what} below ${where}. ${hasFixedRoot ? "" : `${FIX_ROOT} `}${adviceFor(architecture, path, own, other)}`;
    return [{ message, target: file! }];
  });
}

/** Whether a config's code spells out a call of its own with the same layers or, if there are none, the same checks. */
function repeatsCall({ text }: ConfigCode, { layers, forbid, checkPackages }: Policy): boolean {
  const hasString = (value: string): boolean => QUOTES.some((mark) => text.includes(mark + value + mark));
  if (layers.length > 0) return layers.every(({ name }) => hasString(name));
  return forbid.every(({ config }) => hasString(config.reason)) && (!checkPackages || text.includes("checkPackages"));
}

/** The folders of the other ESLint configs that govern files which a call judges, each with the layers there. */
function layersByConfig(project: ProjectQueries, architecture: Architecture, own: string): Map<string, Set<Layer>> {
  const { policy, disk } = architecture;
  const governed = new Map<string, Set<Layer>>();
  const patterns = judgedPatternsOf(policy);
  // Most projects have one config, and the names of their files tell that sooner than their places.
  const hasOtherConfig = (start: string): boolean =>
    project.configFolderAbove(disk.realPath(start)) !== own ||
    [...disk.walk(start)].some((path) => isEslintConfig(path) && parentOf(path) !== own);
  if (![...new Set(patterns.map((pattern) => architecture.startOf(pattern)))].some(hasOtherConfig)) return governed;
  for (const file of architecture.filesNearAny(patterns)) {
    const { absolute, folder, place, isSource, isChecked } = file;
    const configFolder = isSource && isChecked ? project.configFolderAbove(folder.absolute) : undefined;
    if (configFolder === undefined || configFolder === own || !needsLayer(disk, absolute)) continue;
    if (!policy.scope.covers(file) && !isJudged(architecture, file)) continue;
    const found = getOrAdd(governed, configFolder, () => new Set());
    if (place) found.add(place.layer);
  }
  return governed;
}

function adviceFor(architecture: Architecture, config: string, { declarers }: ConfigCode, other: string): string {
  const { sources, disk } = architecture;
  const exportsCall = (file: string): boolean => {
    const exports = sources.exports(file);
    const flows = isUnreadable(exports) ? [] : (exports.named.get("default")?.flows ?? []);
    return flows.some(({ name }) => name === "defineLayers");
  };
  const layersFile = declarers.filter((file) => isAbsolute(file) && file !== config).find(exportsCall);
  const specifier = JSON.stringify(relativeSpecifier(other, layersFile ?? config));
  const text = disk.readText(other);
  const isCommonJs = typeof text === "string" && /\bmodule\.exports\b/.test(text);
  const module = isCommonJs ? `require(${specifier})` : `(await import(${specifier}))`;
  const isEsm = (file: string): boolean => {
    const exports = sources.exports(file);
    return !isUnreadable(exports) && exports.named.has("default");
  };
  const value = isCommonJs && !isEsm(layersFile ?? config) ? module : `${module}.default`;
  const line = layersFile ? value : `...${value}.filter((each) => each.settings?.["${NAMESPACE}"])`;
  return `Add this to the list that the file exports, or list the folder in "ignore": ${line}`;
}
