import { count } from "../config/wording.js";
import { placeOf, type Dependency, type LayeredFile } from "./finding.js";
import type { Link } from "./graph.js";
import { isFreeType } from "./permissions.js";
import { describeChain, subjectOf, through } from "./phrases.js";

/** The other module of the same acyclic layer that a dependency links its own to. */
export function linkedModule(dependency: Dependency<LayeredFile>): string | undefined {
  const own = dependency.from.place;
  const other = own.layer.acyclic ? placeOf(dependency.to) : undefined;
  return other?.layer === own.layer && other.module !== own.module && !isFreeType(dependency)
    ? other.module
    : undefined;
}

export function describeCycle(
  dependency: Dependency<LayeredFile>,
  of: "modules" | "files",
  cycle: readonly Link[],
): string {
  const cheapest = cycle.reduce((best, link) => (link.imports < best.imports ? link : best));
  const chain = describeChain([...cycle.map(({ from }) => from), cycle[0]!.from]);
  const advice =
    of === "modules"
      ? "move what it needs to a module that both can import"
      : "move what it needs to a file of its own, or import it later";
  return (
    `${subjectOf(dependency.from)} imports ${dependency.to.name}${through(dependency)}, on a cycle of ${of}: ${chain}. ` +
    `The cheapest link to cut is ${cheapest.from} → ${cheapest.to} (${count(cheapest.imports, "import")}): ${advice}.`
  );
}
