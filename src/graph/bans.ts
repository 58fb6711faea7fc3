// Which entries of `forbid` hold for a file, and which targets they cover.
import { getOrAdd } from "../base/maps.js";
import { extensionOf } from "../base/paths.js";
import type { ForbidEntry } from "../config/policy.js";
import type { Memo } from "../disk/cache.js";
import type { FileFacts } from "../layers/match.js";
import { PatternList } from "../layers/pattern-list.js";
import type { Architecture } from "./architecture.js";
import { isBelowRoot, packageNameOf, type Folder, type PlacedFile, type Target } from "./target.js";

/** An entry of `forbid`, with the values that a file gives to the placeholders of its `from` filled in. */
export interface Ban {
  readonly entry: ForbidEntry;
  readonly to: PatternList;
  readonly except: PatternList;
}

export class Bans {
  readonly #architecture: Architecture;
  /** By their `to` and `except`, so that files with the same values share one ban and all that is found for it. */
  readonly #made: Map<PatternList, Map<PatternList, Ban>> = new Map();
  /** By folder and extension, for the files whose names and directives no entry picks out. */
  readonly #usual: WeakMap<Folder, Map<string, readonly Ban[]>> = new WeakMap();
  /** All the patterns that decide which entries hold for a file. */
  readonly #deciding: PatternList;
  readonly #withTo: WeakMap<readonly Ban[], readonly Ban[]> = new WeakMap();
  readonly #isListed: Memo<boolean>;

  constructor(architecture: Architecture) {
    this.#architecture = architecture;
    const { forbid } = architecture.policy;
    this.#isListed = architecture.disk.cache.brief((name) => forbid.some(({ packages }) => packages.find(name)));
    const lists = forbid.map(({ from, to }) => from ?? to);
    this.#deciding = new PatternList(lists.flatMap(({ included, excluded }) => [...included, ...excluded]));
  }

  /** `directives` are for a file that may not be saved. */
  on(file: PlacedFile, directives?: readonly string[]): readonly Ban[] {
    const facts = this.#factsFor(this.#deciding, file, directives);
    const name = file.segments.at(-1)!;
    if (facts.directives?.length || this.#deciding.picksOut(name)) return this.#find(file, facts);
    const byExtension = getOrAdd(this.#usual, file.folder, () => new Map());
    return getOrAdd(byExtension, extensionOf(name), () => this.#find(file, facts));
  }

  #find(file: PlacedFile, facts: FileFacts): Ban[] {
    const bans = new Set<Ban>();
    for (const entry of this.#architecture.policy.forbid) {
      if (!entry.from && isBelowRoot(file) && !entry.to.covers(facts)) bans.add(this.#banFor(entry, new Map()));
      for (const { captures } of entry.from?.matches(facts) ?? []) bans.add(this.#banFor(entry, new Map(captures)));
    }
    return [...bans];
  }

  /** Whether a ban holds for a saved file that gets reports. Its importers then do not answer for it. */
  answersForItself(ban: Ban, file: PlacedFile): boolean {
    return file.isChecked && this.on(file).includes(ban);
  }

  /** The bans of the same entry that a checked file has by other values of the placeholders. */
  othersOn(ban: Ban, file: PlacedFile): Ban[] {
    return file.isChecked ? this.on(file).filter((other) => other.entry === ban.entry && other !== ban) : [];
  }

  /** Leaves out the bans that have only `packages`, unless some entry lists the target's package. */
  thatMayCover(bans: readonly Ban[], target: Target): readonly Ban[] {
    const name = packageNameOf(target);
    if (name !== undefined && this.#isListed(name)) return bans;
    return target.kind === "file"
      ? getOrAdd(this.#withTo, bans, () => bans.filter(({ to }) => to.included.length > 0))
      : [];
  }

  /** Whether `to` or `packages` covers a target. */
  covers({ entry, to, except }: Ban, target: Target): boolean {
    const name = packageNameOf(target);
    if (target.kind !== "file") return entry.packages.find(name!) !== undefined;
    if (entry.transitive && target.loadsNothing) return false;
    const { twin } = target;
    const isNamed =
      this.coversFile(to, target.file) ||
      (twin !== undefined && !(entry.transitive && twin.loadsNothing) && this.coversFile(to, twin.file)) ||
      (name !== undefined && entry.packages.find(name) !== undefined);
    return isNamed && !this.coversFile(except, target.file);
  }

  /** Whether a `!` of the entry takes a target out of its `from`, its `to` or its `packages`. */
  takesOut({ entry: { from, packages }, to }: Ban, target: Target): boolean {
    if (target.kind !== "file") return false;
    const { file, packageName } = target;
    return (
      [to, from].some((list) => list?.takesOut(this.#factsFor(list, file))) ||
      (packageName !== undefined && packages.takesOut(packageName))
    );
  }

  /** As `list.covers`, for a list that may go by directives. */
  coversFile(list: PatternList, file: PlacedFile): boolean {
    return list.covers(this.#factsFor(list, file));
  }

  #factsFor(list: PatternList, file: PlacedFile, directives?: readonly string[]): FileFacts {
    if (!list.hasDirectives || !file.isSource) return file;
    const { segments, project, absolute } = file;
    return { segments, project, directives: directives ?? this.#architecture.sources.directives(absolute) };
  }

  #banFor(entry: ForbidEntry, values: ReadonlyMap<string, string>): Ban {
    const [to, except] = [entry.to.filled(values), entry.except.filled(values)];
    const byExcept = getOrAdd(this.#made, to, () => new Map());
    return getOrAdd(byExcept, except, () => ({ entry, to, except }));
  }
}

/** Whether a call has a say on a file's imports: by a layer, by `checkPackages`, or by an entry of `forbid`. */
export function isJudged(
  { policy, bans }: Architecture,
  file: PlacedFile,
  bansOnIt: () => readonly Ban[] = (): readonly Ban[] => bans.on(file),
): boolean {
  return file.place !== undefined || (policy.checkPackages && isBelowRoot(file)) || bansOnIt().length > 0;
}
