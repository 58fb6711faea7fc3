// Which files use what a file declares, directly or through barrels.
import type { Architecture } from "../../architecture/architecture.js";
import { oncePer } from "../../base/maps.js";
import { declarersOf } from "../../graph/declarers.js";
import type { ImportGraph } from "../../graph/import-graph.js";
import type { Import } from "../../graph/target.js";
import { PASSED_ON } from "../../syntax/members.js";
import { keyOfReference, type Reference } from "../../syntax/reference.js";
import { surveyOf } from "./survey.js";

/** An import, cut down to the names that one file declares. */
export type Use = Pick<Import, "importer" | "reference">;

/** The imports of a saved file itself, and those that take one of its names from a barrel. */
export function usesOfFile(architecture: Architecture, path: string): Use[] {
  const { graph } = architecture;
  const { importsInto } = surveyOf(architecture)();
  const uses: Use[] = [];
  const providers = new Set([path]);
  for (const provider of providers) {
    for (const { importer, reference } of importsInto.get(provider) ?? []) {
      const { names } = reference;
      const taken =
        provider === path || typeof names === "string"
          ? names
          : names.filter(({ name }) => declarersOfName(graph, provider, name).includes(path));
      if (taken.length === 0) continue;
      if (provider === path || typeof taken !== "string")
        uses.push({ importer, reference: { ...reference, names: taken } });
      if (importsInto.has(importer) && isPassedOn(graph, importer, reference)) providers.add(importer);
    }
  }
  return uses;
}

const declarersFor = oncePer((graph: ImportGraph) =>
  graph.disk.cache.brief(
    ([path, name]: readonly [string, string]) => declarersOf(graph, path, name, () => PASSED_ON) ?? [],
    (key) => key.join("\0"),
  ),
);

/** The files or packages that declare an export of `path`, as real paths or package names. Empty if that is unknown. */
export function declarersOfName(graph: ImportGraph, path: string, name: string): readonly string[] {
  return declarersFor(graph)([path, name]);
}

/** Whether a file exports again what one of its references takes. */
export function isPassedOn({ sources }: ImportGraph, path: string, reference: Reference): boolean {
  return sources.reexportedReferences(path).some((each) => keyOfReference(each) === keyOfReference(reference));
}
