import { getOrAdd } from "../../base/maps.js";
import { childOf } from "../../base/paths.js";
import type { Architecture } from "../../architecture/architecture.js";
import { matchPattern } from "../../layers/match.js";
import { needsValues, placeholdersOf, type Pattern } from "../../layers/pattern.js";
import type { PatternList } from "../../layers/pattern-list.js";
import { wholeFile } from "../../syntax/reference.js";
import type { Fault } from "./messages.js";
import { ALL_TAKEN_OUT, deadAmong, quotePattern, whyNoMatch } from "./dead-patterns.js";
import { matchesLeftOut } from "../../architecture/left-out.js";

/** The `from`, `to` or `only` of one item. */
interface Side {
  readonly index: number;
  readonly key: "from" | "to" | "only";
  readonly list: PatternList;
}

/** A fault for each pattern of `forbid` that covers no file, so that it forbids nothing. */
export function deadForbidFaults(architecture: Architecture): Fault[] {
  return deadForbidsOf(architecture).map(({ side, pattern }) => ({
    message: {
      messageId: "deadForbid",
      pattern: quotePattern(pattern),
      key: `forbid[${side.index}].${side.key}`,
      kind: side.key === "from" ? "checked file" : "file",
      why: whyDead(architecture, side, pattern),
    },
    target: pattern.text,
    about: pattern.source,
  }));
}

export function deadForbidsOf(architecture: Architecture): { side: Side; pattern: Pattern }[] {
  const sides = architecture.policy.forbid.flatMap(({ from, to, isOnly, config }, index): Side[] => {
    if (config.optional) return [];
    // What a `!` with a placeholder of `from` takes out differs from importer to importer.
    const varying = to.excluded.filter((each) =>
      placeholdersOf(each).some((name) => from?.placeholders.includes(name)),
    );
    return [
      ...(from ? [{ index, key: "from", list: from } as const] : []),
      { index, key: isOnly ? "only" : "to", list: to.without(varying) },
    ];
  });
  const live = livePatternsOf(architecture, sides);
  return sides.flatMap((side) => {
    const patterns = patternsOf(side);
    const alive = patterns.filter((each) => live.has(each) || matchesLeftOut(architecture, each));
    return deadAmong(patterns, alive).map((pattern) => ({ side, pattern }));
  });
}

function patternsOf({ key, list }: Side): Pattern[] {
  return list.included.filter((each) => each.kind !== "directive" && (key === "from" || !needsValues(each)));
}

/** What is imported from there is a package, and never a file. */
function isInstalled({ fixed }: Pattern): boolean {
  return fixed.includes("node_modules");
}

/** Patterns with the same start share one walk, which ends once each has a file. */
function livePatternsOf(architecture: Architecture, sides: readonly Side[]): Set<Pattern> {
  const byStart = new Map<string, Map<Pattern, Side>>();
  for (const side of sides) {
    for (const pattern of patternsOf(side).filter((each) => !isInstalled(each)))
      getOrAdd(byStart, architecture.startOf(pattern), () => new Map()).set(pattern, side);
  }
  const live = new Set<Pattern>();
  for (const waiting of byStart.values()) {
    for (const file of architecture.filesNearAny([...waiting.keys()])) {
      for (const [pattern, { key, list }] of waiting) {
        if ((key === "from" && !(file.isSource && file.isChecked)) || !list.matchOne(pattern, file)) continue;
        live.add(pattern);
        waiting.delete(pattern);
      }
      if (waiting.size === 0) break;
    }
  }
  return live;
}

function whyDead(architecture: Architecture, { key, list }: Side, pattern: Pattern): string {
  const [named] = architecture.targetsFrom(childOf(architecture.root, "index.js"))(wholeFile(pattern.text));
  if (key === "only" && named?.kind === "package") return "It does not limit packages, so remove this one.";
  if (key === "to" && (isInstalled(pattern) || named?.kind === "package" || named?.kind === "builtin"))
    return 'Name a package in "packages".';
  const matched = [...architecture.filesNear(pattern)].filter((file) => matchPattern(pattern, file));
  if (matched.length === 0) return whyNoMatch(architecture, pattern);
  return matched.some((file) => list.covers(file))
    ? 'It covers only tests, ignored files and files without code. Correct it, or set "checkTests".'
    : ALL_TAKEN_OUT;
}
