import type { Comment } from "../syntax/comments.js";
import type { Span } from "../syntax/reference.js";

export interface Edit {
  readonly range: Span;
  readonly text: string;
}

interface Ranged {
  readonly range: Span;
}

/** The text around the nodes of a file. It needs no tokens, which oxc does not give. */
export class Source {
  readonly text: string;
  readonly comments: readonly Comment[];

  constructor(text: string, comments: readonly Comment[]) {
    this.text = text;
    this.comments = comments;
  }

  textOf({ range }: Ranged): string {
    return this.text.slice(...range);
  }

  commentsIn([start, end]: Span): Comment[] {
    return this.comments.filter(({ range }) => start <= range[0] && range[1] <= end);
  }

  /** Where the next token starts, past white space and comments. */
  startOfNext(offset: number): number {
    let at = offset;
    while (/\s/.test(this.text.charAt(at))) at++;
    const comment = this.comments.find(({ range }) => range[0] === at);
    return comment ? this.startOfNext(comment.range[1]) : at;
  }

  /** Where the token before ends. With `stopsAtComment`, a comment counts as one. */
  endOfPrevious(offset: number, { stopsAtComment = false }: { stopsAtComment?: boolean } = {}): number {
    let at = offset;
    while (/\s/.test(this.text.charAt(at - 1))) at--;
    const comment = this.comments.find(({ range }) => range[0] < at && at <= range[1]);
    return !comment ? at : stopsAtComment ? comment.range[1] : this.endOfPrevious(comment.range[0]);
  }

  /** The first character of the token after a node. */
  characterAfter({ range }: Ranged): string {
    return this.text.charAt(this.startOfNext(range[1]));
  }

  isOneLine(start: number, end: number): boolean {
    return !/[\r\n]/.test(this.text.slice(start, end));
  }

  /** The white space that the line of a node starts with. */
  indentOf({ range }: Ranged): string {
    return /^[ \t]*/.exec(this.text.slice(this.startOfLine(range[0]), range[0]))?.[0] ?? "";
  }

  startOfLine(offset: number): number {
    return offset === 0 ? 0 : this.text.lastIndexOf("\n", offset - 1) + 1;
  }

  /** A line break in the file's style, with the indent of a node. */
  lineBreakAt(node: Ranged): string {
    return (this.text[this.text.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n") + this.indentOf(node);
  }

  /** One edit that does what several do. They must not overlap. */
  merge(edits: readonly Edit[]): Edit {
    const start = Math.min(...edits.map(({ range }) => range[0]));
    let text = "";
    let end = start;
    for (const edit of edits.toSorted((a, b) => a.range[0] - b.range[0])) {
      text += this.text.slice(end, edit.range[0]) + edit.text;
      end = edit.range[1];
    }
    return { range: [start, end], text };
  }
}

export function insertion(at: number, text: string): Edit {
  return { range: [at, at], text };
}
