// The parts that the messages of several rules share.
import { quote } from "../../base/text.js";
import { chainOf, type Dependency } from "../../graph/dependencies.js";
import type { PlacedFile, Target } from "../../graph/target.js";

const MAX_CHAIN = 10;

/** `Layer "api"`, or the path of a file in no layer. */
export function subjectOf({ place, path }: PlacedFile): string {
  return place ? `Layer ${quote(place.layer.name)}` : path;
}

/** `a → b → c`, without the middle of a long chain. */
export function describeChain(names: readonly string[]): string {
  if (names.length <= MAX_CHAIN) return names.join(" → ");
  const half = MAX_CHAIN / 2;
  return [...names.slice(0, half), `(${names.length - MAX_CHAIN} more)`, ...names.slice(-half)].join(" → ");
}

/** ` through lib/index.ts`, or nothing for a direct import. */
export function through(dependency: Dependency): string {
  const chain = chainOf(dependency);
  return chain.length > 0 ? ` through ${describeChain(chain.map(({ path }) => path))}` : "";
}

/** `layer "ui" (src/ui/button.ts)`, `the package "zod"` and so on. */
export function describeTarget(target: Target): string {
  if (target.kind !== "file") {
    const kinds = { package: "the package ", builtin: "the built-in ", virtual: "the virtual module ", unresolved: "" };
    return kinds[target.kind] + quote(target.name);
  }
  const { place } = target.file;
  return place ? `layer ${quote(place.layer.name)} (${target.name})` : target.name;
}
