// What the converters of the other tools hand over.
import type { ForbidConfig } from "../../config/types.js";
import type { Selection } from "../patterns/selection.js";
import type { TreeFile } from "../tree.js";

/** Thrown for a rule that cannot be said or proven. Its message is the reason. */
export class NotConvertible extends Error {}

/** What a rule refuses to one importer. */
export interface Refusal {
  readonly files: ReadonlySet<TreeFile>;
  /** Built-ins have the `node:` prefix. */
  packagesAmong(names: readonly string[]): readonly string[];
}

/** The `from` and `to` of an item of `forbid`, without braces, and with the `!` patterns last. */
export interface Wording {
  readonly from: readonly string[];
  readonly to: readonly string[];
}

/** One rule of another tool, or a part of one that needs its own settings. */
export interface OldRule {
  readonly settings: Omit<ForbidConfig, "from" | "to" | "packages">;
  /** Whether the team wrote the reason. If not, a layer's own messages say as much. */
  readonly hasOwnReason: boolean;
  /** The verdict of the old tool. Importers that it treats alike should get the same object. */
  refusalFor(importer: TreeFile): Refusal | undefined;
  /** Ways to write it, the plainest first. The first that refuses the same files is taken. */
  readonly wordings: readonly (readonly Wording[])[];
  /** The packages that it names, which the project need not use. They may hold `*`. */
  readonly packageHints?: readonly string[];
}

/** A rule as the team knows it. `read` may throw `NotConvertible`. */
export interface NamedRule {
  readonly name: string;
  read(): readonly OldRule[];
}

/** Files that may become a layer. */
export interface LayerPart {
  readonly name: string;
  readonly files: readonly string[];
  /** Set for a folder that holds other parts, and stands for what they leave of it. */
  readonly isRest?: boolean;
}

/** An old rule for which the plugin has a check of its own. */
export interface Counterpart {
  readonly name: string;
  readonly check: "cycles" | "project cycles" | "undeclared" | "unresolved" | "unassigned";
  readonly warn: boolean;
  /** The absolute paths of the files that it held for. */
  readonly files: ReadonlySet<string>;
  /** Those of them that may not use `devDependencies`. */
  readonly shipped?: ReadonlySet<string>;
  /** Patterns for the others, from the base. */
  readonly devHints?: readonly string[];
}

/** The rules of one tool that hold for the same files. */
export interface RuleSet {
  /** The folder that its paths start from. */
  readonly base: string;
  readonly selection: Selection;
  readonly rules: readonly NamedRule[];
  readonly counterparts: readonly Counterpart[];
  /** Whether the old tool judged the imports of a file. */
  judges(file: TreeFile): boolean;
  /** Whether it judged imports of a file. Default: of all. */
  sees?(file: TreeFile): boolean;
  /** Patterns that may select the files that it did not judge, or did not see. */
  readonly skipHints: readonly string[];
  /** The team's own names for the parts, in a list for each axis. Without them, the parts come from the patterns. */
  readonly axes?: ReadonlyMap<string, readonly LayerPart[]>;
  readonly checksTypeImports?: boolean;
}

/** A rule that is sure not to be converted. */
export function unconverted(name: string, reason: string): NamedRule {
  return {
    name,
    read(): never {
      throw new NotConvertible(reason);
    },
  };
}
