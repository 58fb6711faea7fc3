// Picks the moves that clear the most breaches, one after another. Each is the advice of some report, and is tried on the stage.
import { isSameList } from "../base/lists.js";
import { Ranking, type Proposal } from "./ranking.js";
import { Refusal } from "./refusal.js";
import { rehearse, type RecheckScope } from "./rehearse.js";
import type { Stage } from "./stage.js";
import type { StagedReport } from "./reports.js";

export const DEFAULT_LIMIT = 10;
/** The search gives up after this many failed rehearsals for each move that is asked for. */
const FAILURES_PER_MOVE = 3;

export interface PlannedMove extends Proposal {
  readonly clears: number;
  readonly cautions: readonly string[];
}

export interface Plan {
  readonly breaches: number;
  readonly moves: readonly PlannedMove[];
  /** What is left after all the moves. */
  readonly remaining: readonly StagedReport[];
}

/**
 * Checking the whole project after each move would take several times as long as `check`. So only the files that a move
 * touches are checked, and the whole project once at the end. If that finds other breaches than expected, the plan is
 * made again the slow way.
 */
export async function planMoves(stage: Stage, limit: number): Promise<Plan> {
  const undo = stage.checkpoint();
  const plan = await pickMoves(stage, limit, "touched files");
  stage.recheck();
  const keysOf = (reports: readonly StagedReport[]): string[] =>
    reports.map(({ path, breaches: [{ rule, target }] }) => [path, rule.name, target].join("\0")).sort();
  if (isSameList(keysOf(plan.remaining), keysOf(stage.reports))) return plan;
  undo();
  return pickMoves(stage, limit, "whole project");
}

async function pickMoves(stage: Stage, limit: number, scope: RecheckScope): Promise<Plan> {
  const breaches = stage.reports.length;
  const moves: PlannedMove[] = [];
  const ranking = new Ranking();
  let failures = 0;
  while (moves.length < limit && failures < (limit + 1) * FAILURES_PER_MOVE) {
    const best = ranking.bestAmong(stage.reports);
    if (!best) break;
    const undo = stage.checkpoint();
    const rehearsal = await rehearse(stage, best.proposal, scope);
    const clears = rehearsal instanceof Refusal || !rehearsal.isComplete ? 0 : rehearsal.clears;
    if (!(rehearsal instanceof Refusal) && clears >= best.toBeat) {
      moves.push({ ...best.proposal, clears, cautions: rehearsal.cautions() });
      ranking.noteMove();
    } else {
      undo();
      ranking.noteShortfall(best.key, clears);
      failures++;
    }
  }
  return { breaches, moves, remaining: stage.reports };
}
