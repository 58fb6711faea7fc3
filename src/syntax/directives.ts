// The strings at the top of a file, such as "use client".
import type { TSESTree } from "@typescript-eslint/utils";

/** One piece of what may come before the first statement. */
const SPACE_OR_COMMENT = /\s+|(?:\/\/|^#!).*|\/\*[^]*?\*\//y;

export function directivesOf({ body }: TSESTree.Program): string[] {
  const end = body.findIndex((node) => typeof (node as TSESTree.ExpressionStatement).directive !== "string");
  return body.slice(0, end < 0 ? undefined : end).map((node) => (node as TSESTree.ExpressionStatement).directive!);
}

/** False unless the code starts with a string, which spares most files a parse. */
export function mayHaveDirectives(code: string): boolean {
  let start = (SPACE_OR_COMMENT.lastIndex = 0);
  while (SPACE_OR_COMMENT.test(code)) start = SPACE_OR_COMMENT.lastIndex;
  return code[start] === '"' || code[start] === "'";
}
