// GitHub's workflow commands: a step that prints them marks the lines in a pull request.
import type { Host } from "../../host/host.js";
import { pathInRepository } from "./repository.js";
import type { ReviewComment } from "./review-comments.js";

export function toAnnotations(comments: readonly ReviewComment[], host: Host): string {
  return comments.map((comment) => annotationOf(comment, host)).join("\n");
}

function annotationOf({ path, source, span, rule, level, message, edits }: ReviewComment, host: Host): string {
  const [start, end] = [source.positionAt(span[0]), source.positionAt(span[1])];
  const file = pathInRepository(host, path);
  const properties = Object.entries({
    file,
    line: start.line,
    endLine: end.line,
    // GitHub takes columns only within one line.
    ...(start.line === end.line && { col: start.column, endColumn: end.column }),
    title: rule,
  }).map(([key, value]) => `${key}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`);
  // An annotation has no field for an edit, so the message shows the lines that each would leave.
  const suggestions = edits.map(({ description, span: [from, to], text }) => {
    const before = source.text.slice(source.text.slice(0, from).lastIndexOf("\n") + 1, from);
    const [after] = source.text.slice(to).split("\n", 1);
    return `Suggestion: ${description}\n${text === "" ? "" : before + text + after}`.trimEnd();
  });
  // GitHub places only ten annotations of a step, and its log shows the others by their text alone.
  const body = [`${file}:${start.line}: ${message}`, ...suggestions].join("\n\n");
  return `::${level} ${properties.join(",")}::${body.replace(/[%\r\n]/g, encodeURIComponent)}`;
}
