// Reads a file for `checkFile` with oxc, and parses no more of it than the rules need.
import type { Architecture } from "../architecture/architecture.js";
import { isComponent, isSource } from "../base/file-kinds.js";
import { parentOf } from "../base/paths.js";
import { importingFile } from "../dependencies/dependency.js";
import { isUnreadable } from "../disk/disk.js";
import { withAutoImports } from "../graph/auto-imports.js";
import { CODE_RULES } from "../rules/index.js";
import type { CodeRule } from "../rules/rule.js";
import { mayImportInMarkup } from "../syntax/import-signs.js";
import type { Code } from "../syntax/parse.js";
import type { Reference } from "../syntax/reference.js";
import { scriptOf } from "../syntax/script.js";
import { isChecked, type FileToCheck } from "./file-to-check.js";

export interface FileContents {
  readonly references: readonly Reference[];
  /** Without it, the rules that read a syntax tree are left out. */
  readonly code?: Code;
  /** Set for less than a file, such as a code block in Markdown. The rules for a file as a whole are left out. */
  readonly isFragment?: boolean;
}

/** Reads the saved file. Undefined if oxc is not enough, so that ESLint's parser has to read it. */
export function readContents(
  file: FileToCheck,
  mayImportIn: (markup: string) => boolean = mayImportInMarkup,
): FileContents | undefined {
  const { path, architectures } = file;
  const { sources, disk } = architectures.all[0];
  if (!isSource(path)) return undefined;
  if (!importsMatter(file)) return { references: [] };
  const needsTree = (text: string): boolean => codeRulesFor(file, text).some(({ rule }) => !rule.needsTypes);
  if (isComponent(path) || codeRulesFor(file, undefined).length > 0) {
    const script = sources.script(path);
    if (isUnreadable(script)) return undefined;
    // Of a Vue, Svelte or Astro file, only the scripts are parsed here.
    if (script.markup !== "" && (mayImportIn(script.markup) || needsTree(script.markup))) return undefined;
    if (needsTree(script.code)) return parseContents(file, String(disk.readText(path)));
  }
  const references = sources.references(path);
  return isUnreadable(references) ? undefined : { references };
}

/** With the whole syntax tree. Undefined if oxc cannot parse the text. */
export function parseContents({ path, architectures }: FileToCheck, text: string): FileContents | undefined {
  const tree = architectures.all[0].sources.tree(path, scriptOf(path, text));
  return typeof tree === "string" ? undefined : { references: tree.references, code: { ...tree, text } };
}

/** For code that ESLint has parsed. It adds the auto-imports. */
export function contentsOfCode(
  file: FileToCheck,
  code: Code,
  written: readonly Reference[],
): FileContents & { code: Code } {
  const { path, architectures } = file;
  const { resolver } = architectures.all[0];
  // The parsers of components differ in how much of the markup they put in the tree.
  const byOxc =
    isComponent(path) && resolver.autoImports.listsFor(path).length > 0 ? parseContents(file, code.text) : undefined;
  if (byOxc) {
    const added = byOxc.references.filter(({ autoImport }) => autoImport);
    // An import from "#imports" is replaced by the auto-imports that it names.
    const kept = written.filter(({ span }) => !added.some((each) => each.span[0] === span[0]));
    return { code, references: [...kept, ...added] };
  }
  const { references, nodes } = withAutoImports(resolver, path, code.text, { ...code, references: written });
  return { code: { ...code, nodes }, references };
}

/** The rules on the syntax tree that a file with this text could break. Without a text, any file of its layer. */
export function codeRulesFor(
  { path, architectures, rules }: FileToCheck,
  text: string | undefined,
): { rule: CodeRule; architecture: Architecture }[] {
  const found = [];
  for (const architecture of architectures.applyingTo(path)) {
    const file = importingFile(architecture, path);
    for (const rule of file.from.isChecked ? CODE_RULES : [])
      if (rules.has(rule) && rule.mayBeBrokenBy(file, text)) found.push({ rule, architecture });
  }
  return found;
}

/**
 * False for most tests and ignored files. Their imports still matter if an architecture that does not apply to them may
 * judge some, or if there is no `eslint.config.*`: a config of another name is recognised by its imports.
 */
function importsMatter(file: FileToCheck): boolean {
  const { path, architectures } = file;
  const hasOthers = architectures.applyingTo(path).length < architectures.all.length;
  return isChecked(file) || hasOthers || !architectures.all[0].eslintConfigs.nearest(parentOf(path));
}
