// Which items of `forbid` apply to a file, and which targets they cover.
import { getOrAdd } from "../base/maps.js";
import { extensionOf, isInside, nameOf, resolvePath } from "../base/paths.js";
import type { ForbidItem } from "../config/policy.js";
import type { Memo } from "../disk/cache.js";
import { packageNameOf } from "../graph/target.js";
import type { FileFacts, Match } from "../layers/match.js";
import { needsValues } from "../layers/pattern.js";
import { PatternList } from "../layers/pattern-list.js";
import type { Code } from "../syntax/parse.js";
import { isBelowRoot, type Folder, type PlacedFile, type PlacedTarget, type PolicyOnDisk } from "./placed.js";

/**
 * An item of `forbid` with its placeholders filled in. With `from: "src/<feature>"` and `to: "db/<feature>"`, the ban
 * on src/cart/a.ts has "db/cart" as its `to`.
 */
export interface Ban {
  readonly item: ForbidItem;
  readonly to: PatternList;
  readonly except: PatternList;
  /** Under `only`: the file, folder or project that `from` matched. Imports within it are always allowed. */
  readonly own?: { readonly path: string; readonly isProject: boolean };
}

const NONE: readonly Ban[] = [];

export class Bans {
  /** Whether any item may cover a target, whatever values its placeholders get. */
  readonly mayCover: Memo<boolean, PlacedTarget>;
  readonly #context: PolicyOnDisk;
  /** By their `to`, `except` and `own`, so that files with the same values share one ban and all that is found for it. */
  readonly #byPatterns: Map<PatternList, Map<PatternList, Map<string, Ban>>> = new Map();
  /** The bans by folder and extension, for files that no item tells apart by name or directive. */
  readonly #byFolder: WeakMap<Folder, Map<string, readonly Ban[]>> = new WeakMap();
  /** The patterns that decide which items apply to a file: each item's `from` or, without one, its `to`. */
  readonly #fromPatterns: PatternList;

  constructor(context: PolicyOnDisk) {
    this.#context = context;
    const { forbid } = context.policy;
    const lists = forbid.map(({ from, to }) => from ?? to);
    this.#fromPatterns = new PatternList(lists.flatMap(({ included, excluded }) => [...included, ...excluded]));
    const anyTo = new PatternList(forbid.flatMap(({ to }) => to.included));
    const mayCoverAnyFile = forbid.some(({ isOnly, to }) => isOnly || to.included.some(needsValues));
    this.mayCover = context.disk.cache.brief((target: PlacedTarget) => {
      const name = packageNameOf(target);
      if (name !== undefined && forbid.some(({ packages }) => packages.find(name, target.kind === "package")))
        return true;
      if (target.kind !== "file") return false;
      return mayCoverAnyFile || [target, target.twin].some((each) => each && this.coversFile(anyTo, each.file));
    });
  }

  /** The bans on a file. Pass `code` if it may be unsaved, since its directives may then differ from those on disk. */
  on(file: PlacedFile, code?: Code): readonly Ban[] {
    const { forbid } = this.#context.policy;
    if (forbid.length === 0) return NONE;
    const facts = this.#factsFor(this.#fromPatterns, file, code);
    const find = (): Ban[] => forbid.flatMap((item) => this.#bansOf(item, file, facts));
    if (facts.directives?.length || this.#fromPatterns.dependsOnFileName(nameOf(file.path))) return find();
    const byExtension = getOrAdd(this.#byFolder, file.folder, () => new Map());
    return getOrAdd(byExtension, extensionOf(file.path), find);
  }

  /** An item's bans on a saved file, if that gets reports. Their breaches are reported there, not in its importers. */
  reportedIn(item: ForbidItem, file: PlacedFile): Ban[] {
    return file.isChecked ? this.#bansOf(item, file, this.#factsFor(item.from ?? item.to, file)) : [];
  }

  /** Whether `to` or `packages` covers a target, or `only` leaves it out. */
  covers({ item, to, except, own }: Ban, target: PlacedTarget): boolean {
    const name = packageNameOf(target);
    const isListed = name !== undefined && item.packages.find(name, target.kind === "package") !== undefined;
    if (target.kind !== "file") return isListed;
    if (item.isAboutLoading && target.loadsNothing) return false;
    const { file, twin } = target;
    const isNamed =
      this.coversFile(to, file) ||
      (twin !== undefined && !(item.isAboutLoading && twin.loadsNothing) && this.coversFile(to, twin.file));
    const isOwn = own?.isProject ? own.path === file.project?.folder : own && isInside(own.path, file.absolute);
    return (isListed || (item.isOnly ? !isNamed && !isOwn : isNamed)) && !this.coversFile(except, file);
  }

  /** Whether the item exempts a target explicitly: `only` lists it, or a `!` in `from`, `to` or `packages` does. */
  exempts({ item: { from, packages, isOnly }, to }: Ban, target: PlacedTarget): boolean {
    if (target.kind !== "file") return false;
    const { file, packageName } = target;
    return (
      (isOnly && this.coversFile(to, file)) ||
      [to, from].some((list) => list?.takesOut(this.#factsFor(list, file))) ||
      (packageName !== undefined && packages.takesOut(packageName))
    );
  }

  /** As `list.covers`, but it reads the file's directives if the list has a `directive:` pattern. */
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
    const bans = item.from
      .matches(facts)
      .map((match) =>
        this.#banFor(item, new Map(match.captures), item.isOnly ? this.#moduleOf(file, match) : undefined),
      );
    return bans.length > 1 ? [...new Set(bans)] : bans;
  }

  #moduleOf({ segments, project }: PlacedFile, { pattern, depth }: Match): Ban["own"] {
    if (pattern.kind === "tag" && project) return { path: project.folder, isProject: true };
    return { path: resolvePath(this.#context.root, segments.slice(0, depth).join("/")), isProject: false };
  }

  #banFor(item: ForbidItem, values: ReadonlyMap<string, string>, own?: Ban["own"]): Ban {
    const to = item.to.filled(values);
    const except = item.except.filled(values);
    const byExcept = getOrAdd(this.#byPatterns, to, () => new Map());
    const byOwn = getOrAdd(byExcept, except, () => new Map());
    return getOrAdd(byOwn, `${own?.isProject} ${own?.path}`, () => ({ item, to, except, own }));
  }
}

/** Whether a layer, `checkPackages` or an item of `forbid` limits what a file may import. */
export function isJudged({ policy, bans }: PolicyOnDisk & { bans: Bans }, file: PlacedFile, code?: Code): boolean {
  return file.place !== undefined || (policy.checkPackages && isBelowRoot(file)) || bans.on(file, code).length > 0;
}
