// oxc's parser recurses on the native stack, and an overflow there kills the process. This scan runs first and
// estimates the depth. It knows no grammar and may overestimate, so tree-depth.ts measures a file that fails it.
//
// Brackets, type arguments and JSX elements each cost a level. Operators and keywords nest too (`a = b = c`, `else
// if`), at a fraction of a level each, until their statement or list element ends. The weights leave room on the 4 MB
// stack of a worker thread.

export const MAX_NESTING = 1000;
const MAX_COMBINED = 1500;
const TOKEN_WEIGHT = 0.2;
/** `.`, `+`, `|`, `&` and calls chain to the left, which is cheap. */
const LEFT_CHAIN_WEIGHT = 0.05;

const EXPECTS_OPERAND: ReadonlySet<string> = new Set([
  "return",
  "typeof",
  "instanceof",
  "in",
  "of",
  "new",
  "delete",
  "void",
  "throw",
  "case",
  "do",
  "else",
  "yield",
  "await",
  "keyof",
  "extends",
  "readonly",
]);
/** After a line break, these words may go on with the same statement. */
const CONTINUES = /(?:else|if|for|while|with|do|as|satisfies|instanceof|in)\b/y;
/** After ";" or "}", only these go on with the same statement. */
const CONTINUES_AFTER_END = /(?:else|as|satisfies|instanceof|in)\b/y;
const WORD = /[\w$\u0080-\uffff]+/y;
const STRING = /"(?:[^"\\\n]+(?![^"\\\n])|\\\r?[^])*"|'(?:[^'\\\n]+(?![^'\\\n])|\\\r?[^])*'/y;
const REGEX = /\/(?:[^/\\[\n]+(?![^/\\[\n])|\\.|\[(?:[^\]\\\n]+(?![^\]\\\n])|\\.)*\])+\//y;
const TEMPLATE_TEXT = /(?:[^`\\$]+|\\[^]|\$(?!\{))*/y;
const COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$)/y;

/** What is open inside one pair of brackets. */
interface Level {
  /** The weight of the operators and words so far in the current statement or list element. */
  chain: number;
  /** The open "<" of type arguments. */
  angles: number;
  /** The open JSX elements. */
  elements: number;
  /** The sum of `chain` in the levels around it, and their depth. */
  readonly outerChain: number;
  readonly outerDepth: number;
  readonly inTemplate: boolean;
}

function endOf(pattern: RegExp, text: string, index: number): number | undefined {
  pattern.lastIndex = index;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

function depthOf({ outerDepth, angles, elements }: Level): number {
  return outerDepth + Math.max(angles, elements);
}

export function mayNestTooDeeply(text: string, hasJsx: boolean): boolean {
  if (text.length <= MAX_NESTING) return false;
  const outer: Level[] = [];
  let level: Level = { chain: 0, angles: 0, elements: 0, outerChain: 0, outerDepth: 0, inTemplate: false };
  let afterOperand = false;
  /** Set where a statement may have ended: the words that would show that it has not. */
  let continuation: RegExp | undefined;

  const open = (inTemplate: boolean): void => {
    outer.push(level);
    const outerChain = level.outerChain + level.chain;
    level = { chain: 0, angles: 0, elements: 0, outerChain, outerDepth: depthOf(level) + 1, inTemplate };
  };
  const skipTemplateText = (from: number): number => {
    const end = endOf(TEMPLATE_TEXT, text, from) ?? from;
    afterOperand = text[end] !== "$";
    if (!afterOperand) open(true);
    return end + (afterOperand ? 1 : 2);
  };

  for (let index = 0; index < text.length;) {
    const char = text.charAt(index);
    if (char <= " ") {
      if (char === "\n" && afterOperand) continuation ??= CONTINUES;
      index++;
      continue;
    }
    const commentEnd = char === "/" ? endOf(COMMENT, text, index) : undefined;
    if (commentEnd !== undefined) {
      index = commentEnd;
      continue;
    }
    const wordEnd = endOf(WORD, text, index);
    if (continuation && (wordEnd !== undefined || !afterOperand) && endOf(continuation, text, index) === undefined)
      level.chain = 0;
    continuation = undefined;
    const wasAfterOperand: boolean = afterOperand;
    afterOperand = false;

    if (wordEnd !== undefined) {
      const word = text.slice(index, wordEnd);
      level.chain = word === "case" || word === "export" ? 0 : level.chain + TOKEN_WEIGHT;
      afterOperand = !EXPECTS_OPERAND.has(word);
      index = wordEnd;
    } else if (char === "`") {
      level.chain += LEFT_CHAIN_WEIGHT;
      index = skipTemplateText(index + 1);
    } else if (char === "(" || char === "[" || char === "{") {
      level.chain += LEFT_CHAIN_WEIGHT;
      open(false);
      index++;
    } else if (char === ")" || char === "]" || char === "}") {
      const { inTemplate } = level;
      level = outer.pop() ?? level;
      afterOperand = true;
      continuation = char === "}" && !inTemplate ? CONTINUES_AFTER_END : undefined;
      index = inTemplate ? skipTemplateText(index + 1) : index + 1;
    } else if (level.elements > 0 && (text.startsWith("</", index) || text.startsWith("/>", index))) {
      level.elements--;
      level.chain = 0;
      afterOperand = true;
      index += char === "<" ? 2 : 1;
    } else {
      const isLiteral: boolean =
        char === '"' || char === "'" || (char === "/" && !wasAfterOperand && level.elements === 0);
      const literalEnd: number | undefined = isLiteral ? endOf(char === "/" ? REGEX : STRING, text, index) : undefined;
      if (char === "<" && hasJsx && text[index - 1] !== "<" && (!wasAfterOperand || level.elements > 0))
        level.elements++;
      if (char === "<" && !/[\s=<]/.test(text[index + 1] ?? "") && text[index - 1] !== "<") level.angles++;
      if (char === ">" && level.angles > 0 && text[index - 1] !== "=") level.angles--;
      if (char === ";") {
        continuation = CONTINUES_AFTER_END;
        level.angles = 0;
      } else if (char === ",") level.chain = 0;
      else if (literalEnd === undefined) level.chain += ".+|&".includes(char) ? LEFT_CHAIN_WEIGHT : TOKEN_WEIGHT;
      // After `a++` and `a!`, a slash divides.
      afterOperand =
        literalEnd !== undefined ||
        (wasAfterOperand &&
          (char === "!" || ("+-".includes(char) && text.slice(index - 1, index + 2).includes(char + char))));
      index = literalEnd ?? index + 1;
    }
    const depth = depthOf(level);
    const chain = level.outerChain + level.chain;
    if (depth > MAX_NESTING || chain > MAX_NESTING || depth + chain > MAX_COMBINED) return true;
  }
  return false;
}
