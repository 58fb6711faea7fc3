// Makes one move on the stage, and has the rules judge the result. `move` and `plan` both come here.
import { isSource } from "../base/file-kinds.js";
import { countEach } from "../base/maps.js";
import { count } from "../base/text.js";
import type { MoveArguments } from "../repair/destination/arguments.js";
import { declarersBehind } from "../repair/destination/index.js";
import { noCycle } from "../rules/no-cycle.js";
import type { Breach } from "../rules/rule.js";
import { rewriteAssetPaths } from "./asset-paths.js";
import { cautionsOn } from "./cautions/index.js";
import { refuseLosses } from "./losses.js";
import { Moving } from "./moving.js";
import { Refusal } from "./refusal.js";
import { Renames } from "./renames.js";
import { reroute } from "./reroute.js";
import { importsAtRisk, leavePathsIntoPackages, respell } from "./respell.js";
import type { Stage } from "./stage.js";
import { watchSurroundings } from "./surroundings.js";
import type { StagedReport } from "./reports.js";

const MAX_SHOWN = 5;

/** Which files are checked again after a move. */
export type RecheckScope = "whole project" | "touched files";

interface Rehearsal {
  readonly renames: Renames;
  /** How many fewer breaches there are. */
  readonly clears: number;
  /** False if it leaves something that a person has to fix before the project works and is checked as it was. */
  readonly isComplete: boolean;
  /** What a person should look at afterwards. Ask before the stage changes again. */
  cautions(): string[];
}

/** A Refusal leaves the move half made. To use the stage again, go back to a `checkpoint`. */
export async function rehearse(
  stage: Stage,
  { paths, folder }: MoveArguments,
  scope: RecheckScope,
): Promise<Rehearsal | Refusal> {
  try {
    return await make(new Moving(stage, new Renames(stage.disk, paths, folder)), scope);
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

async function make(moving: Moving, scope: RecheckScope): Promise<Rehearsal> {
  const { stage, renames } = moving;
  refuseLosses(stage, renames);
  const before = stage.reports;
  const known = new Set(before.flatMap((report) => keysOf(report, (path) => renames.newPathOf(path))));
  const isNew = (report: StagedReport): boolean => keysOf(report, (path) => path).some((key) => !known.has(key));
  const withBreach = (test: (breach: Breach) => boolean): string[] =>
    before.filter(({ breaches }) => breaches.some(test)).map(({ path }) => renames.newPathOf(path));
  const takingMoved = withBreach(
    ({ architecture, dependency }) =>
      dependency !== undefined && declarersBehind(architecture, dependency).some((path) => renames.files.has(path)),
  );
  const imports = importsAtRisk(moving);
  const faults = stage.faults;
  const changedSurroundings = watchSurroundings(moving);
  const changed = stage.trackChanges();
  const touched = (): Set<string> => new Set([...takingMoved, ...changed()]);

  await stage.rename(renames);
  stage.edit([...respell(moving, imports), ...rewriteAssetPaths(moving)]);
  await reroute(moving, { paths: touched(), isNew });
  leavePathsIntoPackages(moving);
  if (scope === "whole project") requireParsable(stage, changed());
  // Cutting a cycle clears its reports in files that the move did not touch, so those are checked again too.
  stage.recheck(scope === "whole project" ? undefined : [...touched(), ...withBreach(({ rule }) => rule === noCycle)]);

  const after = stage.reports;
  const added = after.some(isNew) ? after.filter(isNew) : inFilesWithMore(before, after, renames);
  if (added.length > 0) throw new Refusal(describeAdded(moving, added));
  moving.manualSteps.push(...changedSurroundings());
  return {
    renames,
    clears: before.length - after.length,
    isComplete: moving.manualSteps.length === 0,
    cautions: () => cautionsOn(moving, imports, faults),
  };
}

/** A file that does not parse has no breaches, so a faulty edit would pass for a good one. */
function requireParsable(stage: Stage, paths: readonly string[]): void {
  for (const path of paths.filter(isSource)) {
    const { source, text } = stage.disk.overlay.get(path) ?? {};
    const problem = text === undefined ? undefined : stage.host.project.sources.problemIn(path)?.problem;
    if (problem !== undefined)
      throw new Refusal(`${stage.show(source ?? path)} needs an edit, and after that edit it ${problem}.`);
  }
}

/**
 * Identifies breaches by file, rule and target. `pathOf` maps old paths to new ones, so that a key survives the move.
 */
function keysOf({ path, breaches }: StagedReport, pathOf: (path: string) => string): string[] {
  const targetOf = ({ dependency, target }: Breach): string =>
    dependency?.to.kind === "file" ? pathOf(dependency.to.absolute) : target;
  return breaches.map((breach) => [pathOf(path), breach.rule.name, targetOf(breach)].join("\0"));
}

/** The reports of files that have more than before. A new breach may have the same key as an old one. */
function inFilesWithMore(
  before: readonly StagedReport[],
  after: readonly StagedReport[],
  renames: Renames,
): StagedReport[] {
  const old = countEach(before.map(({ path }) => renames.newPathOf(path)));
  const now = countEach(after.map(({ path }) => path));
  return after.filter(({ path }) => (now.get(path) ?? 0) > (old.get(path) ?? 0));
}

function describeAdded(moving: Moving, added: readonly StagedReport[]): string {
  const lines = added
    .slice(0, MAX_SHOWN)
    .map(
      ({ path, breaches: [{ span, text, rule }] }) => `${moving.placeOf(path, span?.[0] ?? 0)}  ${text}  ${rule.name}`,
    );
  if (added.length > MAX_SHOWN) lines.push(`and ${added.length - MAX_SHOWN} more`);
  return [`It would add ${count(added.length, "breach", "breaches")}:`, ...lines].join("\n  ");
}
