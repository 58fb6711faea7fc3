import { isSource } from "../base/file-kinds.js";
import { isUnreadable } from "../disk/disk.js";
import { mayHoldOtherImports, parseTree } from "../syntax/parse.js";
import { rulesThatReadCode, type FileContents, type FileToCheck } from "./check-file.js";

/** Reads a saved file for `checkFile`, without ESLint. Undefined where only the file's own parser could tell what it uses. */
export function readContents(file: FileToCheck): (FileContents & { readonly text: string }) | undefined {
  const { project, path, architectures } = file;
  const script = isSource(path) ? project.sources.script(path) : undefined;
  if (!script || isUnreadable(script)) return undefined;
  const needsTree = (text: string): boolean => rulesThatReadCode(file, text).some((rule) => !rule.needsTypes);
  // Of a Vue, Svelte or Astro file, only the scripts are parsed here.
  if (script.markup !== "" && (mayHoldOtherImports(script.markup) || needsTree(script.markup))) return undefined;
  const text = script.code + script.markup;
  if (needsTree(script.code)) {
    const tree = parseTree(script);
    return typeof tree === "string" ? undefined : { text, references: tree.references, code: { ...tree, text } };
  }
  const references = architectures[0]!.referencesIn(path);
  return isUnreadable(references) ? undefined : { text, references };
}
