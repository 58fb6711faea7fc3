// What a recogniser proposes, and how that is fitted to the files and becomes a rule set.
import { isDeclaration, isSource } from "../../base/file-kinds.js";
import { isSameList } from "../../base/lists.js";
import { relativePath } from "../../base/paths.js";
import { listOf } from "../../config/policy.js";
import type { LayerConfig, LayersConfig, OneOrMany } from "../../config/types.js";
import { matchPattern } from "../../layers/match.js";
import { parsePattern, type Pattern } from "../../layers/pattern.js";
import { deadPatternsOf, type DeadPattern } from "../../rules/valid-config/dead-patterns.js";
import {
  firstNameOf,
  isNegated,
  literalPattern,
  negated,
  oneOrMany,
  uniqueName,
  withBraces,
  withoutDead,
} from "../pattern-text.js";
import type { RuleSet } from "../plan.js";
import { absolutePathOf, firstNameIn, pathIn, type App } from "./app.js";

export interface DraftLayer extends Omit<LayerConfig, "files"> {
  /** Patterns that are written even if they cover no file yet. */
  readonly files?: OneOrMany;
  /** Patterns that are written only if they cover a file today. A layer that is left with no pattern is dropped. */
  readonly ifPresent?: OneOrMany;
  /** Set for a layer that takes every file of the app that no other layer has, new files included. */
  readonly takesRest?: true;
  /** Why it has its settings, for the user. */
  readonly note?: string;
}

/** A config whose patterns start at the folder of `app`. */
export interface Draft extends Omit<LayersConfig, "layers">, Pick<RuleSet, "why" | "decidesDatabase"> {
  readonly app: App;
  readonly layers: readonly DraftLayer[];
}

export function toRuleSet({
  app,
  why,
  decidesDatabase,
  layers: drafted,
  forbid,
  exceptions,
  ...settings
}: Draft): RuleSet {
  const deadIn = (layers: readonly LayerConfig[]): DeadPattern[] => deadPatternsOf(app.tree.architectureOf({ layers }));
  // A pattern may match files and yet lose them all to other layers. That shows only once all the layers are built.
  const lost = deadIn(layersOf(app, drafted, [])).map(({ pattern }) => pattern.text);
  const layers = layersOf(app, drafted, lost);
  const toCome = deadIn(layers).map(({ layer }) => layer.name);
  // The layer that takes the rest leaves some files out, such as barrels. `scope: []` lets those be in no layer.
  const rest = layers.find(({ name }) => drafted.some((each) => each.takesRest && each.name === name));
  const leftOut = listOf(rest?.files).filter(isNegated);
  const withRoot = <Item extends { from?: OneOrMany; to?: OneOrMany }>(item: Item): Item => ({
    ...item,
    from: oneOrMany(withBraces(fromRoot(app, item.from))),
    to: oneOrMany(withBraces(fromRoot(app, item.to))),
  });
  const config: LayersConfig = {
    ...(leftOut.length > 0 && { scope: [] }),
    ...settings,
    layers: layers.map((layer) => (toCome.includes(layer.name) ? { ...layer, optional: true } : layer)),
    ...(forbid && { forbid: forbid.map(withRoot) }),
    ...(exceptions && { exceptions: exceptions.map(withRoot) }),
  };
  return { config, why, decidesDatabase, notes: new Map(drafted.map(({ name, note }) => [name, note ? [note] : []])) };
}

/** `lost` are patterns of `ifPresent` to leave out. */
function layersOf(app: App, drafted: readonly DraftLayer[], lost: readonly string[]): LayerConfig[] {
  const paths = new Set(app.files.flatMap(({ path, imports }) => [path, ...imports]));
  const facts = [...paths].map((path) => ({ segments: path.split("/") }));
  const isLive = (pattern: Pattern): boolean =>
    !lost.includes(pattern.text) && facts.some((each) => matchPattern(pattern, each));
  const kept = drafted.flatMap(({ files, ifPresent, takesRest, note: _, ...keys }) => {
    const alternatives = fromRoot(app, ifPresent).flatMap((pattern) =>
      pattern.includes("{") ? parsePattern(pattern).map(({ text }) => text) : pattern,
    );
    const patterns = [
      ...fromRoot(app, takesRest && restOf(app)),
      ...fromRoot(app, files),
      ...withoutDead(alternatives, isLive),
    ];
    return patterns.every(isNegated) ? [] : { ...keys, files: oneOrMany(withBraces(patterns)) };
  });
  const names = kept.map(({ name }) => name);
  const taken = new Set(["*"]);
  return kept.map(({ name, files, mayImport, ...keys }, rank) => {
    const allowed = listOf(mayImport).filter((each) => names.includes(each));
    const isDefault = mayImport === undefined || isSameList(allowed, names.slice(rank + 1));
    return {
      name: uniqueName(name.trim() || "layer", taken),
      files,
      ...(!isDefault && { mayImport: oneOrMany(allowed) }),
      ...keys,
    };
  });
}

/** The pattern, from an app's folder, for a path that lies below it. */
export function patternFor({ folder }: App, path: string): string {
  return literalPattern(pathIn(folder, path) ?? "");
}

function fromRoot({ folder }: App, patterns: OneOrMany | undefined): string[] {
  const start = literalPattern(folder);
  const prefixed = (pattern: string): string =>
    pattern === "." ? start : start === "." ? pattern : `${start}/${pattern.replace(/^\.\//, "")}`;
  return listOf(patterns).map((pattern) => (isNegated(pattern) ? `!${prefixed(pattern.slice(1))}` : prefixed(pattern)));
}

/** Patterns for an app's folder, without the tools, scripts, docs and other projects that lie there. */
function restOf(app: App): string[] {
  const { tree, folder, files } = app;
  if (folder !== "" && !tree.manifestFolders.includes(absolutePathOf(app))) return ["."];
  const { file } = tree.asOneLayer();
  const own = new Set(files.map(({ path }) => firstNameIn(app, path)));
  const others = tree.paths
    .filter((path) => isSource(path) && !isDeclaration(path) && !file(path).isUncheckedTest)
    .flatMap((path) => pathIn(folder, relativePath(tree.root, path)) ?? [])
    .map(firstNameOf)
    .filter((name) => !own.has(name) && !name.startsWith(".") && !name.includes(".config."));
  const aside = new Set([...others, ...(own.has("scripts") ? [] : ["scripts"])]);
  return [".", "!{.*,*.config.*,eslint.*}", ...negated([...aside].map(literalPattern))];
}
