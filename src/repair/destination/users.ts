// Which files use what a file declares, directly or through barrels.
import type { Architecture } from "../../architecture/architecture.js";
import { isSeldomLinted, isSource } from "../../base/file-kinds.js";
import { getOrAdd, oncePer } from "../../base/maps.js";
import { nameOf } from "../../base/paths.js";
import type { Layer } from "../../config/policy.js";
import type { Memo } from "../../disk/cache.js";
import { declarersOf } from "../../graph/declarers.js";
import type { ImportGraph } from "../../graph/import-graph.js";
import type { Import } from "../../graph/target.js";
import { PASSED_ON } from "../../syntax/members.js";
import { keyOfReference, type Reference } from "../../syntax/reference.js";

/** An import, cut down to the names that one file declares. */
export type Use = Pick<Import, "importer" | "reference">;

/** What the saved files of an architecture import. */
interface Survey {
  /** By the real path of the imported file. */
  readonly importsInto: ReadonlyMap<string, readonly Import[]>;
  /** The checked source files of each layer, by their real paths. */
  readonly filesIn: ReadonlyMap<Layer, readonly string[]>;
  /** For each layer: how many of its files lie in, or import, each layer. */
  readonly reliance: ReadonlyMap<Layer, ReadonlyMap<Layer, number>>;
}

/** It reads every file of the layers, so ask only for a breach that is shown. */
export const surveyOf: (architecture: Architecture) => Memo<Survey, void> = oncePer((architecture) =>
  architecture.disk.cache.lasting<Survey, void>(() => survey(architecture)),
);

function survey(architecture: Architecture): Survey {
  const { disk, graph, policy, sources } = architecture;
  const starts = new Set(
    policy.layers.flatMap(({ files }) => files.included.map((each) => architecture.startOf(each))),
  );
  const paths = new Set(
    [...starts]
      .flatMap((start) => (disk.isFile(start) ? start : [...disk.walk(start, (each) => !isSeldomLinted(nameOf(each)))]))
      .filter((path) => isSource(path) && architecture.file(path).place && architecture.file(path).isChecked),
  );
  const importsInto = new Map<string, Import[]>();
  const filesIn = new Map<Layer, string[]>();
  const reliance = new Map<Layer, Map<Layer, number>>();
  for (const path of paths) {
    const own = architecture.file(path).place?.layer;
    const layers = new Set(own && [own]);
    for (const each of graph.importsOf(path)) {
      if (each.target.kind !== "file") continue;
      const { absolute, place, isSource: isCode } = architecture.file(each.target.absolute);
      getOrAdd(importsInto, absolute, () => []).push(each);
      if (place) layers.add(place.layer);
      // A barrel in no layer leads on to files in one.
      else if (isCode && each.target.exists && sources.mayReexport(absolute)) paths.add(absolute);
    }
    if (!own) continue;
    getOrAdd(filesIn, own, () => []).push(path);
    const counts = getOrAdd(reliance, own, () => new Map());
    for (const layer of layers) counts.set(layer, (counts.get(layer) ?? 0) + 1);
  }
  return { importsInto, filesIn, reliance };
}

/** The imports of a saved file itself, and those that take one of its names from a barrel. */
export function usesOf(architecture: Architecture, path: string): Use[] {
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

/** The real paths, or the names of the packages. There are none where that is unknown. */
export function declarersOfName(graph: ImportGraph, path: string, name: string): readonly string[] {
  return declarersFor(graph)([path, name]);
}

/** Whether a file exports again what one of its references takes. */
export function isPassedOn({ sources }: ImportGraph, path: string, reference: Reference): boolean {
  return sources.reexportedReferences(path).some((each) => keyOfReference(each) === keyOfReference(reference));
}
