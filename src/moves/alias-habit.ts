// If a team writes aliases for imports between layers, `move` does too, where a relative import comes to cross layers.
import type { Architecture } from "../architecture/architecture.js";
import { isSource } from "../base/file-kinds.js";
import { byFrequency, oncePer } from "../base/maps.js";
import { isRelative } from "../resolve/specifier.js";
import type { Stage } from "./stage.js";

const MIN_IMPORTS = 20;
const MIN_SHARE = 0.9;

export function areInDifferentLayers(architecture: Architecture, first: string, second: string): boolean {
  const [own, other] = [first, second].map((path) => architecture.file(path).place?.layer);
  return own !== undefined && other !== undefined && own !== other;
}

/**
 * The start that imports between layers have most often, such as "@" for "@/shared/money". Undefined unless nearly all
 * of them go by an alias or a package's name.
 */
export const usualAliasOf: (stage: Stage) => string | undefined = oncePer((stage) => {
  const specifiers = stage.sources.flatMap((path) => {
    const architecture = stage.architectureFor(path);
    return architecture.graph
      .importsOf(path)
      .filter(
        ({ target }) =>
          target.kind === "file" &&
          isSource(target.absolute) &&
          areInDifferentLayers(architecture, path, target.absolute),
      )
      .map(({ reference }) => reference.specifier);
  });
  const starts = specifiers.filter((each) => !isRelative(each)).map((each) => each.replace(/(?<=.)\/.*/s, ""));
  if (specifiers.length < MIN_IMPORTS || starts.length < specifiers.length * MIN_SHARE) return undefined;
  return byFrequency(starts)[0];
});
