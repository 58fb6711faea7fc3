import { noUnresolvedImport } from "../rules/no-unresolved-import.js";
import type { Breach } from "../rules/rule.js";
import { parseTree, type Code } from "../syntax/parse.js";
import { scriptWithoutFrontmatter, scriptOf } from "../syntax/script.js";
import { toBreach } from "./breaches.js";
import { checkFile } from "./check-file.js";
import type { FileToCheck } from "./file-to-check.js";
import type { FileContents } from "./read-contents.js";

/** Breaches, with the syntax tree from which their edits can be worked out. */
interface Checked {
  readonly breaches: readonly Breach[];
  readonly code?: Code;
}

/**
 * As `checkFile`, for a Vue, Svelte or Astro file. It adds what ESLint's parser leaves out: the `src` attribute of a
 * block, and scripts that the parser takes for text.
 */
export function checkComponent(file: FileToCheck, contents: FileContents & { code: Code }): Checked[] {
  const { path } = file;
  const { references, code, isFragment } = contents;
  const isAstro = path.endsWith(".astro");
  // Astro's processor hands ESLint each client script once more, as a block of its own.
  if (isFragment) return isAstro ? [] : [{ breaches: checkFile(file, contents), code }];
  const external = isAstro ? [] : scriptOf(path, code.text).external;
  const parsed = { breaches: checkFile(file, { code, references: [...references, ...external] }), code };
  // Svelte's parser takes the "<!--" in a string for the start of a comment, and passes over a script after it.
  if (!isAstro && !(path.endsWith(".svelte") && code.text.includes("<!--"))) return [parsed];

  const tree = parseTree(scriptWithoutFrontmatter(path, code.text));
  if (typeof tree === "string") return [parsed, { breaches: breachesOfBrokenScript(file, tree) }];
  const reported = new Set(parsed.breaches.map(({ span }) => span?.[0]));
  const scripts = { ...tree, text: code.text };
  const own = checkFile(file, { references: tree.references, code: scripts, isFragment: true });
  return [
    parsed,
    { breaches: own.filter(({ span }) => !reported.has(span?.[0])), code: isAstro ? undefined : scripts },
  ];
}

function breachesOfBrokenScript(file: FileToCheck, problem: string): Breach[] {
  const { path, architectures, rules } = file;
  const architecture = architectures
    .applyingTo(path)
    .find((each) => each.file(path).place && each.file(path).isChecked);
  if (!architecture || !rules.has(noUnresolvedImport)) return [];
  const message = { messageId: "brokenScript", problem };
  return [toBreach(file, noUnresolvedImport, architecture, { message, target: "<script>" })];
}
