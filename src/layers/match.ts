import { itemAt, lastOf } from "../base/lists.js";
import { ANY_FOLDERS, isFixed, lastSegmentOf, type Pattern, type Segment } from "./pattern.js";

export type Capture = readonly [placeholder: string, value: string];

/** What patterns are matched against. */
export interface FileFacts {
  /** Its path from the root. */
  readonly segments: readonly string[];
  /** The project that it belongs to. `depth` is how many of the segments lead to that project's folder. */
  readonly project?: {
    readonly depth: number;
    readonly tags: readonly string[];
    /** Tags that nobody wrote, such as "npm:private". Only a pattern that spells out their prefix matches them. */
    readonly impliedTags?: readonly string[];
  };
  /** Such as "use client". Only a list with a `directive:` pattern needs them. */
  readonly directives?: readonly string[];
}

export interface Match {
  readonly pattern: Pattern;
  /** How many segments of the path the pattern matched. The rest lie below the match. */
  readonly depth: number;
  readonly captures: readonly Capture[];
}

const NO_CAPTURES: readonly Capture[] = [];

/** The deepest match of a pattern on the start of a file's path, no deeper than `maxDepth`. */
export function matchPattern(
  pattern: Pattern,
  file: FileFacts,
  maxDepth: number = file.segments.length,
): Match | undefined {
  if (pattern.expression) return matchExpression(pattern, file.segments);
  return pattern.kind === "path"
    ? matchPath(pattern, file.segments, maxDepth)
    : matchLabels(pattern, file).find(({ depth }) => depth <= maxDepth);
}

/** A match for each tag or directive that fits. A tag matches its project's folder, and a directive its file. */
export function matchLabels(pattern: Pattern, { segments, project, directives }: FileFacts): Match[] {
  const [labels, depth] = pattern.kind === "tag" ? [project?.tags, project?.depth] : [directives, segments.length];
  if (!labels || depth === undefined) return [];
  let alternatives = [NO_CAPTURES];
  for (const segment of pattern.segments as readonly Segment[]) {
    const implied = pattern.kind === "tag" && segment.texts[0].includes(":") ? project?.impliedTags : undefined;
    const all = implied?.length ? [...labels, ...implied] : labels;
    alternatives = alternatives.flatMap((before) =>
      all.map((label) => matchSegment(segment, label, before)).filter((captures) => !!captures),
    );
  }
  return alternatives.map((captures) => ({ pattern, depth, captures }));
}

/** It matches a file, and never the folder around it. */
function matchExpression(pattern: Pattern, path: readonly string[]): Match | undefined {
  const groups = pattern.expression?.match(path.join("/"));
  if (!groups) return undefined;
  const captures = Object.entries(groups).filter((pair): pair is [string, string] => pair[1] !== undefined);
  return { pattern, depth: path.length, captures };
}

function matchPath(pattern: Pattern, path: readonly string[], maxDepth: number): Match | undefined {
  const { fixed, ending, segments } = pattern;
  for (let index = 0; index < fixed.length; index++) if (path[index] !== fixed[index]) return undefined;
  // Only a pattern that says so leaves the root.
  if (path[fixed.length] === "..") return undefined;
  if (ending && !path.at(-1)?.endsWith(ending)) return undefined;
  const limit = Math.min(maxDepth, ending === undefined ? path.length : path.length - 1);
  if (fixed.length > limit) return undefined;
  if (isFixed(pattern)) return { pattern, depth: fixed.length, captures: NO_CAPTURES };
  // Most files have no name that fits the last segment, and that is far quicker to tell.
  const last = segments.at(-1) as Segment;
  if (!path.some((name) => matchSegment(last, name))) return undefined;

  // One way to reach each depth is kept, which bounds the work however many `**` there are.
  let reached: Match[] = [{ pattern, depth: fixed.length, captures: NO_CAPTURES }];
  for (let index = fixed.length; index < segments.length && reached.length > 0; index++) {
    const segment = itemAt(segments, index);
    reached = segment === ANY_FOLDERS ? skipFolders(reached, limit) : stepOver(reached, segment, path, limit);
  }
  return reached.at(-1);
}

/** False if a pattern gives the same match for every file directly in a folder. */
export function mayReadFileName({ kind, fixed, segments, ending }: Pattern, folder: readonly string[]): boolean {
  if (kind === "tag") return false;
  if (fixed.some((name, index) => index < folder.length && name !== folder[index])) return false;
  return Boolean(ending) || segments.length === folder.length + 1 || segments.includes(ANY_FOLDERS);
}

/** The segment of a pattern that a file's own name may match, if there is one. */
export function fileNameSegmentOf(pattern: Pattern): Segment[] {
  const last = lastSegmentOf(pattern);
  return last && pattern.ending === undefined && !matchesFoldersOnly(last) ? [last] : [];
}

/** A placeholder that stands alone, as in "src/<feature>", matches no file. */
function matchesFoldersOnly({ texts, gaps }: Segment): boolean {
  return gaps.length === 1 && gaps[0] !== undefined && texts.join("") === "";
}

function skipFolders(reached: readonly Match[], limit: number): Match[] {
  const next: Match[] = [];
  reached.forEach((match, index) => {
    const end = reached[index + 1]?.depth ?? limit;
    for (let depth = match.depth; depth < end; depth++) next.push({ ...match, depth });
  });
  return next;
}

function stepOver(reached: readonly Match[], segment: Segment, path: readonly string[], limit: number): Match[] {
  const end = matchesFoldersOnly(segment) ? Math.min(limit, path.length - 1) : limit;
  const next: Match[] = [];
  for (const { pattern, depth, captures: before } of reached) {
    const name = depth < end ? path[depth] : undefined;
    if (name === undefined) continue;
    const captures = matchSegment(segment, name, before);
    if (captures) next.push({ pattern, depth: depth + 1, captures });
  }
  return next;
}

/**
 * Matches one name against a segment such as "<name>.*.ts". Each `*` or placeholder takes as little as it can, and a
 * placeholder at least one character. A placeholder that `before` has already must get the same value.
 */
export function matchSegment(
  { texts, gaps }: Segment,
  name: string,
  before: readonly Capture[] = NO_CAPTURES,
): readonly Capture[] | undefined {
  if (gaps.length === 0) return name === texts[0] ? before : undefined;
  if (!name.startsWith(texts[0]) || !name.endsWith(lastOf(texts))) return undefined;
  let captures = before;
  let position = texts[0].length;
  for (let index = 1; index < texts.length; index++) {
    const text = itemAt(texts, index);
    const placeholder = gaps[index - 1];
    const earliest = position + (placeholder === undefined ? 0 : 1);
    const start = index === gaps.length ? name.length - text.length : name.indexOf(text, earliest);
    if (start < earliest || !name.startsWith(text, start)) return undefined;
    if (placeholder !== undefined) {
      const value = name.slice(position, start);
      if (captures.some(([known, other]) => known === placeholder && other !== value)) return undefined;
      captures = [...captures, [placeholder, value]];
    }
    position = start + text.length;
  }
  return captures;
}
