// An import that now comes through other barrels gets the same value, unless a test mocks one of those barrels or the
// order of loading matters. These cautions cover the two cases.
import { looksLikeTest } from "../../architecture/test-files.js";
import { groupBy, once } from "../../base/maps.js";
import { listAll } from "../../base/text.js";
import { loadOrdersOf } from "../../repair/load-order.js";
import { mocks } from "../../repair/mocked-files.js";
import type { Moving } from "../moving.js";
import type { Stage } from "../stage.js";

const MAX_IMPORTERS_NAMED = 3;

function listImporters(stage: Stage, importers: readonly string[]): string {
  return listAll([...new Set(importers)].map(stage.show), "and", MAX_IMPORTERS_NAMED);
}

export function changedMocks({ stage, rerouted }: Moving): string[] {
  const changes = rerouted.flatMap(({ importer, skipped, added }) => [
    ...skipped.map((barrel) => ({ importer, barrel, effect: "no longer covers" })),
    ...added.map((barrel) => ({ importer, barrel, effect: "now also covers" })),
  ]);
  const tests = once(() =>
    stage.sources.filter((path) => {
      const architecture = stage.architectureFor(path);
      const file = architecture.file(path);
      return !file.place || !file.isChecked || looksLikeTest(architecture.policy, file);
    }),
  );
  return [...groupBy(changes, ({ barrel, effect }) => barrel + effect).values()].flatMap((own) => {
    const [{ barrel, effect }] = own;
    return tests()
      .filter((test) => mocks(stage.architectureFor(test).graph, test, barrel))
      .flatMap((test) => {
        // A mock in a set-up file or in `__mocks__` holds for files that it does not import.
        const reached = stage.architectureFor(test).file(test).hasTestCases ? reachedFrom(stage, test) : undefined;
        const importers = own.map(({ importer }) => importer);
        const loaded = listImporters(stage, reached?.filter((path) => importers.includes(path)) ?? importers);
        return loaded
          ? `The mock of ${stage.show(barrel)} in ${stage.show(test)} ${effect} an import in ${loaded}.`
          : [];
      });
  });
}

/** Every file that `start` loads, directly or not, the nearest first. */
function reachedFrom(stage: Stage, start: string): string[] {
  const { graph } = stage.architectureFor(start);
  const reached = new Set([start]);
  for (const path of reached)
    for (const { reference, target } of graph.importsOf(path))
      if (target.kind === "file" && !reference.typeOnly) reached.add(target.absolute);
  return [...reached];
}

export function changedLoadOrder({ stage, rerouted }: Moving): string[] {
  const changed = rerouted.flatMap(({ importer, declarers, skipped, added, keepsOld }) => {
    const orders = loadOrdersOf(stage.architectureFor(importer).graph);
    // If all the names come from one file, that file and its imports still run in the same order. If they come from
    // several, those may swap places.
    const effect = orders.nearestEffect(
      [...(keepsOld ? [] : skipped), ...added],
      declarers.length > 1 ? [] : declarers,
    );
    return effect === undefined ? [] : { importer, effect };
  });
  const [first] = changed;
  if (!first) return [];
  const importers = listImporters(
    stage,
    changed.map(({ importer }) => importer),
  );
  return [
    `Check that nothing relies on the side effects of ${stage.show(first.effect)} and the like. The rewritten imports in ${importers} load other files, so those effects may run in another order, or not at all.`,
  ];
}
