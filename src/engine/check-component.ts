import { noUnresolvedImport } from "../rules/no-unresolved-import.js";
import type { Breach } from "../rules/rule.js";
import { parseTree } from "../syntax/parse.js";
import { clientScriptOf, scriptOf } from "../syntax/script.js";
import { toBreach } from "./breaches.js";
import { checkFile, type FileContents, type FileToCheck } from "./check-file.js";

/** As `checkFile`, for a component as ESLint's parser has read it. That leaves out `<script src>` and Astro's client scripts. */
export function checkComponent(file: FileToCheck, contents: Required<FileContents>): Breach[] {
  const { path, architectures, rules } = file;
  const { references, code, isFragment } = contents;
  const isAstro = path.endsWith(".astro");
  // Astro's processor hands ESLint each client script once more, as a block of its own.
  if (isFragment) return isAstro ? [] : checkFile(file, contents);
  if (!isAstro) return checkFile(file, { code, references: [...references, ...scriptOf(path, code.text).external] });

  const breaches = checkFile(file, contents);
  const script = clientScriptOf(path, code.text);
  const tree = parseTree(script);
  if (typeof tree !== "string")
    return [
      ...breaches,
      ...checkFile(file, { references: tree.references, code: { ...tree, text: script.code }, isFragment: true }),
    ];
  const architecture = architectures.find((each) => each.file(path).place && each.file(path).isChecked);
  if (!architecture || !rules.has(noUnresolvedImport)) return breaches;
  const message = `A script of this file ${tree}, so its imports cannot be checked. Mend it.`;
  return [...breaches, toBreach(file, noUnresolvedImport, architecture, { message, target: "<script>" })];
}
