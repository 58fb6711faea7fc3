import { isBuiltin } from "node:module";
import { isRecord, strings } from "../base/json-values.js";
import { matchSegment } from "../layers/match.js";
import type { Segment } from "../layers/pattern.js";
import type { DenyList } from "./types.js";

const SUBPATH_WITH_EXTENSION = /^((?:@[^/]+\/|(?!@))[^/]+\/.+)\.[cm]?js$/;

export interface NameEntry {
  readonly name: string;
  readonly advice: string | undefined;
  /** The more literal text, the more specific. */
  readonly specificity: number;
}

export function wildcardOf(text: string): Segment {
  const texts = text.split(/\*+/);
  return { texts, gaps: texts.slice(1).map(() => undefined) };
}

/** `fs` and `node:fs` are one name. */
export function packageKey(name: string): string {
  const plain = name.trim().replace(/\/+$/, "");
  return isBuiltin(plain.replace(/\/\*+$/, "")) && !plain.startsWith("node:") ? `node:${plain}` : plain;
}

/** Names that may hold `*`, and that cover what lies below them: a package's subpaths, a global's members. */
export class NameList {
  readonly entries: readonly NameEntry[];
  readonly #exact: Map<string, NameEntry> = new Map();
  readonly #wild: { wildcard: Segment; entry: NameEntry }[] = [];
  readonly #separator: string;

  constructor(names: Iterable<readonly [name: string, advice?: string]>, separator: "/" | ".") {
    this.#separator = separator;
    this.entries = [...names].map(([name, advice]) => ({ name, advice, specificity: name.replaceAll("*", "").length }));
    for (const entry of this.entries) {
      if (entry.name.includes("*")) this.#wild.push({ wildcard: wildcardOf(entry.name), entry });
      else this.#exact.set(entry.name, entry);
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

  /** The most specific entry that covers a name. */
  find(name: string): NameEntry | undefined {
    if (this.entries.length === 0) return undefined;
    let best: NameEntry | undefined;
    // Node needs "next/headers.js" for "next/headers".
    const bare = this.#separator === "/" && name.endsWith("js") ? SUBPATH_WITH_EXTENSION.exec(name)?.[1] : undefined;
    if (bare !== undefined) best = this.find(bare);
    for (let end = name.length; end > 0; end = name.lastIndexOf(this.#separator, end - 1)) {
      const start = name.slice(0, end);
      best = moreSpecific(best, this.#exact.get(start));
      for (const { wildcard, entry } of this.#wild)
        if (start.startsWith(wildcard.texts[0]!) && matchSegment(wildcard, start)) best = moreSpecific(best, entry);
    }
    return best;
  }
}

/** Names of packages, where a `!` entry takes names out. A later entry that lies inside it takes them back. */
export class PackageFilter {
  /** `start` is the text before any `*`. */
  readonly #included: readonly { start: string; names: NameList; exclusions: readonly NameList[] }[];

  constructor(names: DenyList = []) {
    const all = withAdvice(names, (name) => name.trim()).map(([typed, advice]) => ({
      negated: typed.startsWith("!"),
      names: new NameList([[packageKey(typed.replace(/^!/, "")), advice]], "/"),
    }));
    this.#included = all.flatMap(({ negated, names: own }, position) => {
      const { name } = own.entries[0]!;
      const applying = all.filter((other, index) => other.negated && (index > position || !other.names.find(name)));
      return negated
        ? []
        : { start: name.split("*")[0]!, names: own, exclusions: applying.map((other) => other.names) };
    });
  }

  /** The most specific entry that covers a name. */
  find(name: string): NameEntry | undefined {
    let best: NameEntry | undefined;
    for (const { start, names, exclusions } of this.#included) {
      const entry = name.startsWith(start) ? names.find(name) : undefined;
      if (entry && !exclusions.some((exclusion) => exclusion.find(name))) best = moreSpecific(best, entry);
    }
    return best;
  }

  /** Whether it would cover a name but for a `!`. */
  takesOut(name: string): boolean {
    return this.#included.some(({ names }) => names.find(name)) && !this.find(name);
  }
}

function withAdvice(names: DenyList, keyOf: (name: string) => string): [string, string?][] {
  if (!isRecord(names)) return strings(names).map((name) => [keyOf(name)]);
  return Object.entries(names).map(([name, advice]) => [keyOf(name), String(advice)]);
}

function moreSpecific(a: NameEntry | undefined, b: NameEntry | undefined): NameEntry | undefined {
  return b && (!a || b.specificity > a.specificity) ? b : a;
}
