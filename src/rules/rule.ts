// What a rule is: a name, a table of messages and a check. To add one, write it and list it in rules/index.ts.
import type { Architecture, Architectures } from "../architecture/architecture.js";
import type { BaselineRecord, Details } from "../config/baseline-format.js";
import type { Exception } from "../config/policy.js";
import type { LayersConfig } from "../config/types.js";
import type { Dependency, ImportingFile } from "../dependencies/dependency.js";
import type { Edge } from "../graph/cycles.js";
import type { Code } from "../syntax/parse.js";
import type { Reference, Span } from "../syntax/reference.js";

/** By id. A text may have slots, such as `{{target}}`. Write the table `as const`, so that the slots are type-checked. */
export type Messages = Readonly<Record<string, string>>;

type Slots<Text> = Text extends `${string}{{${infer Slot}}}${infer Rest}` ? Slot | Slots<Rest> : never;

/** An id from a table, with a value for each slot of its text. */
export type Message<Table extends Messages = Messages> = {
  [Id in keyof Table & string]: { readonly messageId: Id } & Readonly<Record<Slots<Table[Id]>, string>>;
}[keyof Table & string];

interface RuleBase<Table extends Messages> {
  readonly name: string;
  readonly description: string;
  readonly messages: Table;
  /** The JSON schema of each of its ESLint options. */
  readonly schema?: readonly object[];
  /** What `defineLayers` sets it to. Default: "error". */
  readonly severity?: "warn";
  /** Whether `defineLayers` turns it on for a config. Default: for every one. */
  isTurnedOnBy?(config: LayersConfig): boolean;
}

/** Judges each dependency of a file. Exceptions, the baseline and suggested edits are dealt with afterwards. */
export interface ImportRule<Table extends Messages = Messages> extends RuleBase<Table> {
  checkImport(dependency: Dependency, file: ImportContext, options: Options): Message<Table> | undefined;
}

/** Judges the syntax tree of a file. */
export interface CodeRule<Table extends Messages = Messages> extends RuleBase<Table> {
  /** Set if it needs the type checker, which only ESLint's parser can supply. */
  readonly needsTypes?: true;
  /** False if a file cannot break the rule, and so need not be parsed. Without `text`, it need not even be read. */
  mayBeBrokenBy(file: ImportingFile, text: string | undefined): boolean;
  checkCode(code: Code, file: ImportingFile): Finding<Table>[];
}

/** Judges a file as a whole. It is asked once for all architectures, so each finding names its own. */
export interface FileRule<Table extends Messages = Messages> extends RuleBase<Table> {
  checkWholeFile(file: FileContext): (Finding<Table> & Pick<Breach, "architecture">)[];
}

export type Rule = ImportRule | CodeRule | FileRule;

export type Options = readonly unknown[];

/** The rules that are on for a file, each with its ESLint options. */
export type ActiveRules = ReadonlyMap<Rule, Options>;

export interface ImportContext extends ImportingFile {
  /** The name of a rule that one of the saved imports on an edge of a cycle breaks. */
  ruleBrokenBy(edge: Edge): string | undefined;
}

/** A saved file's breaches of the rules that `includes` picks. Undefined if only ESLint's parser could read that file. */
export type BreachesOnDisk = (path: string, includes: (rule: Rule) => boolean) => Breach[] | undefined;

export interface FileContext {
  /** The file's real path. */
  readonly path: string;
  readonly architectures: Architectures;
  readonly references: readonly Reference[];
  /** Set while the baseline is being written, so that it hides nothing. */
  readonly writesBaseline?: boolean;
  readonly breachesOnDisk: BreachesOnDisk;
}

/** What a rule has found. */
export interface Finding<Table extends Messages = Messages> {
  readonly message: Message<Table>;
  /** What the baseline records as used: a path or pattern from the root, a package or a global. */
  readonly target: string;
  /** Where it is in the file. Absent for a breach by the file as a whole. */
  readonly span?: Span;
  /** For the ESLint config file: the string in it that gets the squiggle. */
  readonly about?: string;
  /** For an import or a method call: what exceptions are matched against. */
  readonly dependency?: Dependency;
  /** For a global: its whole name, such as "console.log", which exceptions are matched against. */
  readonly global?: string;
}

/** A finding, with what the exceptions and the baseline make of it. */
export interface Breach extends Finding {
  readonly rule: Rule;
  readonly architecture: Architecture;
  /** The message in words. */
  readonly text: string;
  /** What follows the advice: the description of the layer, and why the baseline does not hide it. */
  readonly notes: string;
  /** Only an open breach is reported. */
  readonly status: "open" | "excepted" | "baselined";
  /** The exceptions that permit it. */
  readonly exceptions: readonly Exception[];
  /** It is baselined if each is hidden. They are worked out only where the baseline needs them. */
  readonly parts: readonly BreachPart[];
}

/** What one record of the baseline says of a breach. `import { a, b }` from a barrel may have two. */
export interface BreachPart {
  readonly details: Details;
  /** Set if the details rest on a file that is missing or cannot be read, so that any record for the target hides it. */
  readonly isUnsure?: boolean;
  readonly hiddenBy: readonly BaselineRecord[];
}

export function wordMessage<Table extends Messages>(messages: Table, message: Message<Table>): string {
  const values: Readonly<Record<string, string>> = message;
  return (messages[message.messageId] ?? "").replace(/\{\{(\w+)\}\}/g, (_, slot: string) => values[slot] ?? "");
}
