// Loads the `--format` of `check`: one for code review, or an ESLint formatter.
import { createRequire } from "node:module";
import type { ESLint } from "eslint";
import { childOf } from "../base/paths.js";
import { orSetupError, type Host } from "../host/host.js";
import { toAnnotations } from "./review/annotations.js";
import { toSarif } from "./review/code-scanning.js";
import { reviewCommentsOf, type ReviewComment } from "./review/review-comments.js";
import { toRdjson } from "./review/reviewdog.js";

type ReviewFormat = (comments: readonly ReviewComment[], host: Host) => string;

const REVIEW_FORMATS: ReadonlyMap<string | undefined, ReviewFormat> = new Map<string, ReviewFormat>([
  ["reviewdog", toRdjson],
  ["code-scanning", toSarif],
  ["annotations", toAnnotations],
]);

export async function loadFormatter(
  host: Host,
  name: string | undefined,
): Promise<(results: ESLint.LintResult[], meta?: ESLint.ResultsMeta) => Promise<string>> {
  const own = REVIEW_FORMATS.get(name);
  // An installed formatter of the same name wins.
  if (own && !isInstalled(host, `eslint-formatter-${name}`))
    return async (results) => own(reviewCommentsOf(results), host);
  const formatter = await orSetupError(
    `cannot use the format "${name}". Choose stylish, json, html, ${[...REVIEW_FORMATS.keys()].join(", ")}, or install that ESLint formatter`,
    () => host.loadFormatter(name),
  );
  return async (results, meta) => formatter.format(results, meta);
}

/** Looks where ESLint looks for a formatter. One that is there but broken counts, so that ESLint says what is wrong. */
function isInstalled({ cwd }: Host, name: string): boolean {
  try {
    return Boolean(createRequire(childOf(cwd, "index.js")).resolve(name));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "MODULE_NOT_FOUND";
  }
}
