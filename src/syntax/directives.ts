// The strings at the top of a file, such as "use client".
import type { TSESTree } from "@typescript-eslint/utils";

/** One piece of what may come before the first statement. */
const SPACE_OR_COMMENT = /\s+|(?:\/\/|^#!).*|\/\*[^]*?\*\//y;

export function directivesOf({ body }: TSESTree.Program): string[] {
  const directives: string[] = [];
  for (const node of body) {
    if (node.type !== "ExpressionStatement" || typeof node.directive !== "string") break;
    directives.push(node.directive);
  }
  return directives;
}

/** False unless the code starts with a string, so most files need no parse. */
export function mayHaveDirectives(code: string): boolean {
  let start = 0;
  SPACE_OR_COMMENT.lastIndex = 0;
  while (SPACE_OR_COMMENT.test(code)) start = SPACE_OR_COMMENT.lastIndex;
  return code[start] === '"' || code[start] === "'";
}
