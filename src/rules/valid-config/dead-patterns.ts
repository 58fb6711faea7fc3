import { resolvePath } from "../../base/paths.js";
import { didYouMean, quote, closestName } from "../../base/text.js";
import { listOf, type Layer } from "../../config/policy.js";
import type { Architecture } from "../../architecture/architecture.js";
import { matchPattern } from "../../layers/match.js";
import type { Pattern } from "../../layers/pattern.js";
import type { Fault } from "./messages.js";
import { matchesLeftOut } from "../../architecture/left-out.js";

export const ALL_TAKEN_OUT = 'A "!" pattern takes out all that it matches.';
const CORRECT_IT = "Correct it or remove it. If its files are still to come, add optional: true.";

/** A pattern of a layer that covers no file, so that nothing is checked by it. */
export interface DeadPattern {
  readonly layer: Layer;
  readonly pattern: Pattern;
}

export function deadPatternsOf(architecture: Architecture): DeadPattern[] {
  return architecture.policy.layers.flatMap((layer) => {
    if (layer.config.optional) return [];
    const live = layer.files.included.filter(
      (pattern) => architecture.firstFileOf(pattern) ?? matchesLeftOut(architecture, pattern),
    );
    return deadAmong(layer.files.included, live).map((pattern) => ({ layer, pattern }));
  });
}

/** Braces multiply: "{a,b}/{x,y}" need not find b/y, as long as other alternatives that cover a file have "b" and "y". */
export function deadAmong(patterns: readonly Pattern[], live: readonly Pattern[]): Pattern[] {
  const namesOf = ({ text }: Pattern): string[] => text.replace(/\.[cm]?[a-z]+$/, "").split("/");
  return patterns.filter((pattern) => {
    const inUse = new Set(live.filter(({ source }) => source === pattern.source).flatMap(namesOf));
    return inUse.size === 0 || !namesOf(pattern).every((name) => inUse.has(name));
  });
}

export function quotePattern({ source, text, expression }: Pattern): string {
  return source.includes("{") && !expression ? `${quote(text)} (from ${quote(source)})` : quote(source);
}

export function deadPatternFaults(architecture: Architecture): Fault[] {
  return deadPatternsOf(architecture).map(({ layer, pattern }) => {
    const why = whyDead(architecture, pattern);
    const message = {
      messageId: "deadPattern",
      pattern: quotePattern(pattern),
      layer: quote(layer.name),
      why,
    } as const;
    return { message, target: pattern.text, about: pattern.source };
  });
}

export function deadScopeFaults(architecture: Architecture): Fault[] {
  const { scope, config } = architecture.policy;
  const coversAnyFile = (pattern: Pattern): boolean => {
    for (const file of architecture.filesNear(pattern)) if (scope.matchOne(pattern, file)) return true;
    return matchesLeftOut(architecture, pattern);
  };
  const live = new Set((config.scope ? scope.included : []).filter(coversAnyFile).map(({ source }) => source));
  return [...new Set(listOf(config.scope))]
    .filter((source) => !source.trim().startsWith("!") && !live.has(source))
    .map((source) => ({ target: source, about: source, message: { messageId: "deadScope", pattern: quote(source) } }));
}

/** Why a pattern covers no file, and what to do. */
function whyDead(architecture: Architecture, pattern: Pattern): string {
  for (const file of architecture.filesNear(pattern)) {
    const { place } = file;
    if (!matchPattern(pattern, file)) continue;
    return place
      ? `Its files belong to ${quote(place.pattern.source)} of layer ${quote(place.layer.name)}. Remove one of the two, or make this one deeper.`
      : ALL_TAKEN_OUT;
  }
  return whyNoMatch(architecture, pattern);
}

/** Why a pattern matches no file at all, and what to do. */
export function whyNoMatch(architecture: Architecture, pattern: Pattern): string {
  if (pattern.kind === "tag") {
    const tags = new Set(
      [...architecture.filesNear(pattern)].flatMap(({ project }) => [
        ...(project?.tags ?? []),
        ...(project?.impliedTags ?? []),
      ]),
    );
    const guess = didYouMean(
      pattern.text,
      [...tags].map((tag) => `tag:${tag}`),
    );
    return `No project has that tag.${guess || ' Add it to "tags" in a project.json or turbo.json, or correct the pattern.'}`;
  }
  let folder = architecture.root;
  for (const [index, name] of pattern.fixed.entries()) {
    const { children, problem } = architecture.disk.list(folder);
    const soFar = pattern.fixed.slice(0, index);
    if (problem !== undefined) return `The folder ${quote(soFar.join("/") || ".")} ${problem}.`;
    if (children.get(name) === "link")
      return `${quote([...soFar, name].join("/"))} is a symbolic link, and files are placed by their real path. Name that path.`;
    if (name !== ".." && !children.has(name)) {
      const slip =
        closestName(name, children.keys()) ?? [...children.keys()].find((each) => each.startsWith(`${name}.`));
      return slip === undefined ? CORRECT_IT : `Did you mean ${quote([...soFar, slip].join("/"))}?`;
    }
    folder = resolvePath(folder, name);
  }
  const { problem } = architecture.disk.list(folder);
  return problem === undefined ? CORRECT_IT : `Its folder ${problem}.`;
}
