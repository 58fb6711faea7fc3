// What the converter of each tool hands over.
import { strings } from "../../base/json-values.js";
import type { ExceptionConfig, ForbidConfig, LayersConfig, OneOrMany } from "../../config/types.js";
import { oneOrMany } from "../pattern-text.js";
import type { Files, FileSet } from "./sets/file-set.js";

/** Thrown for a rule that cannot be said. Its message says why, and what to keep or write. */
export class NotConvertible extends Error {}

/** An item of `forbid`, while its files are still sets. */
export interface Item extends Omit<ForbidConfig, "from" | "to" | "only" | "packages" | "reason"> {
  readonly from: Files;
  readonly to?: Files;
  readonly packages?: readonly string[];
  /** The team's own words, if it has any. */
  readonly reason: string | undefined;
  /** The old rules that it stands for. */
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
  /** The keys and rules that stand for it. */
  readonly results: Set<string> = new Set();
  readonly differences: Difference[] = [];
  /** Why it is not converted, and what to keep or write. */
  whyNot: string | undefined;
  /** For its items, where the team has given none. */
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

  /** Names each key of some options that is not among those which the converter knows. */
  expectKeys(options: object, known?: RegExp): void {
    for (const key of Object.keys(options).filter((each) => !known?.test(each)))
      this.differs(key, "stricter or looser", "`init` does not know this option, and left it out");
  }

  /** Gives what `translate` gives, or nothing if that finds the rule not convertible. */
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

/** One of the plugin's own rules, which stands in for an old one. */
export interface Check {
  readonly name: string;
  readonly options?: Readonly<Record<string, boolean>>;
  readonly warn: boolean;
  readonly rule: Translation;
}

/** The rules of one tool that hold for the same files. They become one call of `defineLayers`. */
export interface TranslatedRules {
  /** The folder that its globs start from. */
  readonly root: string;
  readonly judged: Files;
  readonly rules: readonly Translation[];
  readonly items?: readonly Item[];
  readonly checks?: readonly Check[];
  /** Sentences for the user that bear on all its rules. */
  readonly notes?: readonly string[];
  /** What is final already. */
  readonly config?: Partial<LayersConfig>;
  /** For a rule that went by the spelling of an import: whether it refused a specifier in a file. */
  readonly refused?: (path: string, specifier: string) => boolean;
}

/** What the converter of an ESLint rule gives. `judged` narrows the files that ESLint gives the rule. */
export type TranslatedEslintRules = Omit<TranslatedRules, "root" | "judged"> & { readonly judged?: FileSet };

/** The team's own words, from a `message` or a `comment`. */
export function reasonIn(text: unknown): string | undefined {
  return strings(text).join(" ").trim() || undefined;
}

/** An exception for what the old tool passed over, whether or not that is in use today. None for an empty list. */
export function exceptionTo(to: readonly string[], reason: string, rules?: OneOrMany): ExceptionConfig[] {
  return to.length > 0 ? [{ from: "**", to: oneOrMany(to), rules, optional: true, reason }] : [];
}
