import { noUnresolvedImport } from "../rules/no-unresolved-import.js";
import type { Breach } from "../rules/rule.js";
import { parseTree } from "../syntax/parse.js";
import { scriptWithoutFrontmatter, scriptOf } from "../syntax/script.js";
import { toBreach } from "./breaches.js";
import { checkFile, type FileContents, type FileToCheck } from "./check-file.js";

/** As `checkFile`, for a component as ESLint's parser has read it. That leaves out `<script src>`, and takes some scripts for text. */
export function checkComponent(file: FileToCheck, contents: Required<FileContents>): Breach[] {
  const { path, architectures, rules } = file;
  const { references, code, isFragment } = contents;
  const isAstro = path.endsWith(".astro");
  // Astro's processor hands ESLint each client script once more, as a block of its own.
  if (isFragment) return isAstro ? [] : checkFile(file, contents);
  const external = isAstro ? [] : scriptOf(path, code.text).external;
  const breaches = checkFile(file, { code, references: [...references, ...external] });
  // Svelte's parser takes the "<!--" in a string for the start of a comment, and passes over a script after it.
  if (!isAstro && !(path.endsWith(".svelte") && code.text.includes("<!--"))) return breaches;

  const script = scriptWithoutFrontmatter(path, code.text);
  const tree = parseTree(script);
  if (typeof tree !== "string") {
    const reported = new Set(breaches.map(({ span }) => span?.[0]));
    const own = checkFile(file, {
      references: tree.references,
      code: { ...tree, text: script.code },
      isFragment: true,
    });
    return [...breaches, ...own.filter(({ span }) => !reported.has(span?.[0]))];
  }
  const architecture = architectures.find((each) => each.file(path).place && each.file(path).isChecked);
  if (!architecture || !rules.has(noUnresolvedImport)) return breaches;
  const message = `A script of this file ${tree}, so its imports cannot be checked. Mend it.`;
  return [...breaches, toBreach(file, noUnresolvedImport, architecture, { message, target: "<script>" })];
}
