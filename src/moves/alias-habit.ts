// If a team writes aliases for imports between layers, `move` does too, where a relative import comes to cross layers.
import type { Architecture } from "../architecture/architecture.js";
import { isSource } from "../base/file-kinds.js";
import { oncePer } from "../base/maps.js";
import { isRelative } from "../resolve/specifier.js";
import type { Stage } from "./stage.js";

const MIN_IMPORTS = 20;
const MIN_SHARE = 0.9;

export function areInDifferentLayers(architecture: Architecture, first: string, second: string): boolean {
  const [own, other] = [first, second].map((path) => architecture.file(path).place?.layer);
  return own !== undefined && other !== undefined && own !== other;
}

/** Whether nearly all the project's imports from one layer into another go by an alias or a package's name. */
export const hasAliasHabit: (stage: Stage) => boolean = oncePer((stage) => {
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
  return (
    specifiers.length >= MIN_IMPORTS && specifiers.filter(isRelative).length <= specifiers.length * (1 - MIN_SHARE)
  );
});
