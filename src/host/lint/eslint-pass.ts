// Has the project's ESLint lint some files, with the plugin's rules alone.
import type { ESLint, Linter } from "eslint";
import { normalizePath } from "../../base/paths.js";
import { AUTOFIX_SETTING } from "../../config/settings.js";
import { isChecked } from "../../check/check-file.js";
import { RECORDER_SETTING, type Recorder } from "../../eslint/recorder.js";
import type { LintedFile } from "../files.js";
import { orSetupError, type Host } from "../host.js";

/** So few that the progress display keeps moving. */
const FILES_IN_A_BATCH = 25;

/** What a result has besides its path and its counts. */
export type Messages = Pick<ESLint.LintResult, "messages"> &
  Partial<Pick<ESLint.LintResult, "suppressedMessages" | "source" | "output">>;

/** Which reports are fixed. */
export type Fixing = "all" | "errors";

interface Options {
  readonly recorder: Recorder | undefined;
  readonly fix: Fixing | undefined;
  readonly withTypes: boolean;
}

export class EslintPass {
  readonly #host: Host;
  readonly #eslint: ESLint;
  readonly #waiting: Map<string, LintedFile> = new Map();

  constructor(host: Host, { recorder, fix, withTypes }: Options) {
    this.#host = host;
    this.#eslint = host.newEslint({
      ruleFilter: ({ ruleId }) => host.ruleOf(ruleId) !== undefined && (withTypes || !host.ruleOf(ruleId)?.needsTypes),
      fix:
        fix !== undefined &&
        (({ ruleId, severity }): boolean => host.ruleOf(ruleId) !== undefined && (fix === "all" || severity === 2)),
      overrideConfig: {
        settings: {
          ...host.settings,
          ...(recorder && { [RECORDER_SETTING]: recorder }),
          ...(fix && { [AUTOFIX_SETTING]: true }),
        },
        // Building the compiler's program takes longer than all the rest.
        languageOptions: withTypes ? {} : { parserOptions: { project: false, projectService: false, programs: null } },
      },
    });
  }

  get isFull(): boolean {
    return this.#waiting.size >= FILES_IN_A_BATCH;
  }

  add(file: LintedFile): void {
    this.#waiting.set(file.path, file);
  }

  /** Lints the files that were added since the last call. */
  async lintInto(found: Map<string, Messages>): Promise<void> {
    if (this.#waiting.size === 0) return;
    for (const result of await orSetupError("ESLint failed", () => this.#eslint.lintFiles([...this.#waiting.keys()]))) {
      const file = this.#waiting.get(normalizePath(result.filePath))!;
      found.set(file.path, ownPart(this.#host, file, result));
    }
    this.#waiting.clear();
  }
}

/** Whether a rule of the plugin made a message, or it is about a comment that names one. */
function isOwn({ prefixes }: Host, { ruleId, message }: Linter.LintMessage): boolean {
  return ruleId === null
    ? [...prefixes].some((prefix) => message.includes(`${prefix}/`))
    : prefixes.has(ruleId.slice(0, ruleId.lastIndexOf("/")));
}

/** The plugin's messages and parse errors, without what ESLint says of other plugins' comments. */
function ownPart(host: Host, { toCheck }: LintedFile, result: ESLint.LintResult): Messages {
  // Whether a test or an ignored file parses is no concern of the layers.
  const isShown = (message: Linter.LintMessage): boolean =>
    message.fatal ? isChecked(toCheck!) : isOwn(host, message);
  // The fix of an unused disable comment would also delete the names of rules that did not run, and their reason.
  const messages = result.messages
    .filter(isShown)
    .map(({ fix, ...message }) => (fix && message.ruleId !== null ? { ...message, fix } : message));
  return {
    messages,
    suppressedMessages: result.suppressedMessages.filter(isShown),
    ...(messages.length > 0 && { source: result.source }),
    ...(result.output !== undefined && { output: result.output }),
  };
}
