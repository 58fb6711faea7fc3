// A plan in words and paths. The JSON output has part of it, so names there are a promise.
import type { PlacedFile } from "../../architecture/placed.js";
import { layeredFileOf } from "../../architecture/placed.js";
import { groupBy } from "../../base/maps.js";
import { nameOf } from "../../base/paths.js";
import { compareText, listAll, quote, quoteAll } from "../../base/text.js";
import type { Plan, PlannedMove } from "../../moves/plan.js";
import type { Stage } from "../../moves/stage.js";
import type { Tallied } from "../../moves/tally.js";
import { ORDER_RULES } from "../../repair/destination/trial.js";
import { describeHelpers } from "../../report/advice.js";
import { noCycle } from "../../rules/no-cycle.js";
import { noPrivateImport } from "../../rules/no-private-import.js";
import type { PlanView } from "./format.js";

const MAX_GROUPS = 5;

export interface MoveView {
  /** The arguments of `move`, from the working folder. */
  readonly paths: readonly string[];
  readonly to: string;
  readonly layer: string;
  readonly clears: number;
  readonly cautions: readonly string[];
}

function pathFor({ show }: Stage, path: string): string {
  const relative = show(path);
  return relative.startsWith("-") ? `./${relative}` : relative;
}

export function moveView(stage: Stage, { paths, folder, layer, clears, cautions }: PlannedMove): MoveView {
  return {
    paths: paths.map((path) => pathFor(stage, path)),
    to: pathFor(stage, folder),
    layer: layer.name,
    clears,
    cautions,
  };
}

export function planView(stage: Stage, { breaches, moves, remaining }: Plan): PlanView {
  const config = stage.host.namedConfig === undefined ? [] : ["--config", pathFor(stage, stage.host.namedConfig)];
  return {
    breaches,
    moves: moves.map((move) => {
      const { files, helpers, leaves, layer, clears, cautions } = move;
      const { paths, to } = moveView(stage, move);
      const from = leaves.length > 0 ? ` from ${quoteAll(leaves, "and")}` : "";
      return {
        clears,
        cautions,
        text: `Move ${listAll(files.map(nameOf), "and")}${describeHelpers(files, helpers)}${from} to ${quote(layer.name)}`,
        command: ["layer-boundaries", "move", ...[...paths, to, ...config].map(shellWord)].join(" "),
      };
    }),
    remaining: remaining.length,
    groups: groupsOf(remaining),
  };
}

/** A shell takes a path such as "app/(shop)/[id]" for syntax. */
function shellWord(text: string): string {
  return /^[\p{L}\d_@+=:,./-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** A module by its placeholder, as in "cart", and else a layer. */
function nameOfPart({ place, path }: PlacedFile, other: PlacedFile): string {
  if (!place) return path;
  const values = [...place.placeholders.values()].join("/");
  return place.layer === other.place?.layer ? values || place.module : place.layer.name;
}

function groupsOf(remaining: readonly Tallied[]): PlanView["groups"] {
  const all = remaining.map(({ breaches: [{ rule, dependency, architecture }] }) => {
    const to = dependency && layeredFileOf(dependency.to);
    if (!dependency?.from.place || !to) return { key: rule.name, text: `Breaches of ${rule.name}` };
    const [own, other] = [nameOfPart(dependency.from, to), nameOfPart(to, dependency.from)];
    if (rule === noPrivateImport)
      return { key: to.place.module, text: `Imports of what is private to ${quote(to.place.module)}` };
    if (own === other || !(rule === noCycle || ORDER_RULES.includes(rule)))
      return { key: rule.name, text: `Breaches of ${rule.name}` };
    const layers = [dependency.from.place, to.place].map(({ layer }) => layer.rank).sort();
    const key = JSON.stringify([architecture.root, layers, [own, other].sort()]);
    return { key, text: `${quote(own)} imports ${quote(other)}`, pair: quoteAll([own, other], "and") };
  });
  return [...groupBy(all, ({ key }) => key).values()]
    .map((own) => {
      const [most = own, back] = [...groupBy(own, ({ text }) => text).values()].sort((a, b) => b.length - a.length);
      const text = back
        ? `${most[0].pair} import each other: ${most.length} one way, ${back.length} the other`
        : most[0].text;
      return { breaches: own.length, text };
    })
    .sort((a, b) => b.breaches - a.breaches || compareText(a.text, b.text))
    .slice(0, MAX_GROUPS);
}
