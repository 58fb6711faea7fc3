// SARIF 2.1.0, as GitHub's code scanning reads it.
import { createHash } from "node:crypto";
import { NAMESPACE, PACKAGE_NAME } from "../../config/settings.js";
import { VERSION } from "../../config/version.js";
import type { Span } from "../../syntax/reference.js";
import type { Host } from "../../host/host.js";
import type { SourceText } from "../../syntax/source-text.js";
import { pathInRepository } from "./repository.js";
import type { ReviewComment } from "./review-comments.js";

const SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json";

export function toSarif(comments: readonly ReviewComment[], host: Host): string {
  const ruleIds = [...new Set(comments.map(({ rule }) => rule))];
  const seen = new Map<string, number>();
  const results = comments.map((comment) => {
    const { source, rule, level, message, span, edits } = comment;
    const uri = pathInRepository(host, comment.path).split("/").map(encodeURIComponent).join("/");
    const hash = hashOf(comment, uri);
    seen.set(hash, (seen.get(hash) ?? 0) + 1);
    const fixes = edits.map((edit) => {
      const replacement = { deletedRegion: regionOf(source, edit.span), insertedContent: { text: edit.text } };
      return {
        description: plainText(edit.description),
        artifactChanges: [{ artifactLocation: { uri }, replacements: [replacement] }],
      };
    });
    return {
      ruleId: rule,
      ruleIndex: ruleIds.indexOf(rule),
      level,
      message: plainText(message),
      locations: [{ physicalLocation: { artifactLocation: { uri }, region: regionOf(source, span) } }],
      // The only fingerprint that GitHub reads.
      partialFingerprints: { primaryLocationLineHash: `${hash}:${seen.get(hash)}` },
      ...(fixes.length > 0 && { fixes }),
    };
  });
  const rules = ruleIds.map((id) => describeRule(id, host));
  const run = { tool: { driver: { name: NAMESPACE, version: VERSION, rules } }, columnKind: "utf16CodeUnits", results };
  return JSON.stringify({ $schema: SCHEMA, version: "2.1.0", runs: [run] });
}

/** GitHub refuses a rule that lacks one of these texts. */
function describeRule(id: string, host: Host): object {
  const rule = host.ruleOf(id);
  const description = rule?.description ?? id;
  const page = rule ? `docs/rules/${rule.name}.md` : "docs/troubleshooting.md";
  return {
    id,
    shortDescription: plainText(description),
    fullDescription: plainText(`${description}.`),
    help: plainText(`Each message says what to do. There is more in ${page} of the package ${PACKAGE_NAME}.`),
  };
}

/**
 * The fingerprint of an alert. It leaves out the line number and, for an import, all but the specifier, so that the
 * alert stays the same while the code around it changes.
 */
function hashOf({ source, span, rule, message }: ReviewComment, uri: string): string {
  const specifier = /^["'`](.*)["'`]$/s.exec(source.text.slice(...span))?.[1];
  return createHash("sha256")
    .update(JSON.stringify([rule, uri, specifier ?? message]))
    .digest("hex")
    .slice(0, 16);
}

/** In a SARIF message, `{0}` is a placeholder and `[text](target)` a link. */
function plainText(text: string): { text: string } {
  const withoutLinks = text.includes("](") ? text.replace(/[[\]\\]/g, "\\$&") : text;
  return { text: withoutLinks.replace(/[{}]/g, "$&$&") };
}

function regionOf(source: SourceText, span: Span): object {
  const [start, end] = [source.positionAt(span[0]), source.positionAt(span[1])];
  return { startLine: start.line, startColumn: start.column, endLine: end.line, endColumn: end.column };
}
