const PAIR = /(\w+)=(?:"((?:[^"\\]|\\.)*)"|(\S*))/g;

export function parsePairs(line: string): Record<string, string> {
  const pairs = [...line.matchAll(PAIR)].map(([, key, quoted, bare]) => [key, quoted?.replace(/\\(.)/g, "$1") ?? bare]);
  return Object.fromEntries(pairs);
}
