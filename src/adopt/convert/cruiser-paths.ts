import { isObject, objectIn, strings, type Json } from "../../base/json-values.js";
import { getOrAdd, groupBy } from "../../base/maps.js";
import { SetupError } from "../../base/setup-error.js";
import type { Selection } from "../patterns/selection.js";
import { negated } from "../patterns/text.js";
import type { TreeFile } from "../tree.js";
import { packageOfText, patternsOfText, plainer, waysOf, type Way } from "./from-regexp.js";
import { NotConvertible, type Refusal, type RuleSet, type Wording } from "./old-rules.js";
import { compileRegExp, filterInTime, mapInTime } from "./time-limit.js";

/** What the options and the command line let dependency-cruiser look at. */
export interface Scope extends Required<Pick<RuleSet, "judges" | "sees" | "skipHints">> {
  /** Patterns for the files of a rule that names none. */
  readonly starts: readonly string[];
  seesPath(path: string): boolean;
}

interface Hints {
  readonly from: readonly string[];
  readonly notFrom: readonly string[];
  readonly to: readonly string[];
  readonly packages: readonly string[];
}

interface Side {
  readonly path: string | undefined;
  readonly pathNot: string | undefined;
}

/** A list of expressions is one with alternatives. */
export function expressionOf(value: unknown): string | undefined {
  return strings(value).join("|") || undefined;
}

function sideOf(value: unknown = {}): Side {
  const { path = "", pathNot = "" } = objectIn(value);
  if (!isObject(value) || [path, pathNot].flat().some((each) => typeof each !== "string"))
    throw new SetupError(`a rule has ${JSON.stringify(value)} as its "from" or "to". Write { path: "<expression>" }.`);
  return { path: expressionOf(path), pathNot: expressionOf(pathNot) };
}

function textOf({ path, pathNot }: Side): string {
  return [path, pathNot].filter(Boolean).join('" or "');
}

/** The test of a side, given all the spellings of one path. */
function testOf(side: Side): (...paths: string[]) => boolean {
  const [path, pathNot] = [side.path, side.pathNot].map((each) => (each === undefined ? each : compileRegExp(each)));
  return (...paths) => paths.some((each) => path?.test(each) ?? true) && !paths.some((each) => pathNot?.test(each));
}

/** The other spelling of a package, beside the name that it has where it is not installed. */
function pathOfPackage(name: string): string {
  return name.startsWith("node:") ? name.slice("node:".length) : `node_modules/${name}/index.js`;
}

/** The packages that the options do not hide. */
export function visiblePackages(scope: Scope, names: readonly string[]): string[] {
  return filterInTime("options", names, (name) => scope.seesPath(pathOfPackage(name)));
}

/** The `from` and `to` of one of dependency-cruiser's rules: which pairs they match, and patterns that may say the same. */
export class CruiserPaths {
  readonly holdsForPath: (path: string) => boolean;
  readonly #selection: Selection;
  readonly #scope: Scope;
  readonly #from: Side;
  readonly #to: Side;
  readonly #takes: (kind: "local" | "core" | "npm") => boolean;
  readonly #matched: Map<string, Refusal> = new Map();
  /** For each file that `from` matches, `to` with that match's groups in place of `$1` and so on. */
  readonly #targetSides: ReadonlyMap<string, Side | undefined>;

