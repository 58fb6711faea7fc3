// Describes a plan for the terminal, the HTML page and JSON. `MoveView` is JSON output, so its keys must not change.
import { listAll, quote, quoteAll } from "../../base/text.js";
import type { Plan, PlannedMove } from "../../moves/plan.js";
import type { Stage } from "../../moves/stage.js";
import { describeHelpers, shortNameOf } from "../../report/advice.js";
import type { PlanView } from "./format.js";
import { groupsOf } from "./groups.js";

interface MoveView {
  /** The arguments of `move`, from the working folder. */
  readonly paths: readonly string[];
  readonly to: string;
  readonly layer: string;
  readonly clears: number;
  readonly cautions: readonly string[];
}

/** A path as an argument. One that starts with "-" would be read as an option. */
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
        text: `Move ${listAll(files.map(shortNameOf), "and")}${describeHelpers(files, helpers)}${from} to ${quote(layer.name)}`,
        command: ["layer-boundaries", "move", ...[...paths, to, ...config].map(shellWord)].join(" "),
      };
    }),
    remaining: remaining.length,
    groups: groupsOf(remaining),
  };
}

/** Quotes an argument if a shell would read it as syntax, as it would "app/(shop)/[id]". */
function shellWord(text: string): string {
  return /^[\p{L}\d_@+=:,./-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
