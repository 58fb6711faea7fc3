// The one verdict on a file. ESLint's rules, the commands and the suggested edits all get it here.
import type { Architecture } from "../graph/architecture.js";
import { RULES } from "../rules/index.js";
import type { ActiveRules, Breach, Code, Rule } from "../rules/rule.js";
import type { Reference } from "../syntax/reference.js";
import { toBreach } from "./breaches.js";
import { ImportChecker } from "./import-checker.js";
import type { Project } from "./project.js";

const WHOLE_FILE_RULES = RULES.filter((rule) => rule.checkWholeFile);

export interface FileToCheck {
  readonly project: Project;
  /** Its real path. It need not be on disk. */
  readonly path: string;
  /** The calls of `defineLayers` that have a say on it. Their `peers` has all that apply. */
  readonly architectures: readonly Architecture[];
  readonly rules: ActiveRules;
  /** Set while the baseline is being written, so that it hides nothing. */
  readonly ignoresBaseline?: boolean;
}

export interface FileContents {
  readonly references: readonly Reference[];
  /** Without it, the rules that read a syntax tree are left out. */
  readonly code?: Code;
  /** Set for less than a file, such as a code block in Markdown. The rules for a file as a whole are left out. */
  readonly isFragment?: boolean;
}

/** Every breach in a file, excepted and baselined ones too. */
export function checkFile(file: FileToCheck, { references, code, isFragment }: FileContents): Breach[] {
  const { project, path, architectures, rules, ignoresBaseline = false } = file;
  const breaches = checkImports(file, references, code);
  for (const architecture of architectures[0]!.peers.near(path)) {
    const from = architecture.file(path);
    if (!from.isChecked) continue;
    for (const { rule, check } of project.checksFor(architecture, from, rules).code) {
      if (!code || (rule.needsTypes && !code.parserServices) || !check.mayFindIn(code.text)) continue;
      for (const finding of check.find(code, from)) breaches.push(toBreach(file, rule, architecture, finding));
    }
  }
  for (const rule of isFragment ? [] : WHOLE_FILE_RULES) {
    if (!rules.has(rule)) continue;
    for (const finding of rule.checkWholeFile!({ project, path, architectures, references, ignoresBaseline }))
      breaches.push(toBreach(file, rule, finding.architecture, finding));
  }
  return breaches;
}

/** The breaches that imports make in a file, or would make if they were added to its `code`. */
export function checkImports(file: FileToCheck, references: readonly Reference[], code: Code | undefined): Breach[] {
  const breaches: Breach[] = [];
  for (const [architecture, own] of file.architectures[0]!.peers.judging(file.path, references)) {
    const from = architecture.file(file.path);
    if (from.isChecked && own.length > 0) new ImportChecker(file, architecture, from, code).addBreaches(own, breaches);
  }
  return breaches;
}

/** The rules that need the syntax tree of a file. With its `text`, only those that it could break. */
export function rulesThatReadCode({ project, path, architectures, rules }: FileToCheck, text?: string): Rule[] {
  return architectures.flatMap((architecture) => {
    const from = architecture.file(path);
    const checks = from.isChecked ? project.checksFor(architecture, from, rules).code : [];
    return checks.filter(({ check }) => text === undefined || check.mayFindIn(text)).map(({ rule }) => rule);
  });
}

/** False for a test, and for a file that `ignore` covers. */
export function isChecked({ path, architectures }: Pick<FileToCheck, "path" | "architectures">): boolean {
  return architectures.some((architecture) => architecture.file(path).isChecked);
}
