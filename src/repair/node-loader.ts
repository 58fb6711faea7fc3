// What Node's loader of ES modules can take, where a bundler would take more.
import { isSource, isTypeScript } from "../base/file-kinds.js";
import { isUnreadable } from "../disk/disk.js";
import { runsOnLoad } from "../graph/erasure.js";
import type { ImportGraph } from "../graph/import-graph.js";
import { conditionsFor, type Importer } from "../resolve/importer.js";
import { mapTargets } from "../resolve/package-map.js";
import { isRelative, splitPackage } from "../resolve/specifier.js";

/** How Node takes a specifier of project code: it knows no alias of a tsconfig or bundler, and adds no extension. */
export function inNode(
  { resolver }: ImportGraph,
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

/** Whether Node would fail on a file of the importer's own package, or on one of its imports. Other packages may be built. */
export function needsBundler(graph: ImportGraph, importer: string, path: string): boolean {
  const { resolver, sources } = graph;
  const own = resolver.importerOf(path);
  if (own.home !== resolver.importerOf(importer).home || /\.(?:json|node)$/.test(path)) return false;
  if (!/\.[cm]?js$/.test(path) && !(isTypeScript(path) && isTypeScript(importer))) return true;
  const script = sources.script(path);
  if (isUnreadable(script) || !conditionsFor(own, "static").has("import")) return false;
  return graph.importsOf(path).some(({ reference, target }) => {
    const { loader, specifier, span } = reference;
    if (loader !== "static" || target.kind !== "file" || !runsOnLoad(graph, { absolute: path }, reference))
      return false;
    const lacksAttribute =
      specifier.endsWith(".json") && !/^\s*(?:with|assert)\b/.test(script.code.slice(span[1], span[1] + 20));
    return lacksAttribute || inNode(graph, own, specifier) !== "loads";
  });
}
