// Which items of `forbid` hold for a file, and which targets they cover.
import { getOrAdd } from "../base/maps.js";
import { extensionOf, nameOf } from "../base/paths.js";
import type { ForbidItem } from "../config/policy.js";
import type { Memo } from "../disk/cache.js";
import { packageNameOf } from "../graph/target.js";
import type { FileFacts } from "../layers/match.js";
import { PatternList } from "../layers/pattern-list.js";
import type { Code } from "../syntax/parse.js";
import { isBelowRoot, type Folder, type PlacedFile, type PlacedTarget, type PolicyOnDisk } from "./placed.js";

/** An item of `forbid`, with the values that a file gives to the placeholders of its `from` filled in. */
export interface Ban {
  readonly item: ForbidItem;
  readonly to: PatternList;
  readonly except: PatternList;
}

const NONE: readonly Ban[] = [];

export class Bans {
  /** Whether any item may cover a target, whatever values its placeholders get. */
  readonly mayCover: Memo<boolean, PlacedTarget>;
  readonly #context: PolicyOnDisk;
  /** By their `to` and `except`, so that files with the same values share one ban and all that is found for it. */
  readonly #made: Map<PatternList, Map<PatternList, Ban>> = new Map();
  /** By folder and extension, for the files whose names and directives no item picks out. */
  readonly #usual: WeakMap<Folder, Map<string, readonly Ban[]>> = new WeakMap();
  /** All the patterns that decide which items hold for a file. */
  readonly #deciding: PatternList;

  constructor(context: PolicyOnDisk) {
    const { forbid } = (this.#context = context).policy;
    const lists = forbid.map(({ from, to }) => from ?? to);
    this.#deciding = new PatternList(lists.flatMap(({ included, excluded }) => [...included, ...excluded]));
    const anyTo = new PatternList(forbid.flatMap(({ to }) => to.included));
    this.mayCover = context.disk.cache.brief((target: PlacedTarget) => {
      const name = packageNameOf(target);
      if (name !== undefined && forbid.some(({ packages }) => packages.find(name))) return true;
      return target.kind === "file" && [target, target.twin].some((each) => each && this.coversFile(anyTo, each.file));
    });
  }

  /** `code` is for a file that may not be saved, and have other directives. */
  on(file: PlacedFile, code?: Code): readonly Ban[] {
    const { forbid } = this.#context.policy;
    if (forbid.length === 0) return NONE;
    const facts = this.#factsFor(this.#deciding, file, code);
    const find = (): Ban[] => forbid.flatMap((item) => this.#bansOf(item, file, facts));
    if (facts.directives?.length || this.#deciding.picksOut(nameOf(file.path))) return find();
    const byExtension = getOrAdd(this.#usual, file.folder, () => new Map());
    return getOrAdd(byExtension, extensionOf(file.path), find);
  }

  /** The bans that one item puts on a saved file that gets reports. That file answers for them, and not its importers. */
  answeredBy(item: ForbidItem, file: PlacedFile): Ban[] {
    return file.isChecked ? this.#bansOf(item, file, this.#factsFor(item.from ?? item.to, file)) : [];
  }

  /** Whether `to` or `packages` covers a target. */
  covers({ item, to, except }: Ban, target: PlacedTarget): boolean {
    const name = packageNameOf(target);
    const isListed = name !== undefined && item.packages.find(name) !== undefined;
    if (target.kind !== "file") return isListed;
    if (item.transitive && target.loadsNothing) return false;
    const { twin } = target;
    const isNamed =
      isListed ||
      this.coversFile(to, target.file) ||
      (twin !== undefined && !(item.transitive && twin.loadsNothing) && this.coversFile(to, twin.file));
    return isNamed && !this.coversFile(except, target.file);
  }

  /** Whether a `!` of the item takes a target out of its `from`, its `to` or its `packages`. */
  takesOut({ item: { from, packages }, to }: Ban, target: PlacedTarget): boolean {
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

  #factsFor(list: PatternList, file: PlacedFile, code?: Code): FileFacts {
    if (!list.hasDirectives || !file.isSource) return file;
    const { segments, project, absolute } = file;
    return { segments, project, directives: this.#context.sources.directivesIn({ absolute, code }) };
  }

  #bansOf(item: ForbidItem, file: PlacedFile, facts: FileFacts): Ban[] {
    if (!item.from) return isBelowRoot(file) && !item.to.covers(facts) ? [this.#banFor(item, new Map())] : [];
    const bans = item.from.matches(facts).map(({ captures }) => this.#banFor(item, new Map(captures)));
    return bans.length > 1 ? [...new Set(bans)] : bans;
  }

  #banFor(item: ForbidItem, values: ReadonlyMap<string, string>): Ban {
    const [to, except] = [item.to.filled(values), item.except.filled(values)];
    const byExcept = getOrAdd(this.#made, to, () => new Map());
    return getOrAdd(byExcept, except, () => ({ item, to, except }));
  }
}

/** Whether an architecture has a say on a file's imports: by a layer, by `checkPackages`, or by an item of `forbid`. */
export function isJudged({ policy, bans }: PolicyOnDisk & { bans: Bans }, file: PlacedFile, code?: Code): boolean {
  return file.place !== undefined || (policy.checkPackages && isBelowRoot(file)) || bans.on(file, code).length > 0;
}
