// For an item with `transitive`: all that loads with a file. It follows whole files, as a bundler does, not names.
import type { Architecture } from "../../architecture/architecture.js";
import type { Ban } from "../../architecture/bans.js";
import { sourceFileOf, type PlacedFile, type PlacedTarget } from "../../architecture/placed.js";
import { getOrAdd, oncePer } from "../../base/maps.js";
import type { ForbidItem } from "../../config/policy.js";
import { isErased } from "../../graph/erasure.js";
import { Search, type Found, type Keyed, type Step } from "../../graph/search.js";
import { loadsNothing } from "../../graph/target.js";
import type { Reference } from "../../syntax/reference.js";
import { goalBehind, isClientComponent, isTestMatchedByTemplate, type Goal } from "../dependency.js";
import { isAllowed } from "./breaks.js";
import { isGoal, createPrefilter, type MayLeadToGoal } from "./goals.js";

/** Importers that agree in all of this share one search. */
interface Variant {
  readonly ban: Ban;
  /** Set for a client component, which loads nothing under the condition "react-server". */
  readonly isClient: boolean;
  /** Whether it enters files that have their own ban from the same item, with other values of the placeholders. */
  readonly entersOthers: boolean;
}

/** Whether the search goes on through an import. With `transitive.lazy`, it does even through an allowed `import()`. */
export function followsImport(item: ForbidItem, reference: Reference): boolean {
  return !isAllowed(item.entersLazy ? { ...item, allowsLazy: false } : item, reference);
}

export const loadedFilesOf: (architecture: Architecture) => LoadedFiles = oncePer((each) => new LoadedFiles(each));

class LoadedFiles {
  readonly #architecture: Architecture;
  readonly #mayLeadToGoal: MayLeadToGoal;
  readonly #searches: Map<Ban, Map<string, Search<Keyed, Goal>>> = new Map();

  constructor(architecture: Architecture) {
    this.#architecture = architecture;
    this.#mayLeadToGoal = createPrefilter(architecture, sourceFileOf, () => true);
  }

  /** Each forbidden or unknown target that loads when `target` does. */
  behind(variant: Variant, target: PlacedTarget): readonly Found<Goal>[] {
    const file = this.#fileWorthASearch(variant, target);
    if (!file) return [];
    const byVariant = getOrAdd(this.#searches, variant.ban, () => new Map());
    const create = (): Search<Keyed, Goal> =>
      new Search(this.#architecture.disk.cache, ({ key }) => this.#stepsFrom(variant, key));
    return getOrAdd(byVariant, `${variant.isClient} ${variant.entersOthers}`, create).from({ key: file.absolute });
  }

  #fileWorthASearch(variant: Variant, target: PlacedTarget): PlacedFile | undefined {
    const file = this.#fileToEnter(variant, target);
    return file && this.#mayLeadToGoal(variant.ban, file) ? file : undefined;
  }

  #fileToEnter({ ban, entersOthers }: Variant, target: PlacedTarget): PlacedFile | undefined {
    const { bans, policy } = this.#architecture;
    const file = ban.item.isAboutLoading && loadsNothing(target) ? undefined : sourceFileOf(target);
    if (!file || bans.coversFile(ban.except, file)) return undefined;
    if (bans.reportedIn(ban.item, file).some((own) => own === ban || !entersOthers)) return undefined;
    // A forbidden file is a breach whatever it loads, unless an exception permits that one file.
    return !bans.covers(ban, target) || policy.exceptions.some(({ toFiles }) => toFiles.covers(file))
      ? file
      : undefined;
  }

  #stepsFrom(variant: Variant, absolute: string): Step<Keyed, Goal>[] {
    const architecture = this.#architecture;
    const { graph, sources } = architecture;
    const { ban, isClient } = variant;
    const unreadable = sources.problemIn(absolute);
    if (unreadable) return [{ files: [], goal: goalBehind(architecture, unreadable, false) }];
    const files = [absolute];
    const mayLeadOn = (target: PlacedTarget): boolean => this.#fileWorthASearch(variant, target) !== undefined;
    return graph.importsOf(absolute).flatMap(({ importer, reference, target }) => {
      const to = followsImport(ban.item, reference) ? architecture.place(target) : undefined;
      if (!to || isTestMatchedByTemplate(reference, to)) return [];
      if (to.isReactServer && (isClient || isClientComponent(architecture, { absolute }))) return [];
      const isWanted =
        !isAllowed(ban.item, reference) && isGoal(architecture, ban, { importer, target: to }, mayLeadOn);
      const next = this.#fileToEnter(variant, to);
      return {
        files,
        goal: isWanted ? { key: to.name, to, names: "all", typeOnly: false, importer } : undefined,
        next: next && { key: next.absolute },
        isTaken: () => !ban.item.isAboutLoading || !isErased(graph, { absolute }, reference),
      };
    });
  }
}
