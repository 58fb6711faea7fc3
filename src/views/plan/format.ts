// A plan in words, as the terminal and the HTML page show it. The page's script loads this file, so it imports nothing.

export interface PlanView {
  readonly breaches: number;
  readonly moves: readonly {
    readonly clears: number;
    readonly text: string;
    readonly command: string;
    readonly cautions: readonly string[];
  }[];
  readonly remaining: number;
  /** The largest groups among those that remain. */
  readonly groups: readonly { readonly breaches: number; readonly text: string }[];
}

export function planSummary({ breaches, moves, remaining }: PlanView): string {
  if (breaches === 0) return "No breaches. There is nothing to move.";
  const found = `${breaches} ${breaches === 1 ? "breach" : "breaches"}.`;
  if (moves.length === 0) return `${found} No move of a few files clears any of them.`;
  return `${found} ${moves.length === 1 ? "This move clears" : `These ${moves.length} moves clear`} ${breaches - remaining}.`;
}

export function remainderSummary({ remaining }: PlanView): string {
  if (remaining === 0) return "None remain.";
  return remaining === 1
    ? "1 remains, and needs a decision:"
    : `${remaining} remain. Most need a decision, and these are the largest groups:`;
}
