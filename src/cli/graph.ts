import { resolvePath } from "../base/paths.js";
import { SetupError } from "../base/setup-error.js";
import { replaceFiles } from "../disk/write.js";
import { chooseFormat, CLEAN, type Command } from "./command.js";
import { stageFor } from "./stage.js";
import { lintedFiles } from "../host/files.js";
import { Host } from "../host/host.js";
import { DEFAULT_LIMIT, planMoves } from "../moves/plan.js";
import { importsOf } from "../views/graph/breaches.js";
import { buildGraph } from "../views/graph/build.js";
import { graphHtml } from "../views/graph/html.js";
import { graphJson } from "../views/graph/json.js";
import { graphMarkdown } from "../views/graph/markdown.js";
import { graphMermaid } from "../views/graph/mermaid.js";
import { isWrittenGraph } from "../views/graph/signature.js";
import { graphSvg } from "../views/graph/svg.js";
import { planView } from "../views/plan/model.js";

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

export const graph: Command = async (invocation, terminal) => {
  const implied =
    invocation.output === undefined
      ? "markdown"
      : BY_EXTENSION.get(invocation.output.replace(/.*\./s, "").toLowerCase());
  const named = invocation.format ?? implied;
  if (named === undefined) {
    throw new SetupError(
      `the name ${invocation.output} does not tell the format. End it in .html, .svg, .mmd, .json or .md, or pass --format.`,
    );
  }
  const format = chooseFormat(named, Object.keys(FORMATS) as Format[]);
  const host = new Host(invocation);
  const { disk } = host.project;
  const output = invocation.output === undefined ? undefined : resolvePath(host.cwd, invocation.output);
  const old = output !== undefined && disk.isFile(output) ? disk.readText(output) : "";
  if (typeof old !== "string" || (old.trim() !== "" && !isWrittenGraph(old))) {
    throw new SetupError(
      `${output} exists, and is not a graph that this command wrote. Delete it, or choose another --output.`,
    );
  }

  const files = await lintedFiles(host, []);
  const model = buildGraph(host, files);
  for (const { file, problem } of model.configs.flatMap(({ unread }) => unread))
    terminal.warn(`Left out: ${file} ${problem}.`);
  const hasBreaches = model.configs.flatMap(importsOf).some(({ breach }) => breach && breach.state !== "excepted");
  // The page is the same from any folder.
  const stage = format === "html" && hasBreaches ? stageFor(host, files, host.folder) : undefined;
  const text = FORMATS[format]({ ...model, plan: stage && planView(stage, await planMoves(stage, DEFAULT_LIMIT)) });
  if (output === undefined) terminal.printAsIs(text.replace(/\n$/, ""));
  else {
    await replaceFiles(new Map([[output, text]]));
    terminal.print(`Wrote ${invocation.output}.`);
  }
  return CLEAN;
};
