// Reads the code of an ESLint config. A rule cannot ask ESLint about another config, and running one is not safe.
import { isSource } from "../base/file-kinds.js";
import { oncePer } from "../base/maps.js";
import { parentOf } from "../base/paths.js";
import { PACKAGE_NAME } from "../config/settings.js";
import { isUnreadable } from "../disk/disk.js";
import type { ImportGraph } from "../graph/import-graph.js";
import { keyOfTarget, packageNameOf } from "../graph/target.js";
import { splitPackage } from "../resolve/specifier.js";
import { codeForExport } from "../syntax/code-for-export.js";
import { parseTree } from "../syntax/parse.js";

/** The statements that an ESLint config's default export needs, from that file and the project files it imports. */
export interface ConfigCode {
  readonly text: string;
  /** The files that `text` comes from. */
  readonly files: readonly string[];
  /** The files among them that import this plugin, and the imported packages that depend on it. */
  readonly declarers: readonly string[];
}

const readerFor = oncePer((graph: ImportGraph) => graph.disk.cache.brief((path) => followConfig(graph, path)));

export function readConfigCode(graph: ImportGraph, config: string): ConfigCode {
  return readerFor(graph)(config);
}

/** Whether an ESLint config is made from a file. A shared config in the workspace may run from its build output. */
export function isMadeFrom(graph: ImportGraph, config: string | undefined, file: string): boolean {
  if (config === undefined || config === file) return config === file;
  const { files } = readConfigCode(graph, config);
  return files.includes(file) || files.includes(graph.resolver.sourceOf(file));
}

function followConfig(graph: ImportGraph, config: string): ConfigCode {
  const { sources, resolver } = graph;
  const wanted = new Map<string, readonly [file: string, name: string | undefined]>([[config, [config, "default"]]]);
  const declarers = new Set<string>();
  let text = "";
  for (const [file, exported] of wanted.values()) {
    const script = sources.script(file);
    if (isUnreadable(script)) continue;
    const tree = isSource(file) ? parseTree(script) : "";
    if (typeof tree === "string") {
      // The layers may be in a JSON file.
      text += script.code;
      continue;
    }
    const { statements, imports } = codeForExport(tree, exported);
    text += statements.map(({ range }) => script.code.slice(...range)).join("\n");
    for (const { reference, name } of imports) {
      for (const target of graph.targetsFrom(file)(reference)) {
        const home =
          target.kind === "package"
            ? resolver.packages.folderOf(parentOf(file), splitPackage(target.name)[0])
            : undefined;
        if ([reference.specifier, packageNameOf(target)].includes(PACKAGE_NAME) || name === "defineLayers")
          declarers.add(file);
        else if (home !== undefined && resolver.manifests.in(home)?.dependencies.has(PACKAGE_NAME))
          declarers.add(keyOfTarget(target));
        else if (target.kind === "file") wanted.set(`${target.absolute}\0${name}`, [target.absolute, name]);
      }
    }
  }
  return { text, files: [...wanted.values()].map(([file]) => file), declarers: [...declarers] };
}
