// The elements of eslint-plugin-boundaries, as globs from the root.
import { isObject, strings, type Json } from "../../../base/json-values.js";
import { groupBy } from "../../../base/maps.js";
import { below, firstNameOf } from "../../pattern-text.js";
import { fileSet, intersectLists, subtract, unite, type FileSet } from "../sets/file-set.js";
import { ALL, allBelow, contains, type Glob } from "../sets/globs.js";
import { readGlob } from "../sets/read-glob.js";
import { NotConvertible } from "../translation.js";

/** The wildcards of an element's pattern. `capture` names them in order. */
const WILDCARD = /\*\*|[?+*@!]?\([^()]*\)|\{[^{}]*\}|\*/g;

export interface Descriptor {
  readonly type: string;
  readonly category: string | undefined;
  readonly glob: string;
  /** What the glob matches: the end of a "folder" path, the end of a "file" path, or a file's "full" path. */
  readonly mode: "folder" | "file" | "full";
  /** Set if the glob matches only from the base. */
  readonly isAnchored: boolean;
  readonly captures: readonly (string | undefined)[];
}

/**
 * Reads `boundaries/elements`, and gives a descriptor for each pattern. A plain name is the oldest syntax: it means the
 * subfolders of a folder with that name.
 */
export function descriptorsIn(setting: unknown): Descriptor[] {
  return [setting ?? []]
    .flat()
    .map((each) => (typeof each === "string" ? { type: each, pattern: `${each}/*`, capture: ["elementName"] } : each))
    .filter(isObject)
    .flatMap((each) =>
      strings(each.pattern).map((typed): Descriptor => {
        const pattern = typed.replace(/^\.\/|\/$/g, "");
        const [base] = strings(each.basePattern);
        const inBase = [...`${base}/**`.matchAll(WILDCARD)].map((_, index) => strings(each.baseCapture)[index]);
        return {
          type: strings(each.type ?? each.category)[0] ?? "",
          category: strings(each.category)[0],
          glob: base === undefined ? pattern : `${base}/**/${pattern}`,
          mode: each.partialMatch !== false && (each.mode === "file" || each.mode === "full") ? each.mode : "folder",
          isAnchored: each.partialMatch === false || each.mode === "full" || base !== undefined,
          captures: [...(base === undefined ? [] : inBase), ...strings(each.capture)],
        };
      }),
    );
}

export function elementsIn(settings: Json): Descriptor[] {
  return descriptorsIn(settings["boundaries/elements"] ?? settings["boundaries/types"]);
}

/** The files of one descriptor. */
export class Element {
  readonly descriptor: Descriptor;
  readonly #base: string;

  /** `base` is the folder that patterns start from. */
  constructor(descriptor: Descriptor, base: string) {
    this.descriptor = descriptor;
    this.#base = base;
  }

