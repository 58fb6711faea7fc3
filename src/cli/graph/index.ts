import { resolvePath } from "../../base/paths.js";
import { SetupError } from "../../base/setup-error.js";
import { replaceFiles } from "../../disk/write.js";
import { chooseFormat, CLEAN, type Command } from "../command.js";
import { lintedFiles } from "../files.js";
import { Host } from "../host.js";
import { print, printAsIs, warn } from "../terminal.js";
import { buildGraph } from "./build.js";
import { graphHtml } from "./html.js";
import { graphJson } from "./json.js";
import { graphMarkdown } from "./markdown.js";
import { graphMermaid } from "./mermaid.js";
import { isWrittenGraph } from "./signature.js";
import { graphSvg } from "./svg.js";

const FORMATS = {
  html: graphHtml,
  svg: graphSvg,
  mermaid: graphMermaid,
  json: graphJson,
  markdown: graphMarkdown,
};
type Format = keyof typeof FORMATS;

const BY_EXTENSION: ReadonlyMap<string, Format> = new Map([
  ["html", "html"],
  ["htm", "html"],
  ["svg", "svg"],
  ["mmd", "mermaid"],
  ["mermaid", "mermaid"],
  ["json", "json"],
  ["md", "markdown"],
]);

export const graph: Command = async (invocation) => {
  const implied =
    invocation.output === undefined ? "markdown" : BY_EXTENSION.get(invocation.output.split(".").at(-1)!.toLowerCase());
  if (implied === undefined && invocation.format === undefined) {
    throw new SetupError(
      `the name ${invocation.output} tells no format. End it in .html, .svg, .mmd, .json or .md, or pass --format.`,
    );
  }
  const format = chooseFormat(invocation.format ?? implied!, Object.keys(FORMATS) as Format[]);
  const host = new Host(invocation);
  const { disk } = host.project;
  const output = invocation.output === undefined ? undefined : resolvePath(host.cwd, invocation.output);
  const old = output !== undefined && disk.isFile(output) ? disk.readText(output) : "";
  if (typeof old !== "string" || (old.trim() !== "" && !isWrittenGraph(old))) {
    throw new SetupError(
      `${output} exists, and is not a graph that this command wrote. Delete it, or choose another --output.`,
    );
  }

  const model = buildGraph(host, await lintedFiles(host, []));
  for (const { file, problem } of model.configs.flatMap(({ unread }) => unread)) warn(`Left out: ${file} ${problem}.`);
  const text = FORMATS[format](model);
  if (output === undefined) printAsIs(text.replace(/\n$/, ""));
  else {
    await replaceFiles(new Map([[output, text]]));
    print(`Wrote ${invocation.output}.`);
  }
  return CLEAN;
};
