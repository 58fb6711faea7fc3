// If the list that a tool generates is missing or out of date, its auto-imports would pass unseen.
import type { Architecture } from "../../architecture/architecture.js";
import { isJudged } from "../../architecture/bans.js";
import { needsLayer } from "../../architecture/needs-layer.js";
import { childOf, parentOf, relativePath } from "../../base/paths.js";
import { quote } from "../../base/text.js";
import { judgedPatternsOf } from "../../config/policy.js";
import type { UnknownAutoImports } from "../../resolve/auto-imports/index.js";
import { wordMessage } from "../rule.js";
import { messages, type Fault, type FaultMessage } from "./messages.js";

/** Each is put down to the first architecture that it affects, so that several give one report. */
export function autoImportFaults(architecture: Architecture): Fault[] {
  const { peers } = architecture;
  const isFirst = (key: string): boolean =>
    peers.all.find((each) => unknownAutoImportsOf(each).has(key)) === architecture;
  return [...unknownAutoImportsOf(architecture)]
    .filter(([key]) => isFirst(key))
    .map(([, unknown]) => ({ target: unknown.tool.name, message: messageOn(architecture.configFolder, unknown) }));
}

/** In whole sentences, with paths from `root`. */
export function describeUnknownAutoImports(root: string, unknown: UnknownAutoImports): string {
  return wordMessage(messages, messageOn(root, unknown));
}

function messageOn(root: string, { tool: { name, folder, advice }, gone }: UnknownAutoImports): FaultMessage {
  const about = { tool: name, folder: folder === root ? "this project" : quote(relativePath(root, folder)), advice };
  return gone === undefined
    ? { messageId: "missingList", ...about }
    : { messageId: "oldList", ...about, gone: relativePath(root, gone) };
}

/** Those that import into files which an architecture judges. */
function unknownAutoImportsOf(architecture: Architecture): Map<string, UnknownAutoImports> {
  const { disk, resolver, policy } = architecture;
  const starts = judgedPatternsOf(policy).map((pattern) => architecture.startOf(pattern));
  const folders = new Set(starts.map((start) => (disk.isFile(start) ? parentOf(start) : start)));
  const hasJudgedFile = (folder: string): boolean =>
    [...disk.list(folder).children.keys()]
      .map((name) => architecture.file(childOf(folder, name)))
      .some(
        (file) => file.isSource && file.isChecked && isJudged(architecture, file) && needsLayer(disk, file.absolute),
      );
  const found = new Map<string, UnknownAutoImports>();
  for (const folder of folders) {
    for (const [name, kind] of disk.list(folder).children)
      if (kind === "folder" && name !== "node_modules" && !name.startsWith(".")) folders.add(childOf(folder, name));
    for (const unknown of resolver.autoImports.unknownIn(folder)) {
      const key = `${unknown.tool.name} ${unknown.tool.folder}`;
      if (!found.has(key) && hasJudgedFile(folder)) found.set(key, unknown);
    }
  }
  return found;
}
