// Two files are in sibling modules if a placeholder has different values for them: under "src/<feature>", src/cart/a.ts
// and src/user/b.ts. In a layer with no placeholder, any two modules are siblings.
import type { FileFacts } from "./match.js";
import { placeholdersOf } from "./pattern.js";
import type { PatternList } from "./pattern-list.js";
import { inModule, type HasFiles, type Place } from "./placement.js";

interface MayBeIsolated extends HasFiles {
  /** Set if the layer is isolated: the files of a module that its siblings may import all the same. */
  readonly openToSiblings: PatternList | undefined;
}

interface FileInLayer extends FileFacts {
  readonly place: Place<MayBeIsolated>;
}

/** What tells two siblings apart: a placeholder's two values or, without one, their modules. */
export interface Siblings {
  readonly placeholder: string | undefined;
  readonly own: string;
  readonly other: string;
}

export function siblingsOf({ place: own }: FileInLayer, { place: other }: FileInLayer): Siblings | undefined {
  for (const [placeholder, value] of own.placeholders) {
    const otherValue = other.placeholders.get(placeholder);
    if (otherValue !== undefined && otherValue !== value) return { placeholder, own: value, other: otherValue };
  }
  if (own.layer !== other.layer || own.module === other.module) return undefined;
  if (own.layer.files.included.some((pattern) => placeholdersOf(pattern).length > 0)) return undefined;
  return { placeholder: undefined, own: own.module, other: other.module };
}

/** Defined if `to` is a sibling of `from` in an isolated layer, and `isolated.except` does not open it. */
export function closedSiblings(from: FileInLayer, to: FileInLayer): Siblings | undefined {
  const siblings = to.place.layer.openToSiblings && siblingsOf(from, to);
  return siblings && !isOpenSibling(from, to) ? siblings : undefined;
}

/**
 * Whether `to` is a sibling that `isolated.except` lets `from` import. Pass `open` to try only some of its patterns.
 */
export function isOpenSibling(
  from: FileInLayer,
  to: FileInLayer,
  open: PatternList | undefined = to.place.layer.openToSiblings,
): boolean {
  if (!open || !siblingsOf(from, to)) return false;
  return open.filled(from.place.placeholders).covers(inModule(to, to.place));
}
