// How `--output` knows a file that it may replace. Graphs of every release must still be known, also after a formatter
// has been over them.

export const GENERATOR = "layer-boundaries graph";

const SIGNATURES: readonly RegExp[] = [
  new RegExp(`^(?:<!--|%%) Written by ${GENERATOR}\\.`),
  new RegExp(
    `^<!doctype html>\\s*<html[^>]*>\\s*<head>\\s*<meta[^>]*>\\s*<meta name="generator" content="${GENERATOR}"`,
    "i",
  ),
  new RegExp(`^\\{\\s*"version":\\s*\\d+,\\s*"generator":\\s*"${GENERATOR}"`),
];

/** Whether a text starts as one of the formats does. One that only names the command does not. */
export function isWrittenGraph(text: string): boolean {
  return SIGNATURES.some((signature) => signature.test(text.trimStart()));
}
