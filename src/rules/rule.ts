// What a rule is. To add one, write a `Rule` and list it in rules/index.ts.
import type { BaselineEntry, BaselineFile, Details } from "../config/baseline-format.js";
import type { Exception, Layer, Policy } from "../config/policy.js";
import type { DenyList, LayerConfig, LayersConfig } from "../config/types.js";
import type { Architecture } from "../graph/architecture.js";
import type { Dependency } from "../graph/dependencies.js";
import type { ImportingCode, ParsedText } from "../graph/importing-code.js";
import type { PlacedFile, Target } from "../graph/target.js";
import type { Reference, Span } from "../syntax/reference.js";

/** `Cache` is what the rule keeps from file to file. A rule has one or more of the three `check` methods. */
export interface Rule<Cache = unknown> {
  readonly name: string;
  readonly description: string;
  /** The JSON schema of each of its ESLint options. */
  readonly schema?: readonly object[];
  /** The options under which it finds the most. `valid-config` needs them to tell that an exception is unused. */
  readonly strictestOptions?: readonly unknown[];
  /** What `defineLayers` sets it to. Default: "error". */
  readonly severity?: "warn";
  /** Whether a call of `defineLayers` turns it on. Default: every call does. */
  isTurnedOnBy?(config: LayersConfig): boolean;
  /** Set if several calls of `defineLayers` that find it on the same target should give one report. */
  readonly sameForAllCalls?: true;
  /** Set if `checkCode` needs the type checker, which only ESLint can supply. */
  readonly needsTypes?: true;
  /** Whether its verdict on an import may rest on files anywhere, and not only on the barrels that it goes through. */
  restsOnOtherFiles?(policy: Policy): boolean;
  /** Set if its messages end with a reason from the config, and so not with the `description` of a layer. */
  readonly endsWithReason?: true;
  /** Set if it reports on the set-up rather than on code. No baseline hides that. */
  readonly reportsOnSetup?: true;

  /** Called once for each call of `defineLayers`. */
  createCache?(architecture: Architecture, project: ProjectQueries): Cache;
  /** The check for each dependency of a layer's files, or undefined if that layer cannot break the rule. */
  checkImports?(context: RuleContext<Cache>): ImportCheck | undefined;
  /** Whether `checkImports` says the same of a target for all files of a layer, so that a pass is remembered. Default: no. */
  isSameForLayer?(target: Target, policy: Policy): boolean;
  /** The check for the syntax tree of each of a layer's files, or undefined if that layer cannot break the rule. */
  checkCode?(context: RuleContext<Cache>): CodeCheck | undefined;
  /** Checks a file as a whole. It is called once for all calls of `defineLayers`, so each finding names its own. */
  checkWholeFile?(context: FileContext): (Finding & Pick<Breach, "architecture">)[];
  /** For a rule that looks further than the graph does, such as into layered files. */
  searchBehindImports?(context: RuleContext<Cache>): Search | undefined;

  /** Its settings on a layer, as `graph` shows them. `list` formats names from the config. */
  describeForGraph?(layer: DeclaredLayer, list: ListNames): (string | false | undefined)[];
  /** Its settings on a layer, as rows of `explain` by their labels. Empty rows are left out. */
  describeForExplain?(layer: DeclaredLayer & { mayUseDatabase: boolean }, list: ListNames): Record<string, string>;
}

/** The rules that are on for a file, each with its ESLint options. */
export type ActiveRules = ReadonlyMap<Rule, readonly unknown[]>;

/** One layer of one call of `defineLayers`. What a rule returns for it serves all its files. */
export interface RuleContext<Cache = unknown> {
  readonly architecture: Architecture;
  /** Undefined for the files in no layer. */
  readonly layer: Layer | undefined;
  readonly options: readonly unknown[];
  readonly cache: Cache;
}

/** Gives the message if the dependency breaks the rule. Exceptions and the baseline are applied afterwards. */
export type ImportCheck = (dependency: Dependency, code: ImportingCode) => string | undefined;

export interface CodeCheck {
  /** False if a file with this text cannot break the rule, so that a command need not parse it. */
  mayFindIn(text: string): boolean;
  find(code: Code, from: PlacedFile): Finding[];
}

export interface Search {
  /** False if nothing lies behind a target, whatever names are taken from it. */
  looksBehind(from: PlacedFile, target: Target): boolean;
  find(dependency: Dependency, code: ImportingCode): Dependency[];
}

export interface Code extends ParsedText {
  /** What the file's parser offers for type information. Only ESLint has that. */
  readonly parserServices?: object;
}

export interface FileContext {
  /** The file's real path. */
  readonly path: string;
  /** The calls that have a say on the file. */
  readonly architectures: readonly Architecture[];
  readonly references: readonly Reference[];
  /** Set while the baseline is being written, so that it hides nothing. */
  readonly ignoresBaseline: boolean;
  readonly project: ProjectQueries;
}

/** What a rule may ask about other files. */
export interface ProjectQueries {
  /** The folder of the nearest `eslint.config.*`, from a folder upward. */
  configFolderAbove(folder: string): string | undefined;
  /** The `eslint.config.*` that ESLint takes in a folder. */
  configFileIn(folder: string): string | undefined;
  baselineAt(root: string): BaselineFile;
  /** A saved file's breaches of the rules that `includes` picks. Undefined if only ESLint could read that file. */
  breachesOnDisk(
    path: string,
    architectures: readonly Architecture[],
    includes: (rule: Rule) => boolean,
  ): Breach[] | undefined;
}

/** A layer as the config has it, and the names of the layers whose values it may import. */
export interface DeclaredLayer {
  readonly declaration: LayerConfig;
  readonly mayImport: readonly string[];
}

export type ListNames = (names: DenyList | undefined) => string;

/** One way in which a file breaks a rule. */
export interface Breach {
  readonly rule: Rule;
  readonly architecture: Architecture;
  /** Only an open breach is reported. */
  readonly status: "open" | "excepted" | "baselined";
  /** The exceptions that permit it. */
  readonly exceptions: readonly Exception[];
  /** It is baselined if each is hidden. They are worked out only where the baseline needs them. */
  readonly parts: readonly BreachPart[];
  readonly message: string;
  /** What the baseline records as used: a path or pattern from the root, a package or a global. */
  readonly target: string;
  /** Where it is in the file. Absent for a breach by the file as a whole. */
  readonly span?: Span;
  /** For an import or a method call: what exceptions are matched against. */
  readonly dependency?: Dependency;
  /** For a global: its whole name, such as "console.log", which exceptions are matched against. */
  readonly global?: string;
  /** For the ESLint config file: the string in it that gets the squiggle. */
  readonly about?: string;
  /** Set for a fault of the ESLint config that is repeated on a source file. */
  readonly isRepeat?: boolean;
}

/** What one entry of the baseline records of a breach. `import { a, b }` from a barrel may have two. */
export interface BreachPart {
  readonly details: Details;
  /** Set if the details rest on a file that is missing or cannot be read, so that any entry for the target hides it. */
  readonly isUnsure?: boolean;
  readonly hiddenBy: readonly BaselineEntry[];
}

/** What a rule supplies of a breach. */
export type Finding = Omit<Breach, "rule" | "architecture" | "status" | "exceptions" | "parts">;
