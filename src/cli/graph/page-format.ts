// What the HTML page and its script in the browser both know. It imports nothing, so that either side can load it.

export type State = "open" | "baselined" | "excepted";

/** Worst first. */
export const STATES: readonly State[] = ["open", "baselined", "excepted"];

/** Each state of a breach has its own symbol and dashes, so that none rests on colour. */
export const MARKS: Readonly<Record<State, { readonly symbol: string; readonly dashes: string }>> = {
  open: { symbol: "✕", dashes: "8 4" },
  baselined: { symbol: "△", dashes: "8 3 2 3" },
  excepted: { symbol: "○", dashes: "2 3" },
};

/** The texts of an import, in the order in which a row has them. An absent one is empty. */
export const ROW_TEXTS = [
  "file",
  "fromLayer",
  "fromModule",
  "target",
  "layer",
  "module",
  "state",
  "rule",
  "message",
  "reason",
] as const;

/** One import. After the first two numbers come indexes into `texts`: those of ROW_TEXTS, then the files on the way. */
export type Row = readonly [line: number, typeOnly: number, ...texts: number[]];

export interface PageLayer {
  readonly name: string;
  readonly description: string;
  readonly facts: readonly string[];
  readonly modules: readonly { readonly name: string; readonly files: number }[];
}

export interface PageConfig {
  readonly layers: readonly PageLayer[];
  readonly edges: readonly { readonly title: string; readonly rows: readonly Row[] }[];
  readonly others: readonly Row[];
  readonly unread: readonly string[];
}

export interface PageData {
  /** A path recurs in thousands of imports, so each text is stored once. */
  readonly texts: readonly string[];
  readonly configs: readonly PageConfig[];
}
