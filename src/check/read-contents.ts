import { isComponent, isSource } from "../base/file-kinds.js";
import { parentOf } from "../base/paths.js";
import { isUnreadable } from "../disk/disk.js";
import { mayImportInMarkup } from "../syntax/import-signs.js";
import { parseTree } from "../syntax/parse.js";
import { isChecked, rulesThatReadCode, type FileContents, type FileToCheck } from "./check-file.js";

/** Reads a saved file for `checkFile`, without ESLint. Undefined where only the file's own parser could tell what it uses. */
export function readContents(
  file: FileToCheck,
  mayImportIn: (markup: string) => boolean = mayImportInMarkup,
): FileContents | undefined {
  const { project, path } = file;
  if (!isSource(path)) return undefined;
  if (!importsMatter(file)) return { references: [] };
  const needsTree = (text?: string): boolean => rulesThatReadCode(file, text).some((rule) => !rule.needsTypes);
  if (isComponent(path) || needsTree()) {
    const script = project.sources.script(path);
    if (isUnreadable(script)) return undefined;
    // Of a Vue, Svelte or Astro file, only the scripts are parsed here.
    if (script.markup !== "" && (mayImportIn(script.markup) || needsTree(script.markup))) return undefined;
    const tree = needsTree(script.code) ? parseTree(script) : undefined;
    if (typeof tree === "string") return undefined;
    if (tree) return { references: tree.references, code: { ...tree, text: script.code + script.markup } };
  }
  const references = project.sources.skimmed(path);
  return isUnreadable(references) ? undefined : { references };
}

/** False for most tests. A call that is far from a file may still check it, and a config of any name is known by an import. */
function importsMatter(file: FileToCheck): boolean {
  const { project, path, architectures } = file;
  const hasFarCalls = architectures.length < architectures[0]!.peers.all.length;
  return isChecked(file) || hasFarCalls || project.configFolderAbove(parentOf(path)) === undefined;
}
