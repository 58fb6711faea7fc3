// One pass over the files of all layers, to learn who imports what.
import type { Architecture } from "../../architecture/architecture.js";
import { isSeldomLinted, isSource } from "../../base/file-kinds.js";
import { getOrAdd, oncePer } from "../../base/maps.js";
import { nameOf } from "../../base/paths.js";
import type { Layer } from "../../config/policy.js";
import type { Memo } from "../../disk/cache.js";
import type { Import } from "../../graph/target.js";

/** What the saved files of an architecture import. */
interface Survey {
  /** By the real path of the imported file. */
  readonly importsInto: ReadonlyMap<string, readonly Import[]>;
  /** The checked source files of each layer, by their real paths. */
  readonly filesIn: ReadonlyMap<Layer, readonly string[]>;
  /** `reliance.get(a).get(b)` counts the files of layer a that import from layer b, or lie in it. */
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
