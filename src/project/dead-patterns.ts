import type { Layer } from "../config/policy.js";
import { nearest, quote, slipFor } from "../config/wording.js";
import type { Memo } from "../disk/cache.js";
import { matchPattern } from "../layers/match.js";
import { resolvePath } from "../layers/paths.js";
import type { Pattern } from "../layers/pattern.js";
import type { Architecture } from "./architecture.js";
import { onePer } from "./one-per.js";

export interface DeadPattern {
  readonly layer: Layer;
  readonly pattern: Pattern;
}

/** Finds the patterns of a config that win no file. */
class DeadPatterns {
  readonly #architecture: Architecture;
  readonly #wins: Memo<boolean>;

  constructor(architecture: Architecture) {
    this.#architecture = architecture;
    this.#wins = architecture.codebase.disk.cache.lasting((key) => {
      const [rank, index] = key.split(":").map(Number);
      const pattern = architecture.policy.layers[rank!]!.files.included[index!]!;
      for (const { place } of architecture.filesNear(pattern)) if (place?.pattern === pattern) return true;
      return false;
    });
  }

  anyLayerExists(): boolean {
    return this.#architecture.policy.layers.some(({ files, rank }) =>
      files.included.some((_, index) => this.#wins(`${rank}:${index}`)),
    );
  }

  all(): DeadPattern[] {
    return this.#architecture.policy.layers.flatMap((layer) => {
      const live = layer.files.included.filter((_, index) => this.#wins(`${layer.rank}:${index}`));
      return layer.files.included
        .filter((pattern) => !isVouchedFor(pattern, live))
        .map((pattern) => ({ layer, pattern }));
    });
  }

  /** The dead pattern that was most likely meant for a file. */
  meantFor(segments: readonly string[]): DeadPattern | undefined {
    return this.all().find(({ pattern }) => {
      const typed = pattern.text.split("/").filter((name) => name !== "" && name !== ".");
      const differing = typed.flatMap((name, index) => (/[*<]/.test(name) || name === segments[index] ? [] : [index]));
      const [index = -1] = differing;
      const isSlip = differing.length === 1 && slipFor(typed[index]!, [segments[index] ?? ""]) !== undefined;
      // A folder that has moved keeps its name.
      return isSlip || (pattern.fixed.length > 1 && segments.slice(1).includes(pattern.fixed.at(-1)!));
    });
  }

  /** Why a pattern wins no file, and what to do. */
  explain(pattern: Pattern): string {
    const { root, codebase } = this.#architecture;
    for (const { segments, place } of this.#architecture.filesNear(pattern)) {
      if (!matchPattern(pattern, segments)) continue;
      return place
        ? `What it matches goes to ${quote(place.pattern.source)} of layer ${quote(place.layer.name)}. Remove one of the two, or make this one deeper.`
        : 'A "!" pattern takes out all that it matches.';
    }
    let folder = root;
    for (const [index, name] of pattern.fixed.entries()) {
      const { entries, problem } = codebase.disk.list(folder);
      const soFar = pattern.fixed.slice(0, index);
      if (problem !== undefined) return `The folder ${quote(soFar.join("/") || ".")} ${problem}.`;
      if (entries.get(name) === "link")
        return `${quote([...soFar, name].join("/"))} is a symbolic link, and files are placed by their real path. Name that path.`;
      if (name !== ".." && !entries.has(name)) {
        const slip =
          slipFor(name, entries.keys()) ??
          nearest(
            name,
            [...entries.keys()].filter((each) => each.startsWith(`${name}.`)),
          );
        return slip === undefined ? "Correct it or remove it." : `Did you mean ${quote([...soFar, slip].join("/"))}?`;
      }
      folder = resolvePath(folder, name);
    }
    const { problem } = codebase.disk.list(folder);
    return problem === undefined ? "Correct it or remove it." : `Its folder ${problem}.`;
  }
}

/** Braces multiply, so an alternative may match nothing as long as each of its names, less extensions, is in use. */
function isVouchedFor(pattern: Pattern, live: readonly Pattern[]): boolean {
  const namesOf = ({ text }: Pattern): string[] => text.replace(/\.[cm]?[a-z]+$/, "").split("/");
  const inUse = new Set(live.filter(({ source }) => source === pattern.source).flatMap(namesOf));
  return inUse.size > 0 && namesOf(pattern).every((name) => inUse.has(name));
}

export const deadPatternsOf: (architecture: Architecture) => DeadPatterns = onePer(
  (architecture) => new DeadPatterns(architecture),
);
