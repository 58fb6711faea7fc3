import { isUnreadable } from "../../disk/disk.js";
import type { Architecture } from "../../graph/architecture.js";
import { isJudged, type Ban } from "../../graph/bans.js";
import { fileToFollow } from "../../graph/legs.js";
import { sourceFileOf, type PlacedFile, type Target } from "../../graph/target.js";
import { isLazy, type Reference } from "../../syntax/reference.js";
import { Distances, type Steps } from "./distances.js";

const NO_STEPS: Steps = { goals: [], files: [] };
const SOMETHING: Steps = { goals: [""], files: [] };

/**
 * Which files a ban looks into, and which of them may lead to something to report. That is told from their imports
 * alone, whatever names those take, so the syntax trees of all other files are never needed.
 */
export class Ways {
  readonly ban: Ban;
  readonly #architecture: Architecture;
  readonly #rough: Distances = new Distances((path) => this.#stepsFrom(this.#architecture.file(path)));

  constructor(architecture: Architecture, ban: Ban) {
    this.#architecture = architecture;
    this.ban = ban;
  }

  /** The file to look into for a target, if the ban looks through it. */
  fileBehind(target: Target): PlacedFile | undefined {
    const { bans, policy } = this.#architecture;
    const { entry, except } = this.ban;
    const file = entry.transitive ? sourceFileOf(target) : fileToFollow(target);
    if (!file || bans.answersForItself(entry, file)) return undefined;
    if (!entry.transitive) return bans.covers(this.ban, target) || bans.takesOut(this.ban, target) ? undefined : file;
    // A forbidden file is a breach whatever it loads, unless an exception permits that one file.
    const endsHere = bans.covers(this.ban, target) && !policy.exceptions.some(({ toFiles }) => toFiles.covers(file));
    return endsHere || bans.coversFile(except, file) ? undefined : file;
  }

  /** False if nothing behind a file is forbidden or unknown. */
  mayLeadOn({ absolute }: PlacedFile): boolean {
    return this.#rough.from(absolute).size > 0;
  }

  /** Whether a target is forbidden, or else could hide what is. `importer` is a file on the way. */
  isGoal(importer: PlacedFile, target: Target): boolean {
    if (this.#architecture.bans.covers(this.ban, target)) return true;
    if (target.kind !== "unresolved") return false;
    // A file that is judged itself gets the report on its own import.
    return target.candidates
      ? target.candidates.some((each) => this.isGoal(importer, each) || this.#mayLeadOnFrom(each))
      : !(importer.isChecked && isJudged(this.#architecture, importer));
  }

  /** Whether the entry's `allow` frees an import. */
  isAllowed(reference: Reference, typeOnly: boolean = reference.typeOnly): boolean {
    const { allowsTypes, allowsLazy } = this.ban.entry;
    const areTypesFree = allowsTypes || !this.#architecture.policy.checkTypeImports;
    return (typeOnly && areTypesFree) || (allowsLazy && isLazy(reference));
  }

  #mayLeadOnFrom(target: Target): boolean {
    const file = this.fileBehind(target);
    return file !== undefined && this.mayLeadOn(file);
  }

  #stepsFrom(file: PlacedFile): Steps {
    const { loads, sources } = this.#architecture;
    if (!this.ban.entry.transitive && !sources.mayReexport(file.absolute)) return NO_STEPS;
    const links = loads.linksOf(file.absolute);
    if (isUnreadable(links)) return SOMETHING;
    const files: string[] = [];
    for (const { reference, to } of links) {
      if (this.isAllowed(reference)) continue;
      for (const target of (to.kind === "unresolved" && to.candidates) || [to]) {
        if (this.isGoal(file, target)) return SOMETHING;
        const next = this.fileBehind(target);
        if (next) files.push(next.absolute);
      }
    }
    return { goals: [], files };
  }
}
