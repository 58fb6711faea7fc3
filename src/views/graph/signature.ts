// How `--output` recognises a file that it may replace. That must work for the graphs of every release, also after a
// formatter such as Prettier has changed them.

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
