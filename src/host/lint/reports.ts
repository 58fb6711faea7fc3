// Words the engine's breaches as ESLint would, for the files that ESLint does not lint.
import type { Linter } from "eslint";
import { groupIntoReports, messageOf } from "../../check/breaches.js";
import type { FileToCheck } from "../../check/check-file.js";
import { recordedPartsOf } from "../../eslint/recorder.js";
import type { Breach } from "../../rules/rule.js";
import type { FileConfig } from "../host.js";
import type { SourceText } from "../../syntax/source-text.js";
import type { Report } from "./protocol.js";

/** In the order in which ESLint would list them. */
export function reportsOf(file: FileToCheck, source: SourceText, breaches: readonly Breach[]): Report[] {
  return groupIntoReports(breaches)
    .map((group) => reportOf(file, source, group))
    .sort(({ place: a }, { place: b }) => a.line - b.line || a.column - b.column);
}

function reportOf(file: FileToCheck, source: SourceText, group: readonly Breach[]): Report {
  const breach = group[0]!;
  const { rule, span = source.firstLine } = breach;
  const [start, end] = [source.eslintPositionAt(span[0]), source.eslintPositionAt(span[1])];
  return {
    rule: rule.name,
    message: messageOf(breach),
    place: { ...start, endLine: end.line, endColumn: end.column },
    parts: file.ignoresBaseline && !rule.reportsOnSetup ? recordedPartsOf(group, file) : undefined,
  };
}

export function toMessage(config: FileConfig, { rule, message, place }: Report): Linter.LintMessage {
  const severity = [...config.errors].some(({ name }) => name === rule) ? 2 : 1;
  return { ruleId: `${config.prefixes[0]}/${rule}`, severity, message, ...place, messageId: "finding" };
}
