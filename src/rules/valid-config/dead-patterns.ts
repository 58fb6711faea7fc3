import { resolvePath } from "../../base/paths.js";
import { quote, slipFor } from "../../base/text.js";
import type { Layer } from "../../config/policy.js";
import type { Architecture } from "../../graph/architecture.js";
import { matchPattern } from "../../layers/match.js";
import type { Pattern } from "../../layers/pattern.js";
import type { Finding } from "../rule.js";

/** A pattern of a layer that wins no file, so that nothing is checked by it. */
export interface DeadPattern {
  readonly layer: Layer;
  readonly pattern: Pattern;
}

export function deadPatternsOf(architecture: Architecture): DeadPattern[] {
  return architecture.policy.layers.flatMap((layer) => {
    const live = layer.files.included.filter((_, index) => architecture.firstFileOf(layer, index));
    return layer.files.included.filter((pattern) => !isInUse(pattern, live)).map((pattern) => ({ layer, pattern }));
  });
}

/** Braces multiply: "{a,b}/{x,y}" need not find b/y, as long as other alternatives that win a file have "b" and "y". */
function isInUse(pattern: Pattern, live: readonly Pattern[]): boolean {
  const namesOf = ({ text }: Pattern): string[] => text.replace(/\.[cm]?[a-z]+$/, "").split("/");
  const inUse = new Set(live.filter(({ source }) => source === pattern.source).flatMap(namesOf));
  return inUse.size > 0 && namesOf(pattern).every((name) => inUse.has(name));
}

export function deadPatternFindings(architecture: Architecture): Finding[] {
  return deadPatternsOf(architecture).map(({ layer, pattern }) => {
    const { source, text } = pattern;
    const name = source.includes("{") ? `${quote(text)} (from ${quote(source)})` : quote(source);
    const message = `The pattern ${name} of layer ${quote(layer.name)} wins no file. ${whyDead(architecture, pattern)}`;
    return { message, target: text, about: source };
  });
}

/** Why a pattern wins no file, and what to do. */
function whyDead(architecture: Architecture, pattern: Pattern): string {
  for (const { segments, place } of architecture.filesNear(pattern)) {
    if (!matchPattern(pattern, segments)) continue;
    return place
      ? `What it matches goes to ${quote(place.pattern.source)} of layer ${quote(place.layer.name)}. Remove one of the two, or make this one deeper.`
      : 'A "!" pattern takes out all that it matches.';
  }
  let folder = architecture.root;
  for (const [index, name] of pattern.fixed.entries()) {
    const { entries, problem } = architecture.disk.list(folder);
    const soFar = pattern.fixed.slice(0, index);
    if (problem !== undefined) return `The folder ${quote(soFar.join("/") || ".")} ${problem}.`;
    if (entries.get(name) === "link")
      return `${quote([...soFar, name].join("/"))} is a symbolic link, and files are placed by their real path. Name that path.`;
    if (name !== ".." && !entries.has(name)) {
      const slip =
        slipFor(name, entries.keys()) ?? [...entries.keys()].sort().find((each) => each.startsWith(`${name}.`));
      return slip === undefined ? "Correct it or remove it." : `Did you mean ${quote([...soFar, slip].join("/"))}?`;
    }
    folder = resolvePath(folder, name);
  }
  const { problem } = architecture.disk.list(folder);
  return problem === undefined ? "Correct it or remove it." : `Its folder ${problem}.`;
}
