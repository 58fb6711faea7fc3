// The settings of eslint-plugin-boundaries: which element a file belongs to, and patterns that may say the same.
import picomatch from "picomatch";
import { isObject, strings, type Json } from "../../../base/json-values.js";
import type { NonEmpty } from "../../../base/lists.js";
import { getOrAdd } from "../../../base/maps.js";
import { nameOf } from "../../../base/paths.js";
import { below, literalPattern, placeholderFor, uniqueName } from "../../patterns/text.js";
import { includedBy } from "../from-glob.js";

/** What selectors ask of a file or package, by keys such as "element.type" and "element.captured.feature". */
export type Facts = Readonly<Record<string, string | readonly string[] | undefined>>;

export interface Descriptor {
  readonly type: string;
  readonly category: string | undefined;
  readonly glob: string;
  /** A folder's glob matches the end of its path, and so does a file's. "full" is for a file's whole path. */
  readonly mode: "folder" | "file" | "full";
  /** Set where a folder's glob must match its whole path. */
  readonly isWhole: boolean;
  readonly capture: readonly string[];
  readonly baseGlob: string | undefined;
  readonly baseCapture: readonly string[];
}

export interface ElementMatch {
  readonly descriptor: Descriptor;
  /** The folders before the part of the path that the glob matched. */
  readonly prefix: readonly string[];
  readonly facts: Facts;
}

/** Each is one group of a match. */
const WILDCARD = /\*\*|[?+*@!]?\([^()]*\)|\{[^{}]*\}|\*/g;

const expressions = new Map<string, RegExp>();
const matchers = new Map<string, (text: string) => boolean>();

export function isMatch(text: string, glob: string): boolean {
  return glob !== "" && getOrAdd(matchers, glob, () => picomatch(glob))(text);
}

function capture(glob: string, path: string): string[] | undefined {
  return getOrAdd(expressions, glob, () => picomatch.makeRe(glob, { capture: true }))
    .exec(path)
    ?.slice(1)
    .map((value = "") => value);
}

function named(side: string, names: readonly string[], values: readonly string[]): Facts {
  return Object.fromEntries(names.map((name, index) => [`${side}.captured.${name}`, values[index]]));
}

/** One for each glob. A plain name is the oldest syntax, for the subfolders of a folder with that name. */
export function descriptorsIn(setting: unknown): Descriptor[] {
  return [setting ?? []]
    .flat()
    .map((each) => (typeof each === "string" ? { type: each, pattern: `${each}/*`, capture: ["elementName"] } : each))
    .filter(isObject)
    .flatMap((each) =>
      strings(each.pattern)
        .filter(Boolean)
        .map((glob) => ({
          type: strings(each.type ?? each.category)[0] ?? "",
          category: strings(each.category)[0],
          glob,
          mode: each.partialMatch !== false && (each.mode === "file" || each.mode === "full") ? each.mode : "folder",
          isWhole: each.partialMatch === false || each.mode === "full",
          capture: strings(each.capture),
          baseGlob: strings(each.basePattern)[0],
          baseCapture: strings(each.baseCapture),
        })),
    );
}

export function elementsIn(settings: Json): Descriptor[] {
  return descriptorsIn(settings["boundaries/elements"] ?? settings["boundaries/types"]);
}

/** The shortest end of the path that any descriptor matches decides, and of those descriptors the first. */
export function matchElement(descriptors: readonly Descriptor[], path: string): ElementMatch | undefined {
  const segments = path.split("/");
  for (let start = segments.length - 1; start >= 0; start--) {
    for (const descriptor of descriptors) {
      const { type, category, glob, mode, isWhole, baseGlob } = descriptor;
      const prefix = segments.slice(0, isWhole ? 0 : start);
      const rest = segments.slice(prefix.length);
      const whole = mode === "folder" ? `${glob}/**/*` : glob;
      const values = capture(whole, rest.join("/"));
      const baseValues = baseGlob === undefined ? [] : values && capture(`${baseGlob}/**/${whole}`, path);
      if (!values || !baseValues) continue;
      const length =
        mode === "full" ? 0 : rest.findIndex((_, end) => isMatch(rest.slice(0, end + 1).join("/"), glob)) + 1;
      const depth = prefix.length + (length || rest.length);
      const facts = {
        "element.type": type,
        "element.category": category,
        "element.path": segments.slice(0, depth).join("/"),
        "element.fileInternalPath": segments.slice(depth).join("/") || nameOf(path),
        ...named("element", descriptor.baseCapture, baseValues),
        ...named("element", descriptor.capture, values),
      };
      return { descriptor, prefix, facts };
    }
  }
  return undefined;
}

/** By `boundaries/files`, a file may have several categories. */
export function fileFactsOf(descriptors: readonly Descriptor[], path: string): Facts {
  const matches = descriptors.flatMap((each) => {
    const values = capture(each.glob, path);
    return values ? [{ type: each.type, captured: named("file", each.capture, values) }] : [];
  });
  const categories = matches.length > 0 ? matches.map(({ type }) => type) : undefined;
  return Object.assign(
    { "file.path": path, "file.categories": categories },
    ...matches.map(({ captured }) => captured),
  ) as Facts;
}

/** The elements of one descriptor below one kind of folder. */
export class Shape {
  readonly descriptor: Descriptor;
  readonly #prefix: string;

  /** The prefixes have one length. Where they differ, there is a placeholder. */
  constructor(descriptor: Descriptor, prefixes: NonEmpty<readonly string[]>) {
    this.descriptor = descriptor;
    const names = [...descriptor.baseCapture];
    const taken = new Set(descriptor.capture);
    const base = descriptor.baseGlob?.split("/") ?? [];
    this.#prefix = prefixes[0]
      .map((name, index, all) =>
        base[index] !== "*" && prefixes.every((other) => other[index] === name)
          ? literalPattern(name)
          : `<${uniqueName(names.shift() ?? placeholderFor(all[index - 1] ?? ""), taken)}>`,
      )
      .join("/");
  }

  /** With a placeholder for each `*` that tells elements apart, unless `values` has a glob for that capture. */
  patterns(values: Readonly<Record<string, string>> = {}): string[] {
    const { glob, mode, capture: names, type } = this.descriptor;
    const taken = new Set(names);
    let index = 0;
    const filled = glob.replace(WILDCARD, (wildcard, offset: number) => {
      const name = names[index++];
      const isFileName = mode !== "folder" && !glob.includes("/", offset);
      if (name !== undefined && values[name] !== undefined) return values[name];
      if (wildcard !== "*" || isFileName)
        return isFileName && wildcard === "*" && /(?:^|\/)\*$/.test(glob) && !glob.endsWith("**/*") ? "*.*" : wildcard;
      const folder = /([\w-]+)\/$/.exec(glob.slice(0, offset))?.[1];
      return `<${name?.replace(/[^\w$-]/g, "_") || uniqueName(placeholderFor(glob.includes("/", offset) ? (folder ?? "") : type), taken)}>`;
    });
    const prefix = this.#prefix.replace(/<([^<>]+)>/g, (placeholder, name: string) => values[name] ?? placeholder);
    // The first folder that fits is the element.
    return includedBy([below(prefix, mode === "folder" ? filled.replace(/\/\*\*(?=\/<[^/]+$|$)/, "") : filled)]);
  }
}
