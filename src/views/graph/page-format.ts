// What the command writes into the HTML page, and the page's script reads. It imports no code, so that both can load
// it.
import type { PlanView } from "../plan/format.js";

export type BreachState = "open" | "baselined" | "excepted";

/** Worst first. */
export const STATES: readonly BreachState[] = ["open", "baselined", "excepted"];

/** Each state of a breach has its own symbol and dashes, so that a reader need not tell colours apart. */
export const MARKS: Readonly<Record<BreachState, { readonly symbol: string; readonly dashes: string }>> = {
  open: { symbol: "✕", dashes: "8 4" },
  baselined: { symbol: "△", dashes: "8 3 2 3" },
  excepted: { symbol: "○", dashes: "2 3" },
};

export const UNUSED_PERMISSIONS = "The config allows these, and nothing needs them. Take them out to tighten it.";

/** Such as "✕ 2 open". */
export function stateText(state: BreachState, amount: number | string): string {
  return `${MARKS[state].symbol} ${amount} ${state}`;
}

/** The texts of an import. Empty ones at the end are left off. */
export type ImportTexts = readonly [
  file: string,
  target: string,
  /** What it takes of the target. */
  names?: string,
  state?: BreachState | "",
  rule?: string,
  /** The first sentence of the rule's message. */
  fact?: string,
  /** The rest of that message. */
  advice?: string,
  reason?: string,
  /** What the rule is for. */
  purpose?: string,
  ...through: string[],
];

/**
 * One import. `from` and `to` are indexes into the modules of all layers, in their order. The rest are its
 * `ImportTexts`, as indexes into `PageData.texts`.
 */
export type PackedImport = readonly [line: number, typeOnly: number, from: number, to: number, ...texts: number[]];

/** Files that an architecture does not follow: it shows only some of their imports, or none. */
export interface LeftOut {
  /** Zero for a layer or module that has only files that no architecture reads, such as assets. */
  readonly files: number;
  /** Whether their imports of this architecture's layers are all shown. */
  readonly isRead: boolean;
  /** The architectures that follow most of them. */
  readonly followedIn: readonly Elsewhere[];
}

/** Another architecture, which follows files that this one leaves out. */
export interface Elsewhere {
  readonly name: string;
  readonly label: string;
  /** Set if the files are in one module there. `layer` is a rank, or a pseudo-layer. */
  readonly end?: { readonly layer: number | PseudoLayer; readonly module: string } | undefined;
}

export interface PackedModule {
  readonly name: string;
  /** The part of the name that tells it from the other modules of its layer. */
  readonly label: string;
  readonly files: number;
  readonly leftOut: LeftOut | undefined;
}

/** Stands in for the layer of what has none: a file in no layer, a package, or an import that does not resolve. */
export type PseudoLayer = "unlayered" | "packages" | "unresolved";

/** A declared layer, or a pseudo-layer. */
export interface PackedLayer {
  readonly kind: "layer" | PseudoLayer;
  /** Unique within its architecture, so that the page's URL can name it. */
  readonly name: string;
  readonly description: string;
  readonly patterns: readonly string[];
  readonly settings: readonly string[];
  /** The ranks of the other layers whose values it may import. */
  readonly mayImport: readonly number[];
  readonly isolated: boolean;
  readonly leftOut: LeftOut | undefined;
  /** Importers come before what they import, as far as cycles allow. */
  readonly modules: readonly PackedModule[];
}

export interface PackedArchitecture {
  /** For the page's URL. It is unique. */
  readonly name: string;
  /** For the reader. */
  readonly label: string;
  /** How many files it follows. */
  readonly files: number;
  readonly leftOut: LeftOut | undefined;
  /** The declared layers, top first, and then the pseudo-layers that have an import. */
  readonly layers: readonly PackedLayer[];
  readonly rows: readonly PackedImport[];
  readonly unusedPermissions: readonly string[];
  /** The rules besides the layers: each item of `forbid`, and `checkPackages`. */
  readonly otherRules: readonly string[];
  readonly unassigned: readonly string[];
  readonly unread: readonly string[];
}

export interface PageData {
  /** A path recurs in thousands of imports, so each text is stored once. The first is empty. */
  readonly texts: readonly string[];
  readonly architectures: readonly PackedArchitecture[];
  /** Absent where there is no breach. */
  readonly plan?: PlanView;
}
