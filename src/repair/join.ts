// Adds names to an import that the file has already.
import { hasTypeKeyword } from "../syntax/usage.js";
import { inBraces, isInBraces, keywordOf, type Group, type NameNode, type Statement } from "./rewrite.js";
import { insertion, type Edit, type Source } from "./source.js";

/** Whether more names fit in a statement. `* as name` allows no braces beside it, and nor does `import type Name`. */
export function hasRoom(source: Source, receiver: Statement): boolean {
  const names: readonly NameNode[] = receiver.specifiers;
  if (names.some(({ type }) => type === "ImportNamespaceSpecifier")) return false;
  return (
    names.some(isInBraces) || (!hasTypeKeyword(receiver) && names.every((only) => source.characterAfter(only) !== ","))
  );
}

export function join(source: Source, receiver: Statement, group: Group): Edit[] {
  const mayLead =
    receiver.type === "ImportDeclaration" && !hasTypeKeyword(receiver) && receiver.specifiers.every(isInBraces);
  const leading = mayLead ? group.find(({ node, name }) => name === "default" && !hasTypeKeyword(node)) : undefined;
  const names = group.filter((choice) => choice !== leading).map((choice) => inBraces(source, choice));
  const edits = leading ? [insertion(keywordOf(receiver).range[1], ` ${source.textOf(leading.node.local)},`)] : [];
  const last = receiver.specifiers.at(-1);
  if (names.length === 0 || !last) return edits;

  const [, end] = last.range;
  if (!isInBraces(last)) return [insertion(end, `, { ${names.join(", ")} }`)];
  const hasComma = source.characterAfter(last) === ",";
  const close = source.startOfNext(hasComma ? source.startOfNext(end) + 1 : end);
  if (source.isOneLine(end, close)) return [...edits, insertion(end, `, ${names.join(", ")}`)];
  // A comment after the last name stays with it.
  const at = source.endOfPrevious(close, { stopsAtComment: true });
  const lines = names.map((name) => source.lineBreakAt(last) + name).join(",");
  return [...edits, ...(hasComma ? [insertion(at, `${lines},`)] : [insertion(end, ","), insertion(at, lines)])];
}
