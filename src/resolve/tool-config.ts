// Finds the settings in the config of a framework or bundler. The config is read, and never run.
import { SCRIPT_EXTENSIONS } from "../base/file-kinds.js";
import { childOf } from "../base/paths.js";
import type { Disk } from "../disk/disk.js";
import { dottedName, Flows } from "../syntax/flows.js";
import { valueOf } from "../syntax/literals.js";
import { walk, type Node } from "../syntax/nodes.js";
import { parseTree } from "../syntax/parse.js";
import { scriptOf } from "../syntax/script.js";
import { splitPackage } from "./specifier.js";

interface ToolConfig {
  /** What the file exports, inside any call such as `defineConfig(…)`. Undefined if that cannot be told. */
  readonly settings: Node | undefined;
}

/** A folder's `<tool>.config.*`, if it has one. */
export function readToolConfig(disk: Disk, folder: string, tool: string): ToolConfig | undefined {
  const { children } = disk.list(folder);
  const name = SCRIPT_EXTENSIONS.map((extension) => `${tool}.config.${extension}`).find((each) => children.has(each));
  if (name === undefined) return undefined;
  const text = disk.readSource(childOf(folder, name));
  const tree = typeof text === "string" ? parseTree(scriptOf(name, text)) : "";
  if (typeof tree === "string") return { settings: undefined };
  const exported =
    tree.program.body.find((node) => node.type === "ExportDefaultDeclaration")?.declaration ??
    tree.assignments.find(({ left }) => dottedName(left) === "module.exports")?.right;
  const value = exported && valueOf(exported);
  return { settings: value?.type === "CallExpression" ? value.arguments[0] : value };
}

/** The first argument of each call that a file makes of a package's export. */
export function optionsGivenTo(packageName: string, path: string, text: string): (Node | undefined)[] {
  const tree = parseTree(scriptOf(path, text));
  if (typeof tree === "string") return [];
  const flows = new Flows(tree);
  const options: (Node | undefined)[] = [];
  walk(tree.program, tree.keys, (node) => {
    if (node.type !== "CallExpression") return;
    const isPlugin = flows
      .of(node.callee)
      .some(
        ({ reference, steps }) =>
          splitPackage(reference.specifier)[0] === packageName &&
          !reference.specifier.endsWith("/resolvers") &&
          !steps.includes("()"),
      );
    if (isPlugin) options.push(node.arguments[0]);
  });
  return options;
}
