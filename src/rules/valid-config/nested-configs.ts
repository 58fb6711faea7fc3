// ESLint 10 gives each file the nearest config alone, so one in a subfolder turns the layers off there. A rule cannot
// ask ESLint about another config, and to run one could do anything. So this reads its text, and what it imports.
import { ESLINT_CONFIGS, isEslintConfig } from "../../base/file-kinds.js";
import { getOrAdd } from "../../base/maps.js";
import { childOf, isAbsolute, parentOf, relativePath } from "../../base/paths.js";
import { quoteAll } from "../../base/text.js";
import type { Layer } from "../../config/policy.js";
import { NAMESPACE, PACKAGE_NAME } from "../../config/settings.js";
import { isUnreadable } from "../../disk/disk.js";
import type { Architecture } from "../../graph/architecture.js";
import { needsLayer } from "../../graph/needs-layer.js";
import { packageNameOf, sourceFileOf } from "../../graph/target.js";
import { isRelative, splitPackage } from "../../resolve/specifier.js";
import type { FileContext, Finding, ProjectQueries } from "../rule.js";

const QUOTES = "\"'`";

/** An ESLint config with all the project files that it imports. */
interface ConfigCode {
  readonly text: string;
  /** The files among them that use the plugin, and the installed packages that they import and that depend on it. */
  readonly declarers: readonly string[];
}

/** A finding for each other ESLint config that governs files of the call, and does not have its layers. */
export function nestedConfigFindings({ path, project }: FileContext, architecture: Architecture): Finding[] {
  const governed = isEslintConfig(path) ? layersByConfig(project, architecture) : new Map<string, Set<Layer>>();
  governed.delete(parentOf(path));
  if (governed.size === 0) return [];
  const own = readConfig(architecture, path);
  // Under `--config`, and on ESLint 9, a nested config is linted with layers that it does not declare.
  if (own.declarers.length === 0) return [];
  const sharesCall = ({ declarers }: ConfigCode): boolean => declarers.some((each) => own.declarers.includes(each));
  // Where a config further up has the same call, that one reports.
  const outer = project.configFolderAbove(parentOf(parentOf(path)));
  if (
    outer !== undefined &&
    outer !== parentOf(path) &&
    sharesCall(readConfig(architecture, configIn(architecture, outer)))
  )
    return [];

  return [...governed].flatMap(([folder, layers]) => {
    const other = configIn(architecture, folder);
    const code = readConfig(architecture, other);
    const names = [...layers].map(({ name }) => name);
    const repeatsCall =
      code.declarers.length > 0 &&
      names.every((name) => [...QUOTES].some((mark) => code.text.includes(mark + name + mark)));
    if (sharesCall(code) || repeatsCall) return [];
    const [file, where] = [other, folder].map((each) => relativePath(parentOf(path), each) || ".");
    const what = names.length > 0 ? `the files of ${quoteAll(names, "and")}` : "the files";
    const message = `${file} does not have these layers, so ESLint does not check ${what} below ${where}. ${adviceFor(architecture, path, own, other)}`;
    return [{ message, target: file! }];
  });
}

/** The folders of the ESLint configs that govern the files in a call's layers or scope, each with the layers there. */
function layersByConfig(project: ProjectQueries, architecture: Architecture): Map<string, Set<Layer>> {
  const { layers, scope } = architecture.policy;
  const patterns = [scope, ...layers.map(({ files }) => files)].flatMap(({ included }) => included);
  const governed = new Map<string, Set<Layer>>();
  for (const pattern of new Map(patterns.map((each) => [each.fixed.join("/"), each])).values()) {
    for (const { absolute, folder, segments, place, isSource, isChecked } of architecture.filesNear(pattern)) {
      const configFolder = isSource && isChecked ? project.configFolderAbove(folder.absolute) : undefined;
      if (configFolder === undefined || !(place ?? scope.covers(segments)) || !needsLayer(architecture.disk, absolute))
        continue;
      const found = getOrAdd(governed, configFolder, () => new Set());
      if (place) found.add(place.layer);
    }
  }
  return governed;
}

function configIn({ disk }: Architecture, folder: string): string {
  const { entries } = disk.list(folder);
  return childOf(
    folder,
    ESLINT_CONFIGS.find((name) => entries.has(name))!,
  );
}

function readConfig(architecture: Architecture, config: string): ConfigCode {
  const { disk, sources, resolver } = architecture;
  const files = new Set([config]);
  const declarers = new Set<string>();
  let text = "";
  for (const file of files) {
    const [own, references] = [disk.readText(file), sources.references(file)];
    if (typeof own !== "string") continue;
    text += own;
    if (own.includes(PACKAGE_NAME) || /\bdefineLayers\s*\(/.test(own)) declarers.add(file);
    const targetsOf = architecture.targetsFrom(architecture.file(file));
    for (const target of isUnreadable(references) ? [] : references.flatMap(targetsOf)) {
      if (packageNameOf(target) === PACKAGE_NAME) continue;
      const next = sourceFileOf(target);
      if (next) files.add(next.absolute);
      const home =
        target.kind === "package"
          ? resolver.packages.folderOf(parentOf(file), splitPackage(target.name)[0])
          : undefined;
      if (home !== undefined && resolver.manifests.in(home)?.dependencies.has(PACKAGE_NAME)) declarers.add(target.name);
    }
  }
  return { text, declarers: [...declarers] };
}

function adviceFor(architecture: Architecture, config: string, { declarers }: ConfigCode, other: string): string {
  const { sources, disk, policy } = architecture;
  const exportsCall = (file: string): boolean => {
    const exports = sources.exports(file);
    const flows = isUnreadable(exports) ? [] : (exports.named.get("default")?.flows ?? []);
    return flows.some(({ name }) => name === "defineLayers");
  };
  const layersFile = declarers.filter((file) => isAbsolute(file) && file !== config).find(exportsCall);
  const from = relativePath(parentOf(other), layersFile ?? config);
  const specifier = JSON.stringify(isRelative(from) ? from : `./${from}`);
  const text = disk.readText(other);
  const isCommonJs = typeof text === "string" && /\bmodule\.exports\b/.test(text);
  const module = isCommonJs ? `require(${specifier})` : `(await import(${specifier}))`;
  const isEsm = (file: string): boolean => {
    const exports = sources.exports(file);
    return !isUnreadable(exports) && exports.named.has("default");
  };
  const value = isCommonJs && !isEsm(layersFile ?? config) ? module : `${module}.default`;
  const line = layersFile ? value : `...${value}.filter((each) => each.settings?.["${NAMESPACE}"])`;
  const root = isAbsolute(policy.config.root ?? "")
    ? ""
    : 'Give defineLayers an absolute "root", such as import.meta.dirname. ';
  return `${root}Add this to the list that the file exports, or list the folder in "ignore": ${line}`;
}
