// What a move could not rewrite or decide, as sentences.
import { groupBy } from "../../base/maps.js";
import { parentOf } from "../../base/paths.js";
import { listAll, quote, quoteAll } from "../../base/text.js";
import { keyOfTarget, type Import } from "../../graph/target.js";
import { splitPackage } from "../../resolve/specifier.js";
import type { Moving } from "../moving.js";
import type { OldImports } from "../respell.js";
import { oldPathsInText } from "./old-paths.js";
import { pathsFromOwnPlace } from "./own-paths.js";
import { changedLoadOrder, changedMocks } from "./rerouted.js";

export function cautionsOn(moving: Moving, imports: OldImports, oldFaults: readonly string[]): string[] {
  const faults = moving.stage.faults.filter((fault) => !oldFaults.includes(fault));
  return [
    ...new Set([
      ...moving.manualSteps,
      ...oldPathsInText(moving),
      ...pathsFromOwnPlace(moving),
      ...changedFileSets(moving, imports),
      ...changedMocks(moving),
      ...changedLoadOrder(moving),
      ...unlistedPackages(moving),
      ...droppedExports(moving),
      ...faults.map((fault) => `The config needs a change. ${fault}`),
    ]),
  ];
}

/**
 * A template, a glob or a `require.context` matches whatever lies in its folder, so a move can change what it loads.
 */
function changedFileSets({ stage, renames }: Moving, imports: OldImports): string[] {
  const matchesIn = (all: readonly Import[]): string[] =>
    all.flatMap(({ reference, target }) =>
      reference.fileSet && target.kind === "file" && target.exists ? keyOfTarget(target) : [],
    );
  return [...imports].flatMap(([old, before]) => {
    const path = renames.newPathOf(old);
    const after = stage.architectureFor(path).graph.importsOf(path);
    const [was, now] = [new Set(matchesIn(before).map((each) => renames.newPathOf(each))), new Set(matchesIn(after))];
    const patternOf = (all: readonly Import[], file: string): string =>
      quote(
        all.find(({ reference, target }) => reference.fileSet && keyOfTarget(target) === file)?.reference.specifier ??
          "",
      );
    const lost = [...was].filter((each) => !now.has(each)).map((each) => renames.oldPathOf(each));
    const gained = [...now].filter((each) => !was.has(each));
    // `import.meta.glob` returns an object whose keys are the paths of its files.
    const rekeyed = [...now].filter((each) => was.has(each) && (renames.hasMovedTo(each) || path !== old));
    const sentences = (files: readonly string[], all: readonly Import[], what: string): string[] =>
      [...groupBy(files, (file) => patternOf(all, file))].map(
        ([pattern, own]) =>
          `The pattern ${pattern} in ${stage.show(path)} ${what} ${listAll(own.map(stage.show), "and")}.`,
      );
    const byGlob = after.filter(({ reference }) => reference.fileSet?.kind === "glob");
    return [
      ...sentences(lost, before, "no longer matches"),
      ...sentences(gained, after, "now matches"),
      ...sentences(
        rekeyed.filter((file) => matchesIn(byGlob).includes(file)),
        after,
        "now gives other keys to",
      ),
    ];
  });
}

/**
 * The packages that a moved file imports, and that its new package.json lacks. With `checkPackages` these are breaches,
 * and the move is refused.
 */
function unlistedPackages({ stage, renames }: Moving): string[] {
  const { manifests } = stage.host.project.resolver;
  const missing = [...renames.files].flatMap(([from, to]) => {
    const [before, after] = [from, to].map((path) => manifests.packageOf(parentOf(path)));
    if (!before || !after || before.folder === after.folder) return [];
    return stage
      .architectureFor(to)
      .graph.importsOf(to)
      .map(({ reference }) => splitPackage(reference.specifier)[0])
      .filter(
        (name) =>
          (before.dependencies.has(name) || name === before.name) &&
          !after.dependencies.has(name) &&
          name !== after.name,
      )
      .map((name) => ({ folder: after.folder, name }));
  });
  return [...groupBy(missing, ({ folder }) => folder)].map(
    ([folder, own]) =>
      `Add ${quoteAll([...new Set(own.map(({ name }) => name))], "and")} to ${stage.show(`${folder}/package.json`)}.`,
  );
}

function droppedExports({ stage, dropped }: Moving): string[] {
  return [...groupBy(dropped, ({ path }) => path)].map(
    ([path, own]) =>
      `${stage.show(path)} no longer exports ${quoteAll(
        own.map(({ name }) => name),
        "and",
      )}, as that would be a breach. Code outside the project may still need it.`,
  );
}