  constructor(selection: Selection, scope: Scope, rule: Json) {
    this.#selection = selection;
    this.#scope = scope;
    this.#from = sideOf(rule.from);
    this.#to = sideOf(rule.to);
    const { dependencyTypes: only, dependencyTypesNot: not } = objectIn(rule.to);
    this.#takes = (kind): boolean => (!only || strings(only).includes(kind)) && !strings(not).includes(kind);
    this.holdsForPath = testOf(this.#from);
    const grouping = compileRegExp(this.#from.path ?? "");
    const sideFor = (path: string): Side | undefined => {
      const match = this.holdsForPath(path) && grouping.exec(path);
      if (!match) return undefined;
      // Groups that took no part are not counted.
      const groups = match.length > 1 ? match.filter((each) => each !== undefined) : [];
      const fill = (text: string | undefined): string | undefined =>
        text?.replace(/\$(\d)/g, (whole, digit: string) => groups[Number(digit)]?.replace(/[^\w/-]/g, "\\$&") ?? whole);
      return { path: fill(this.#to.path), pathNot: fill(this.#to.pathNot) };
    };
    this.#targetSides = new Map(mapInTime(textOf(this.#from), selection.files, ({ path }) => [path, sideFor(path)]));
    // So that a broken or slow expression is reported even in a rule that is not converted.
    this.#matchesOf(this.#to);
  }

  holdsFor({ path }: TreeFile): boolean {
    return this.#targetSides.has(path) ? this.#targetSides.get(path) !== undefined : this.holdsForPath(path);
  }

  judges(file: TreeFile): boolean {
    return this.holdsFor(file) && this.#scope.judges(file);
  }

  /** The targets that the rule matches for an importer. */
  matchedBy({ path }: TreeFile): Refusal | undefined {
    const side = this.#targetSides.get(path);
    return side && this.#matchesOf(side);
  }

  #matchesOf(side: Side): Refusal {
    return getOrAdd(this.#matched, JSON.stringify(side), () => {
      const test = testOf(side);
      const files = this.#takes("local") ? this.#selection.files.filter(this.#scope.sees) : [];
      const isMatch = (name: string): boolean =>
        this.#takes(name.startsWith("node:") ? "core" : "npm") && test(name, pathOfPackage(name));
      return {
        files: new Set(filterInTime(textOf(side), files, ({ path }) => test(path))),
        packagesAmong: (names) => visiblePackages(this.#scope, filterInTime(textOf(side), names, isMatch)),
      };
    });
  }

  /** The plain wording, and the one that keeps each wildcard of the expressions. */
  wordings(): Wording[][] {
    return [true, false].map((isPlain) => this.#wordings(isPlain));
  }

  /** The rule's patterns one by one. An expression that no pattern can say gives none. */
  hints(): Hints {
    try {
      const wordings = this.#wordings(true);
      const pick = (key: keyof Wording, isNot: boolean): string[] =>
        wordings.flatMap((each) =>
          each[key].flatMap((text) => (text.startsWith("!") === isNot ? text.slice(Number(isNot)) : [])),
        );
      const ways = [this.#to.path, this.#to.pathNot].flatMap((source) => (source === undefined ? [] : waysOf(source)));
      return {
        from: pick("from", false),
        notFrom: pick("from", true),
        to: [...pick("to", false), ...pick("to", true)],
        packages: ways
          .flatMap(({ text, ruledOut }) => [text, ...ruledOut])
          .flatMap((text) => packageOfText(text) ?? []),
      };
    } catch (error) {
      if (error instanceof NotConvertible) return { from: [], notFrom: [], to: [], packages: [] };
      throw error;
    }
  }

  #wordings(isPlain: boolean): Wording[] {
    const patternsOf = (texts: readonly string[]): string[] =>
      texts
        .filter((text) => !text.includes("node_modules"))
        .flatMap(patternsOfText)
        .map((pattern) => (isPlain ? plainer(pattern, this.#selection) : pattern));
    const textsOf = (source: string | undefined, groups?: Way["groups"]): string[] =>
      source === undefined ? [] : waysOf(source, { groups }).map(({ text }) => text);
    const targetsFor = (groups: Way["groups"]): string[] => {
      const { path, pathNot } = this.#to;
      if (!this.#takes("local")) return [];
      const ways = path === undefined ? [] : waysOf(path, { groups }).filter(({ text }) => !packageOfText(text));
      const included = path === undefined ? ["**"] : patternsOf(ways.map(({ text }) => text));
      return [
        ...included,
        ...negated(patternsOf([...ways.flatMap(({ ruledOut }) => ruledOut), ...textsOf(pathNot, groups)])),
      ];
    };

    const { path, pathNot } = this.#from;
    const notFrom = negated(patternsOf(textsOf(pathNot)));
    if (path === undefined) return [{ from: [...this.#scope.starts, ...notFrom], to: targetsFor([]) }];
    // Alternatives whose groups differ lead to different targets, and so to items of their own.
    const alternatives = waysOf(path, { names: /\$\d/.test(textOf(this.#to)) });
    const byTargets = groupBy(alternatives, (way) => JSON.stringify([targetsFor(way.groups), way.ruledOut]));
    return [...byTargets.values()].map((ways) => ({
      from: [...patternsOf(ways.map(({ text }) => text)), ...negated(patternsOf(ways[0].ruledOut)), ...notFrom],
      to: targetsFor(ways[0].groups),
    }));
  }
}
