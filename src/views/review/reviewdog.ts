// The Reviewdog Diagnostic Format, for `reviewdog -f=rdjson`.
import { relativePath } from "../../base/paths.js";
import { NAMESPACE } from "../../config/settings.js";
import type { Span } from "../../syntax/reference.js";
import type { Host } from "../../host/host.js";
import type { SourceText } from "../../syntax/source-text.js";
import type { ReviewComment } from "./review-comments.js";

export function toRdjson(comments: readonly ReviewComment[], { cwd }: Host): string {
  const diagnostics = comments.map((comment) => ({
    message: comment.message,
    // reviewdog starts a path at the folder that it runs in.
    location: { path: relativePath(cwd, comment.path), range: rangeOf(comment.source, comment.span) },
    severity: comment.level.toUpperCase(),
    code: { value: comment.rule },
    suggestions: suggestionsOf(comment),
  }));
  return JSON.stringify({ source: { name: NAMESPACE }, diagnostics });
}

/**
 * On GitHub, reviewdog drops a suggestion whose lines differ from those of the first. So all are widened to one span.
 */
function suggestionsOf({ source, edits }: ReviewComment): object[] {
  const start = Math.min(...edits.map(({ span }) => span[0]));
  const end = Math.max(...edits.map(({ span }) => span[1]));
  return edits.map(({ span, text }) => ({
    range: rangeOf(source, [start, end]),
    text: source.text.slice(start, span[0]) + text + source.text.slice(span[1], end),
  }));
}

function rangeOf(source: SourceText, [start, end]: Span): object {
  return { start: source.bytePositionAt(start), end: source.bytePositionAt(end) };
}
