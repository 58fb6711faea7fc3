// What Node's loader of ES modules can take, where a bundler would take more.
import { isComponent, isSource, isTypeScript } from "../base/file-kinds.js";
import { isUnreadable } from "../disk/disk.js";
import type { Architecture } from "../graph/architecture.js";
import { conditionsFor, type Importer } from "../resolve/importer.js";
import { mapTargets } from "../resolve/package-map.js";
import { isRelative, splitPackage } from "../resolve/specifier.js";
import type { Reported } from "./planner.js";

/** How Node takes a specifier of project code: it knows no alias of a tsconfig or bundler, and adds no extension. */
export function inNode(
  { resolver }: Architecture,
  importer: Importer,
  specifier: string,
): "loads" | "alias" | "incomplete" {
  const completeIf = (paths: readonly string[]): "loads" | "incomplete" =>
    paths.every((path) => isSource(path) || path.endsWith(".json") || !isRelative(path)) ? "loads" : "incomplete";
  if (isRelative(specifier)) return completeIf([specifier]);
  const own = mapTargets(importer.manifests[0]?.json.imports, specifier, new Set()).flat();
  if (own.length > 0) return completeIf(own);
  const [name, subpath] = splitPackage(specifier);
  const home = resolver.packages.homeOf(importer.folder, name);
  if (home?.kind !== "project") return "alias";
  const { exports } = resolver.manifests.in(home.folder)?.json ?? {};
  return completeIf(exports ? mapTargets(exports, `.${subpath}`, new Set()).flat() : subpath ? [`.${subpath}`] : []);
}

/** Whether the compiler itself holds a file to Node's rules for ES modules. */
export function isCompiledForNode(importer: Importer): boolean {
  return Boolean(importer.tsconfig?.followsNode) && conditionsFor(importer, "static").has("import");
}

/** Node may run a script unless an import in it shows that a bundler does. TypeScript must show that Node does. */
export function mayRunInNode({ architecture, imports, reference }: Reported): boolean {
  const { absolute } = imports.from;
  const importer = architecture.resolver.importerOf(absolute);
  if (inNode(architecture, importer, reference.specifier) !== "loads") return false;
  return (
    isCompiledForNode(importer) || (imports.writesExtensions ?? (!isTypeScript(absolute) && !isComponent(absolute)))
  );
}

/** As `mayRunInNode`, for the files that it loads too. TypeScript for a bundler may have extensions in some files only. */
export function mayRunWithoutBundler(reported: Reported): boolean {
  const { architecture, imports } = reported;
  const { absolute } = imports.from;
  if (isTypeScript(absolute) && !isCompiledForNode(architecture.resolver.importerOf(absolute))) return false;
  return mayRunInNode(reported) && !needsBundler(architecture, absolute, absolute);
}

/** Whether Node would fail on a file of the importer's own package, or on one of its imports. Other packages may be built. */
export function needsBundler(architecture: Architecture, importer: string, path: string): boolean {
  const { resolver, sources, loads } = architecture;
  const own = resolver.importerOf(path);
  if (own.home !== resolver.importerOf(importer).home || /\.(?:json|node)$/.test(path)) return false;
  if (!/\.[cm]?js$/.test(path) && !(isTypeScript(path) && isTypeScript(importer))) return true;
  const [startup, script] = [sources.startup(path), sources.script(path)];
  if (isUnreadable(startup) || isUnreadable(script) || !conditionsFor(own, "static").has("import")) return false;
  const from = architecture.file(path);
  return startup.references.some((reference) => {
    const { loader, specifier, span } = reference;
    if (
      loader !== "static" ||
      !loads.runs(from, reference) ||
      architecture.targetsFrom(from)(reference)[0]?.kind !== "file"
    )
      return false;
    const lacksAttribute =
      specifier.endsWith(".json") && !/^\s*(?:with|assert)\b/.test(script.code.slice(span[1], span[1] + 20));
    return lacksAttribute || inNode(architecture, own, specifier) !== "loads";
  });
}
