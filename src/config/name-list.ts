import { isBuiltin } from "node:module";
import { isObject, strings } from "../base/json-values.js";
import { matchSegment } from "../layers/match.js";
import type { Segment } from "../layers/pattern.js";
import type { DenyList } from "./types.js";

const SUBPATH_WITH_EXTENSION = /^((?:@[^/]+\/|(?!@))[^/]+\/.+)\.[cm]?js$/;

export interface ListedName {
  readonly name: string;
  readonly advice: string | undefined;
  /** The more literal text, the more specific. */
  readonly specificity: number;
}

export function wildcardOf(text: string): Segment {
  const [first = "", ...rest] = text.split(/\*+/);
  return { texts: [first, ...rest], gaps: rest.map(() => undefined) };
}

/** `fs` and `node:fs` are one name. */
export function packageKey(name: string): string {
  const plain = name.trim().replace(/\/+$/, "");
  return isBuiltin(plain.replace(/\/\*+$/, "")) && !plain.startsWith("node:") ? `node:${plain}` : plain;
}

/** Names that may hold `*`, and that cover what lies below them: a package's subpaths, a global's members. */
export class NameList {
  readonly listed: readonly ListedName[];
  readonly #exact: Map<string, ListedName> = new Map();
  readonly #wild: { wildcard: Segment; listed: ListedName }[] = [];
  readonly #separator: string;

  constructor(names: Iterable<readonly [name: string, advice?: string]>, separator: "/" | ".") {
    this.#separator = separator;
    this.listed = [...names].map(([name, advice]) => ({ name, advice, specificity: name.replaceAll("*", "").length }));
    for (const listed of this.listed) {
      if (listed.name.includes("*")) this.#wild.push({ wildcard: wildcardOf(listed.name), listed });
      else this.#exact.set(listed.name, listed);
    }
  }

  static ofPackages(names: DenyList = []): NameList {
    return new NameList(withAdvice(names, packageKey), "/");
  }

  static ofGlobals(names: DenyList = []): NameList {
    return new NameList(
      withAdvice(names, (name) => name.trim().replace(/^(?:(?:globalThis|window|self|global)\.)+|\(\)$/g, "")),
      ".",
    );
  }

  /** The most specific one that covers a name. */
  find(name: string): ListedName | undefined {
    if (this.listed.length === 0) return undefined;
    let best: ListedName | undefined;
    // Node needs "next/headers.js" for "next/headers".
    const bare = this.#separator === "/" && name.endsWith("js") ? SUBPATH_WITH_EXTENSION.exec(name)?.[1] : undefined;
    if (bare !== undefined) best = this.find(bare);
    for (let end = name.length; end > 0; end = name.lastIndexOf(this.#separator, end - 1)) {
      const start = name.slice(0, end);
      best = moreSpecific(best, this.#exact.get(start));
      for (const { wildcard, listed } of this.#wild)
        if (matchSegment(wildcard, start)) best = moreSpecific(best, listed);
    }
    return best;
  }
}

export function withAdvice(names: DenyList, keyOf: (name: string) => string): [string, string?][] {
  if (!isObject(names)) return strings(names).map((name) => [keyOf(name)]);
  return Object.entries(names).map(([name, advice]) => [keyOf(name), String(advice)]);
}

export function moreSpecific(a: ListedName | undefined, b: ListedName | undefined): ListedName | undefined {
  return b && (!a || b.specificity > a.specificity) ? b : a;
}