  /** Globs that match one element each. `values` may replace a wildcard with a glob or a `<placeholder>`. */
  modules(
    values: (capture: string | undefined, wildcard: string, index: number) => string | undefined = () => undefined,
  ): Glob[] {
    const { glob, mode, captures, isAnchored } = this.descriptor;
    let index = -1;
    const filled = glob.replace(WILDCARD, (wildcard) => values(captures[++index], wildcard, index) ?? wildcard);
    // The old plugin takes the outermost folder that matches as the element, so a `**` at the end adds nothing.
    const own = mode === "folder" ? filled.replace(/(?:\/\*\*)+(?=\/[^/]*[*>]$|$)/, "") : filled;
    return readWithPlaceholders(isAnchored || own.startsWith("**/") ? own : `**/${own}`, this.#base);
  }

  files(values?: Parameters<Element["modules"]>[0]): Glob[] {
    return this.descriptor.mode === "folder" ? this.modules(values).map(allBelow) : this.modules(values);
  }

  /** Globs for the files of an importer's own element, with a placeholder for each `*`. */
  ownFiles(): Glob[] {
    const isFolder = this.descriptor.mode === "folder";
    return this.files((capture, wildcard, index) =>
      wildcard === "*" && (isFolder || capture) ? `<${placeholderOf(capture ?? `part${index + 1}`)}>` : undefined,
    );
  }

  /** The files whose path inside their element matches `glob`. For an element that is a file, that is its name. */
  filesAt(glob: string): Glob[] {
    if (this.descriptor.mode !== "folder") return readWithPlaceholders(`**/${glob}`, "");
    return this.modules().flatMap((module) =>
      readWithPlaceholders(glob, "").map((each) => each.replace(/^(glob:)?/, `$1${module}/`)),
    );
  }
}

export function placeholderOf(capture: string): string {
  return capture.replace(/\W|^(?=\d)/g, "_");
}

function readWithPlaceholders(text: string, base: string): Glob[] {
  const globs = readGlob(text.replace(/<(\w+)>/g, "\u0001$1\u0002"), base);
  if (text.includes("<") && globs.some((glob) => glob.startsWith("glob:")))
    throw new NotConvertible(
      `no pattern can express ${text}. Write a \`forbid\` item with a \`regex:\` pattern for it`,
    );
  return globs.map((glob) => glob.replaceAll("\u0001", "<").replaceAll("\u0002", ">"));
}

/** One type of element, as a row in the table of who may import whom. Without a name, files in no element. */
export interface Row {
  readonly name: string | undefined;
  readonly elements: readonly Element[];
  /** Its files, without those that an earlier element takes. The old plugin goes by that order, and layers do not. */
  readonly files: FileSet;
  /** The files of other elements inside its own. A layer need not exclude those, since the deeper pattern wins. */
  readonly nested: FileSet;
}

export function rowsOf(elements: readonly Element[]): Row[] {
  return [...groupBy(elements, ({ descriptor }) => descriptor.type)].map(([name, own]) => {
    const others = elements.filter((each) => !own.includes(each));
    const isInside = (other: Element, element: Element): boolean =>
      other.files().every((glob) => element.files().some((outer) => outer !== glob && contains(outer, glob)));
    const files = own.map((element) => {
      const winners = others.filter((other) => comesFirst(other, element, elements) && !isInside(other, element));
      return subtract(fileSet(element.files()), fileSet(winners.flatMap((each) => each.files())));
    });
    const nested = own.flatMap((element) =>
      others.flatMap((other) => {
        if (isInside(other, element)) return comesFirst(element, other, elements) ? [] : other.files();
        if (other.descriptor.isAnchored || element.descriptor.mode !== "folder" || comesFirst(element, other, elements))
          return [];
        return element
          .modules()
          .flatMap((module) => other.files().map((glob) => below(module, glob.slice(glob.indexOf("**/")))));
      }),
    );
    return { name, elements: own, files: unite(...files), nested: fileSet(nested.filter((glob) => glob !== ALL)) };
  });
}

/**
 * Whether `a` takes a file that both match by being listed first. In the old plugin, a "full" pattern is tried before
 * all others. Then the match that starts deepest in the path wins, and the order decides only between those that start
 * at the same folder.
 */
function comesFirst(a: Element, b: Element, all: readonly Element[]): boolean {
  const [isFull, isOtherFull] = [a, b].map(({ descriptor }) => descriptor.mode === "full");
  if (isFull !== isOtherFull) return Boolean(isFull);
  const fromStart = ({ descriptor }: Element): Glob[] =>
    readGlob(descriptor.glob).flatMap((glob) => [glob, allBelow(glob)]);
  const startAlike = a.descriptor.isAnchored
    ? b.descriptor.isAnchored
    : !b.descriptor.isAnchored &&
      firstNameOf(a.descriptor.glob) === firstNameOf(b.descriptor.glob) &&
      intersectLists(fromStart(a), fromStart(b)).length > 0;
  return startAlike && all.indexOf(a) < all.indexOf(b);
}
