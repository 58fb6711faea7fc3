// Estimates which move clears the most breaches, by counting reports. `plan` then rehearses that move to get the true
// number.
import type { Architecture } from "../architecture/architecture.js";
import { isNonEmpty, lowest, type NonEmpty } from "../base/lists.js";
import { countEach, groupBy } from "../base/maps.js";
import { outermostOf } from "../base/paths.js";
import { compareText } from "../base/text.js";
import { cyclesOf, otherModuleOf } from "../dependencies/cycles.js";
import type { Dependency } from "../dependencies/dependency.js";
import { asksForMove, destinationOf, filesToMove, type Destination } from "../repair/destination/index.js";
import { MAX_FILES } from "../repair/destination/trial.js";
import { noCycle } from "../rules/no-cycle.js";
import type { Breach } from "../rules/rule.js";
import type { StagedReport } from "./reports.js";

/**
 * This many candidates get a proposal at the start. A proposal names the helpers, whose breaches raise the estimate.
 */
const FIRST_PROPOSALS = 40;

export interface Proposal extends Omit<Destination, "files"> {
  /** The real paths of the files that some breach imports from. `helpers` only have to go along. */
  readonly files: readonly string[];
  readonly helpers: readonly string[];
  /** The names of the layers that they leave. */
  readonly leaves: readonly string[];
}

/** The files that would all have to move to clear one report. */
interface Candidate {
  readonly key: string;
  readonly files: NonEmpty<string>;
  readonly architecture: Architecture;
  readonly dependency: Dependency;
}

interface Best {
  readonly key: string;
  readonly proposal: Proposal;
  /** The estimate of the runner-up. If a rehearsal clears fewer breaches than this, that one may be better. */
  readonly toBeat: number;
}

export class Ranking {
  /**
   * By the key of a candidate. Undefined if it has no destination. A proposal from before the last move is only used
   * for ranking.
   */
  readonly #proposals: Map<string, Proposal | undefined> = new Map();
  /** The keys whose proposal was worked out after the last move. */
  readonly #fresh: Set<string> = new Set();
  /** By key: how many breaches a rehearsal cleared, where that was too few to take the move. */
  readonly #shortfalls: Map<string, number> = new Map();

  bestAmong(reports: readonly StagedReport[]): Best | undefined {
    const candidates = reports.flatMap(candidateOf);
    const byFile = groupBy(candidates, ({ files }) => files[0]);
    const estimateFor = ({ key, files }: Candidate): number => {
      const proposal = this.#proposals.get(key);
      if (!proposal && this.#fresh.has(key)) return 0;
      const moving = [...files, ...(proposal?.helpers ?? [])];
      const cleared = moving
        .flatMap((path) => byFile.get(path) ?? [])
        .filter((each) => each.files.every((path) => moving.includes(path)));
      return Math.min(cleared.length, this.#shortfalls.get(key) ?? Infinity);
    };
    const ranked = [...groupBy(candidates, ({ key }) => key).values()].map(([candidate]) => ({
      ...candidate,
      estimate: estimateFor(candidate),
    }));
    // On a tie, the move of fewer files wins. A candidate that had no destination earlier seldom gets one, so it counts
    // as large.
    const sizeOf = ({ key, files }: Candidate): number =>
      files.length + (this.#proposals.has(key) ? (this.#proposals.get(key)?.helpers.length ?? MAX_FILES) : 0);
    const sort = (): unknown =>
      ranked.sort((a, b) => b.estimate - a.estimate || sizeOf(a) - sizeOf(b) || compareText(a.key, b.key));
    const renew = (rows: typeof ranked): void => {
      for (const row of rows) {
        this.#proposals.set(row.key, proposalFor(row));
        this.#fresh.add(row.key);
        row.estimate = estimateFor(row);
      }
      sort();
    };
    sort();
    if (this.#proposals.size === 0) renew(ranked.slice(0, FIRST_PROPOSALS));
    while (ranked[0]?.estimate && !this.#fresh.has(ranked[0].key)) renew(ranked.slice(0, 1));
    const [best, next] = ranked;
    const proposal = best?.estimate ? this.#proposals.get(best.key) : undefined;
    if (!best || !proposal) return undefined;
    // A helper may be what most of the breaches are about.
    const wanted = countEach(candidates.flatMap(({ files }) => files));
    const all = [...proposal.files, ...proposal.helpers].sort((a, b) => (wanted.get(b) ?? 0) - (wanted.get(a) ?? 0));
    const [files, helpers] = [all.filter((path) => wanted.has(path)), all.filter((path) => !wanted.has(path))];
    return { key: best.key, proposal: { ...proposal, files, helpers }, toBeat: Math.max(next?.estimate ?? 0, 1) };
  }

  noteMove(): void {
    this.#fresh.clear();
  }

  noteShortfall(key: string, clears: number): void {
    this.#shortfalls.set(key, clears);
  }
}

function candidateOf({ breaches }: StagedReport): Candidate[] {
  const [{ architecture, dependency }] = breaches;
  if (!dependency || !breaches.every((breach) => asksForMove(breach) || isOnLinkToCut(breach))) return [];
  const declarers = breaches.flatMap((each) =>
    each.dependency ? filesToMove(each.architecture, each.dependency) : [],
  );
  const files = [...new Set(declarers)].sort(compareText);
  return isNonEmpty(files) && files.every((path) => architecture.disk.isFile(path))
    ? [{ key: files.join("\0"), files, architecture, dependency }]
    : [];
}

/**
 * Whether a breach is on the step of a module cycle that has the fewest imports. The report advises cutting that step.
 */
function isOnLinkToCut({ rule, dependency, architecture }: Breach): boolean {
  const own = rule === noCycle ? dependency?.from.place : undefined;
  const other = dependency && otherModuleOf(dependency);
  if (!own || other === undefined) return false;
  const cycle = cyclesOf(architecture).ofModules(own.layer).through(own.module, other);
  return cycle !== undefined && lowest(cycle, ({ importers }) => importers.length).from === own.module;
}

/** Several files make one move if each is advised to go to the same layer. */
function proposalFor({ files, architecture, dependency }: Candidate): Proposal | undefined {
  const found = files.map((path) => destinationOf(architecture, path, dependency));
  const destinations = found.filter((each) => typeof each !== "string");
  const [largest] = destinations.toSorted((a, b) => b.files.length - a.files.length);
  if (!largest || destinations.length < found.length || destinations.some(({ layer }) => layer !== largest.layer))
    return undefined;
  const all = [...new Set(destinations.flatMap((each) => each.files))];
  const named = [...new Set(destinations.flatMap((each) => each.paths))];
  if (all.length > MAX_FILES) return undefined;
  return {
    layer: largest.layer,
    folder: largest.folder,
    paths: outermostOf(named),
    files,
    helpers: all.filter((path) => !files.includes(path)),
    leaves: [...new Set(all.flatMap((path) => architecture.file(path).place?.layer.name ?? []))],
  };
}
