// The one reporter: from a file's breaches to what users see. ESLint's rules, `check`, `baseline` and `init` all use it.
import { lowest, type NonEmpty } from "../base/lists.js";
import { groupBy } from "../base/maps.js";
import type { FileToCheck } from "../check/file-to-check.js";
import { editorFor, type Edits } from "../repair/edits.js";
import { RULES } from "../rules/index.js";
import { noDirectDb } from "../rules/no-direct-db.js";
import { noPrivateImport } from "../rules/no-private-import.js";
import { noUndeclaredDependency } from "../rules/no-undeclared-dependency/index.js";
import { noUnresolvedImport } from "../rules/no-unresolved-import.js";
import type { Breach, Rule } from "../rules/rule.js";
import { validConfig } from "../rules/valid-config/index.js";
import { spanOfString } from "../syntax/disable-comments.js";
import type { Code } from "../syntax/parse.js";
import type { Span } from "../syntax/reference.js";
import { scriptOf } from "../syntax/script.js";
import { labelledMessageOf } from "./advice.js";
import { recordedPartsOf, type RecordedPart } from "./recording.js";

/** Their verdict on a target hardly rests on the layers, so one report serves all architectures. */
const SAME_FOR_ALL: readonly Rule[] = [noDirectDb, noPrivateImport, noUndeclaredDependency, noUnresolvedImport];

export interface Report extends Edits {
  readonly rule: Rule;
  readonly messageId: string;
  readonly text: string;
  readonly span: Span;
  /** Only while the baseline is being written. */
  readonly parts: readonly RecordedPart[];
}

export interface Reporting {
  /** The text of the file. */
  readonly text: string;
  /** Without its syntax tree, the reports have no edits. */
  readonly code?: Code;
  /** Turns `autofix` on for every architecture. */
  readonly fixesAll?: boolean;
}

/** In the order of their places. */
export function reportsOf(file: FileToCheck, breaches: readonly Breach[], reporting: Reporting): Report[] {
  const { text, code, fixesAll = false } = reporting;
  const groups = groupIntoReports(breaches);
  if (groups.length === 0) return [];
  const shown = groups.map(([breach]) => breach);
  const editsFor = code && !file.writesBaseline ? editorFor(file, code, shown, { fixesAll }) : undefined;
  const reports = groups.map((group): Report => {
    const [breach] = group;
    const { rule, message, span, about } = breach;
    const ofString = about === undefined ? undefined : spanOfString(scriptOf(file.path, text), about);
    return {
      rule,
      messageId: message.messageId,
      // The advice takes a look at the whole project, and `baseline` shows only the faults of the set-up.
      text: file.writesBaseline && rule !== validConfig ? breach.text : labelledMessageOf(breach),
      span: span ?? ofString ?? [0, text.search(/$/m)],
      parts: file.writesBaseline ? recordedPartsOf(group, file.path) : [],
      ...(editsFor?.(breach) ?? { suggestions: [] }),
    };
  });
  return reports.sort((a, b) => a.span[0] - b.span[0]);
}

/**
 * Groups the open breaches. The first of each group is shown, and the others would show once it is gone. One place in
 * the code gets one report from each architecture, unless two say the same.
 */
export function groupIntoReports(breaches: readonly Breach[]): NonEmpty<Breach>[] {
  const open = breaches.filter(({ status }) => status === "open");
  const byPlace = groupBy(open, (breach) => {
    const { span, architecture } = breach;
    return span ? `${span.join()} ${architecture.peers.all.indexOf(architecture)}` : breach;
  });
  const groups = [...byPlace.values()].map((group): NonEmpty<Breach> => {
    const first = lowest(group, ({ rule }) => RULES.indexOf(rule));
    return [first, ...group.filter((breach) => breach !== first)];
  });
  const byContent = groupBy(groups, ([{ span, rule, target, text, dependency }]) => {
    // Architectures with different roots have different paths for one file.
    const what = dependency?.to.kind === "file" ? dependency.to.file.absolute : target;
    return `${span?.[0]} ${rule.name} ${SAME_FOR_ALL.includes(rule) ? what : text}`;
  });
  return [...byContent.values()].map(([first, ...same]) => [...first, ...same.flat()]);
}
