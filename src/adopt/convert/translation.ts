// What the converter of each tool hands over.
import { strings } from "../../base/json-values.js";
import type { ExceptionConfig, ForbidConfig, LayersConfig, OneOrMany } from "../../config/types.js";
import { oneOrMany } from "../pattern-text.js";
import type { Files, FileSet } from "./sets/file-set.js";

/** Thrown for an old rule that no config can express. Its message says why, and what to keep or write. */
export class NotConvertible extends Error {}

/** An item of `forbid`, while its files are still sets. */
export interface Item extends Omit<ForbidConfig, "from" | "to" | "only" | "packages" | "reason"> {
  readonly from: Files;
  readonly to?: Files;
  readonly packages?: readonly string[];
  /** The old rule's own message, if it has one. */
  readonly reason: string | undefined;
  /** The old rules that it replaces. */
  readonly rules: readonly Translation[];
}

interface Difference {
  /** The option or setting of the old tool. */
  readonly option: string;
  /** How the new config compares with the old. */
  readonly direction: "stricter" | "looser" | "stricter or looser";
  readonly text: string;
}

/** What has become of one old rule. Each step of the conversion adds what it knows. */
export class Translation {
  name: string;
  /** The config keys and plugin rules that replace it, such as "forbid" or "no-cycle". */
  readonly results: Set<string> = new Set();
  readonly differences: Difference[] = [];
  /** Why it is not converted, and what to keep or write. */
  whyNot: string | undefined;
  /** The `reason` for its items, if the old rule has no message. */
  reason: string | undefined;

  constructor(name: string, whyNot?: string) {
    this.name = name;
    this.whyNot = whyNot;
  }

  differs(option: string, direction: Difference["direction"], text: string): void {
    if (!this.differences.some((each) => each.option === option && each.text === text))
      this.differences.push({ option, direction, text });
  }

  /** For an old rule that names a built-in in one spelling. */
  differsOnBuiltIns(direction: Difference["direction"]): void {
    this.differs("built-ins", direction, "a built-in is the same module with or without `node:`");
  }

  /** Adds a difference for each key of `options` that `known` does not match. */
  expectKeys(options: object, known?: RegExp): void {
    for (const key of Object.keys(options).filter((each) => !known?.test(each)))
      this.differs(key, "stricter or looser", "`init` does not know this option, and left it out");
  }

  /** Runs `translate`. If that throws `NotConvertible`, it keeps the message as `whyNot` and gives nothing. */
  attempt<Result>(translate: () => readonly Result[]): readonly Result[] {
    try {
      return translate();
    } catch (error) {
      if (!(error instanceof NotConvertible)) throw error;
      this.whyNot = error.message;
      return [];
    }
  }
}

/** One of the plugin's own rules, such as no-cycle, and the old `rule` that it replaces. */
export interface Check {
  readonly name: string;
  readonly options?: Readonly<Record<string, boolean>>;
  readonly warn: boolean;
  readonly rule: Translation;
}

/** The rules of one old tool that apply to the same files. They become one rule set, or part of one. */
export interface TranslatedRules {
  /** The folder that its globs start from. */
  readonly root: string;
  /** The files whose imports the rules check. */
  readonly judged: Files;
  readonly rules: readonly Translation[];
  readonly items?: readonly Item[];
  readonly checks?: readonly Check[];
  /** Sentences for the user that bear on all its rules. */
  readonly notes?: readonly string[];
  /** The parts of the config that need no more translation. */
  readonly config?: Partial<LayersConfig>;
  /** For a rule that went by the spelling of an import: whether it refused a specifier in a file. */
  readonly refused?: (path: string, specifier: string) => boolean;
}

/** What the converter of an ESLint rule gives. `judged` narrows the files for which ESLint turns the rule on. */
export type TranslatedEslintRules = Omit<TranslatedRules, "root" | "judged"> & { readonly judged?: FileSet };

/** The `reason` for an item, from an old rule's `message` or `comment`. */
export function reasonIn(text: unknown): string | undefined {
  return strings(text).join(" ").trim() || undefined;
}

/** An optional exception for imports of `to`, which the old tool did not check. None for an empty list. */
export function exceptionTo(to: readonly string[], reason: string, rules?: OneOrMany): ExceptionConfig[] {
  return to.length > 0 ? [{ from: "**", to: oneOrMany(to), rules, optional: true, reason }] : [];
}
