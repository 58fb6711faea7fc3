import { noUnresolvedImport } from "../rules/no-unresolved-import.js";
import type { Breach } from "../rules/rule.js";
import { parseTree, type Code } from "../syntax/parse.js";
import { scriptWithoutFrontmatter, scriptOf } from "../syntax/script.js";
import { toBreach } from "./breaches.js";
import { checkFile } from "./check-file.js";
import type { FileToCheck } from "./file-to-check.js";
import type { FileContents } from "./read-contents.js";

/** As `checkFile`, for a component as ESLint's parser has read it. That leaves out `<script src>`, and takes some scripts for text. */
export function checkComponent(file: FileToCheck, contents: FileContents & { code: Code }): Breach[] {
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
  const architecture = architectures
    .applyingTo(path)
    .find((each) => each.file(path).place && each.file(path).isChecked);
  if (!architecture || !rules.has(noUnresolvedImport)) return breaches;
  const message = { messageId: "brokenScript", problem: tree };
  return [...breaches, toBreach(file, noUnresolvedImport, architecture, { message, target: "<script>" })];
}
