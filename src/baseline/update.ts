// What each baseline of a project becomes, given a run that has ignored them all.
import type { ESLint } from "eslint";
import type { Architecture } from "../architecture/architecture.js";
import type { Baseline } from "../architecture/baseline.js";
import { mayRestOnLeftOut } from "../architecture/left-out.js";
import { resolvePath } from "../base/paths.js";
import { coversDetails, formatRecord, idOfRecord, type BaselineRecord } from "../config/baseline-format.js";
import { rootsOf } from "../host/files.js";
import type { Host } from "../host/host.js";
import type { Run } from "../host/lint/index.js";
import type { FileResult, Recording } from "../host/lint/results.js";
import type { RecordedPart } from "../report/recording.js";
import { validConfig } from "../rules/valid-config/index.js";
import { followMoves, type Followed } from "./follow-moves.js";
import { RecordKeeper } from "./keeper.js";
import { narrowedRecordsOf, RecordIndex, replacementsFor, withoutRepeats } from "./records.js";
import type { RootedRecord } from "./rooted-records.js";

/** Every mode removes the records that hide nothing. */
export type Mode = "add" | "prune" | "follow-moves";

export interface BaselineChange {
  readonly old: Baseline;
  readonly records: readonly BaselineRecord[];
  /** A record that was only narrowed is neither added nor removed. */
  readonly added: readonly BaselineRecord[];
  readonly removed: readonly BaselineRecord[];
  /** Moved records that match no breach yet, and stay because the config or an import still names the old path. */
  readonly waiting: readonly BaselineRecord[];
  /** How many breaches `records` leave open. */
  readonly unrecorded: number;
}

export class BaselineUpdate {
  /** The parse errors, and the reports on the set-up. */
  readonly faults: ESLint.LintResult[];
  readonly keeper: RecordKeeper;
  readonly moved: Followed;
  /** One for each baseline. */
  readonly changes: readonly BaselineChange[];
  readonly #mode: Mode;
  readonly #parts: readonly RecordedPart[];
  /** The records that hide nothing. */
  readonly #unused: readonly RootedRecord[];
  /** The breaches that no record hides. */
  readonly #unhidden: readonly RootedRecord[];

  constructor(host: Host, { files, found, results }: Run, mode: Mode) {
    const roots = rootsOf(files);
    this.#mode = mode;
    this.faults = faultsIn(host, results);
    this.keeper = new RecordKeeper(host, files, this.faults);
    this.#parts = [...found.values()].flatMap((each) =>
      (each.recordings ?? []).flatMap((recording) => (isDisabled(host, each, recording) ? [] : recording.parts)),
    );
    this.#unhidden = this.#parts.flatMap(({ record, root, hiddenBy }) =>
      hiddenBy.length > 0 ? [] : { ...record, root },
    );
    const unused = [...roots.values()].map((each) => [each, this.#unusedIn(each)] as const);
    this.#unused = unused.flatMap(([, records]) => records);
    const movable =
      mode === "follow-moves"
        ? unused.flatMap(([each, records]) => records.filter((record) => !mayRestOnLeftOut(each, record)))
        : [];
    this.moved = followMoves(host.project.disk, [...roots.keys()], movable, this.#unhidden);
    this.changes = [...roots.values()].map((each) => this.#changeIn(each));
  }

  #unusedIn(architecture: Architecture): RootedRecord[] {
    const { root, baseline } = architecture;
    const live = new Set(withRoot(root, this.#parts).flatMap(({ hiddenBy }) => hiddenBy.map(formatRecord)));
    return baseline.records
      .filter((record) => !live.has(formatRecord(record)) && !this.keeper.isOfOtherConfig(architecture, record))
      .map((record) => ({ ...record, root }));
  }

  #changeIn(architecture: Architecture): BaselineChange {
    const { root, baseline: old } = architecture;
    const { keeper, moved } = this;
    const unmatched = withRoot(root, moved.unmatched);
    const waiting = unmatched.filter(({ file }) => this.faults.length > 0 || importsMissingFile(architecture, file));
    const records = withoutRepeats([
      ...old.records.filter((record) => keeper.isOfOtherConfig(architecture, record)),
      ...keeper.recordsToKeep(architecture, [...withRoot(root, this.#unused), ...unmatched]),
      ...waiting,
      ...withRoot(root, moved.doubtful),
      ...this.#recordsOfBreaches(architecture),
    ]);
    const [before, after] = [new RecordIndex(old.records), new RecordIndex(records)];
    const isKept = (record: BaselineRecord): boolean =>
      after.withSameKey(record).some((each) => coversDetails(record, each) || coversDetails(each, record));
    const hasSuccessor = (record: BaselineRecord): boolean =>
      (moved.successors.get(idOfRecord(root, record)) ?? []).some((each) => each.root !== root || isKept(each));
    return {
      old,
      records,
      added: records.filter((record) => before.covering(record).length === 0),
      removed: old.records.filter((record) => !isKept(record) && !hasSuccessor(record)),
      waiting,
      unrecorded: withoutRepeats(withRoot(root, this.#unhidden)).filter((each) => after.covering(each).length === 0)
        .length,
    };
  }

  #recordsOfBreaches(architecture: Architecture): BaselineRecord[] {
    const { root } = architecture;
    const carried = new RecordIndex(withRoot(root, this.moved.carried));
    const outdated = new RecordIndex(withRoot(root, this.#unused));
    return withRoot(root, this.#parts).flatMap((part) => {
      const { record, isUnsure } = part;
      const hiddenBy = part.hiddenBy.length > 0 ? part.hiddenBy : carried.covering(record);
      const isLoose = hiddenBy.some(({ anyImport }) => anyImport);
      // A record can be narrowed only if all that the import takes is known.
      if (hiddenBy.length > 0 && isUnsure) return hiddenBy;
      if (isLoose && !this.keeper.couldFollowAllImportsOf(architecture, record.file)) return hiddenBy;
      if (this.#mode !== "add" || !this.keeper.mayAddTo(architecture, record.file))
        return narrowedRecordsOf({ ...part, hiddenBy });
      return replacementsFor(hiddenBy.length > 0 ? hiddenBy : outdated.withSameKey(record), part);
    });
  }
}

function withRoot<Item extends { readonly root: string }>(root: string, items: readonly Item[]): Item[] {
  return items.filter((item) => item.root === root);
}

/** `file` is relative to the root of the architecture. */
function importsMissingFile(architecture: Architecture, file: string): boolean {
  const targets = architecture.targetsOfFile(resolvePath(architecture.root, file));
  return targets.some((target) => target.kind === "file" && !target.exists);
}

function faultsIn(host: Host, results: readonly ESLint.LintResult[]): ESLint.LintResult[] {
  return results.flatMap((result) => {
    const messages = result.messages.filter(({ fatal, ruleId }) => fatal ?? host.ruleOf(ruleId) === validConfig);
    const counts = { errorCount: messages.length, warningCount: 0, fixableErrorCount: 0, fixableWarningCount: 0 };
    return messages.length > 0 ? { ...result, ...counts, messages } : [];
  });
}

/** A breach under a disable comment needs no record. */
function isDisabled(host: Host, { messages, suppressedMessages = [] }: FileResult, { rule, line }: Recording): boolean {
  const isIt = (message: FileResult["messages"][number]): boolean =>
    message.line === line && host.ruleOf(message.ruleId)?.name === rule;
  return suppressedMessages.some(isIt) && !messages.some(isIt);
}
