// The reports on a file that oxc reads in place of ESLint's parser.
import { isComponent } from "../base/file-kinds.js";
import { extensionOf } from "../base/paths.js";
import { checkFile } from "../check/check-file.js";
import { isChecked, type FileToCheck } from "../check/file-to-check.js";
import { codeRulesFor, parseContents, readContents, type FileContents } from "../check/read-contents.js";
import { isUnreadable } from "../disk/disk.js";
import { mayHaveEdits } from "../repair/edits.js";
import { reportsOf, type Report } from "./reports.js";

/** A wrong guess fails the file here, so prose such as "import (CSV)" must not match. */
const IMPORT_IN_MARKUP =
  /\b(?:import|require)(?:\(|\s+\(\s*["'`]|\.(?:meta\.)?(?:glob|context|resolve)\b)|\bnew\s+\w*Worker\(/;

export interface Reading {
  /** Whether ESLint has a parser for the file, which can take over. */
  readonly hasParser: boolean;
  readonly wantsEdits: boolean;
  readonly fixesAll: boolean;
}

export interface Outcome {
  readonly reports: readonly Report[];
  /** Set if the reports are not all, and no parser can tell the rest. */
  readonly fault?: string;
}

export function parserFor(component: string): string {
  return `${extensionOf(component).slice(1)}-eslint-parser`;
}

/** `edited` is the text after a fix. Without it, the file is as saved. Undefined if it takes ESLint's parser. */
export function reportWithOxc(file: FileToCheck, reading: Reading, edited?: string): Outcome | undefined {
  const { hasParser, wantsEdits, fixesAll } = reading;
  const { path, architectures } = file;
  const { disk, sources } = architectures.all[0];
  const report = (contents: FileContents): Report[] => {
    const breaches = checkFile(file, contents);
    const open = breaches.filter(({ status }) => status === "open");
    if (open.length === 0) return [];
    const text = edited ?? String(disk.readText(path));
    const needsTree = open.some(
      ({ architecture, dependency }) => dependency && (wantsEdits || fixesAll || architecture.policy.autofix),
    );
    const whole = needsTree && !contents.code && mayHaveEdits(file, text, open) ? parseContents(file, text) : undefined;
    return whole
      ? report(whole)
      : reportsOf(file, open, { text, code: needsTree ? contents.code : undefined, fixesAll });
  };

  const mayImportIn = hasParser ? undefined : (markup: string): boolean => IMPORT_IN_MARKUP.test(markup);
  const contents = edited === undefined ? readContents(file, mayImportIn) : parseContents(file, edited);
  const needsTypes = codeRulesFor(file, undefined).some(({ rule }) => rule.needsTypes);
  if (contents && !needsTypes) return { reports: report(contents) };
  if (hasParser) return undefined;
  if (!isChecked(file)) return { reports: [] };
  const references = sources.references(path);
  if (isUnreadable(references)) return { reports: [], fault: `This file ${references.problem}.` };
  return { reports: report(contents ?? { references }), fault: whyNotAll(file, needsTypes) };
}

function whyNotAll({ path, architectures }: FileToCheck, needsTypes: boolean): string {
  const unparsed = architectures.all[0].sources.problemIn(path);
  if (unparsed && !needsTypes) return `This file ${unparsed.problem}.`;
  return isComponent(path)
    ? `The markup of this file could hold a breach, so it needs a parser. Add ${parserFor(path)} to the ESLint config.`
    : "checkCalls needs type information. Give this file typescript-eslint's parser in the ESLint config.";
}
