// Checks a Vue, Svelte or Astro file for which ESLint has no parser, by its scripts alone.
import { extensionOf } from "../../base/paths.js";
import { isUnreadable } from "../../disk/disk.js";
import { checkFile, isChecked, rulesThatReadCode, type FileToCheck } from "../../check/check-file.js";
import { readContents } from "../../check/read-contents.js";
import { isDisabled } from "../../syntax/disable-comments.js";
import { SourceText } from "../../syntax/source-text.js";
import type { Report } from "./protocol.js";
import { reportsOf } from "./reports.js";

/** A wrong guess fails the file here, so prose such as "import (CSV)" must not match. */
const IMPORT_IN_MARKUP =
  /\b(?:import|require)(?:\(|\s+\(\s*["'`]|\.(?:meta\.)?(?:glob|context|resolve)\b)|\bnew\s+\w*Worker\(/;

export interface ComponentVerdict {
  readonly source: string;
  readonly reports: readonly Report[];
  /** Set if its scripts do not tell all that it uses. */
  readonly fault: string | undefined;
}

export function parserFor(path: string): string {
  return `${extensionOf(path).slice(1)}-eslint-parser`;
}

/** `prefixes` are the names under which the plugin is registered. */
export function judgeComponent(file: FileToCheck, prefixes: readonly string[]): ComponentVerdict {
  const { project, path } = file;
  const [text, script, references] = [
    project.disk.readText(path),
    project.sources.script(path),
    project.sources.skimmed(path),
  ];
  const source = typeof text === "string" ? text : "";
  if (isUnreadable(script) || isUnreadable(references)) {
    const fault = isChecked(file) && isUnreadable(references) ? `This file ${references.problem}.` : undefined;
    return { source, reports: [], fault };
  }
  const contents = readContents(file, (markup) => IMPORT_IN_MARKUP.test(markup));
  const breaches = checkFile(file, contents ?? { references }).filter(
    ({ rule, span }) =>
      !isDisabled(
        script,
        prefixes.map((prefix) => `${prefix}/${rule.name}`),
        span?.[0] ?? 0,
      ),
  );
  const isWhole = contents !== undefined && !rulesThatReadCode(file).some(({ needsTypes }) => needsTypes);
  const fault = `The scripts of this file do not tell all that it uses, so it needs a parser. Add ${parserFor(path)} to the ESLint config.`;
  return {
    source,
    reports: reportsOf(file, new SourceText(source), breaches),
    fault: isWhole || !isChecked(file) ? undefined : fault,
  };
}
