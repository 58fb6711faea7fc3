// Without the list that a tool generates, its auto-imports would pass unseen.
import type { Architecture } from "../../architecture/architecture.js";
import { isJudged } from "../../architecture/bans.js";
import { needsLayer } from "../../architecture/needs-layer.js";
import { childOf, parentOf, relativePath } from "../../base/paths.js";
import { quote } from "../../base/text.js";
import { judgedPatternsOf } from "../../config/policy.js";
import type { Tool } from "../../resolve/auto-imports/tool.js";
import type { Fault, FaultMessage } from "./messages.js";

/** Each is put down to the first architecture that it affects, so that several give one report. */
export function missingListFaults(architecture: Architecture): Fault[] {
  const { peers } = architecture;
  const isFirst = (key: string): boolean => peers.all.find((each) => toolsWithoutList(each).has(key)) === architecture;
  return [...toolsWithoutList(architecture)]
    .filter(([key]) => isFirst(key))
    .map(([, tool]) => ({ target: tool.name, message: missingListMessage(architecture.configFolder, tool) }));
}

export function missingListMessage(root: string, { name, folder, advice }: Tool): FaultMessage {
  return {
    messageId: "missingList",
    tool: name,
    folder: folder === root ? "this project" : quote(relativePath(root, folder)),
    advice,
  };
}

/** Those that import into files which an architecture judges. */
function toolsWithoutList(architecture: Architecture): Map<string, Tool> {
  const { disk, resolver, policy } = architecture;
  const starts = judgedPatternsOf(policy).map((pattern) => architecture.startOf(pattern));
  const folders = new Set(starts.map((start) => (disk.isFile(start) ? parentOf(start) : start)));
  const hasJudgedFile = (folder: string): boolean =>
    [...disk.list(folder).children.keys()]
      .map((name) => architecture.file(childOf(folder, name)))
      .some(
        (file) => file.isSource && file.isChecked && isJudged(architecture, file) && needsLayer(disk, file.absolute),
      );
  const tools = new Map<string, Tool>();
  for (const folder of folders) {
    for (const [name, kind] of disk.list(folder).children)
      if (kind === "folder" && name !== "node_modules" && !name.startsWith(".")) folders.add(childOf(folder, name));
    for (const tool of resolver.autoImports.withoutList(folder)) {
      const key = `${tool.name} ${tool.folder}`;
      if (!tools.has(key) && hasJudgedFile(folder)) tools.set(key, tool);
    }
  }
  return tools;
}
