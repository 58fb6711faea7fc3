// Adds names to an import that the file has already.
import type { TSESTree } from "@typescript-eslint/utils";
import { hasTypeKeyword } from "../syntax/usage.js";
import { inBraces, isInBraces, lineBreakAt, type Edit, type Move, type Source, type Statement } from "./rewrite.js";

/** Whether more names fit in a statement. `* as name` allows no braces beside it, and nor does `import type Name`. */
export function hasRoom(source: Source, host: Statement): boolean {
  if (host.specifiers.some(({ type }) => type === "ImportNamespaceSpecifier")) return false;
  const isLoneDefault = host.specifiers.length === 1 && source.getTokenAfter(host.specifiers[0]!)?.value === "from";
  return host.specifiers.some(isInBraces) || (isLoneDefault && !hasTypeKeyword(host));
}

export function join(source: Source, host: Statement, moves: readonly Move[]): Edit[] {
  const insert = (at: number, text: string): Edit => ({ range: [at, at], text });
  const mayLead = host.type === "ImportDeclaration" && !hasTypeKeyword(host) && host.specifiers.every(isInBraces);
  const leading = mayLead ? moves.find(({ node, name }) => name === "default" && !hasTypeKeyword(node)) : undefined;
  const names = moves.filter((move) => move !== leading).map((move) => inBraces(source, move));
  const edits = leading
    ? [insert(source.getFirstToken(host)!.range[1], ` ${source.getText(leading.node.local)},`)]
    : [];
  if (names.length === 0) return edits;

  const last = host.specifiers.at(-1)!;
  if (!isInBraces(last)) return [insert(last.range[1], `, { ${names.join(", ")} }`)];
  const hasComma = source.getTokenAfter(last)!.value === ",";
  const close = source.getTokenAfter(last, { skip: Number(hasComma) })!;
  if (close.loc.start.line === last.loc.end.line) return [...edits, insert(last.range[1], `, ${names.join(", ")}`)];
  // A comment after the last name stays with it.
  const end = (source.getTokenBefore(close, { includeComments: true }) as TSESTree.Token).range[1];
  const lines = names.map((name) => lineBreakAt(source, last) + name).join(",");
  return hasComma ? [...edits, insert(end, `${lines},`)] : [...edits, insert(last.range[1], ","), insert(end, lines)];
}
