import { compileExpression } from "../layers/expression.js";
import { moreSpecific, NameList, packageKey, withAdvice, type ListedName } from "./name-list.js";
import type { DenyList, OneOrMany } from "./types.js";

export const REGEX_PREFIX = /^\s*!?(?:npm:)?regex:\s*/;
export const NPM_PREFIX = /^\s*!?npm:/;

interface Test {
  /** As it was listed, without its `!`. */
  readonly name: string;
  readonly negated: boolean;
  /** Set for "npm:name", which covers no built-in and no package of the workspace. */
  readonly isOnlyInstalled: boolean;
  readonly find: (name: string) => ListedName | undefined;
}

/** The `packages` or `names` of an item of `forbid`. A `!` takes names out, and a later name that lies inside it takes them back. */
export class NameFilter {
  readonly #included: readonly (Test & { readonly exclusions: readonly Test[] })[];

  private constructor(names: DenyList, keyOf: (name: string) => string) {
    const all = withAdvice(names, (name) => name.trim()).map(([typed, advice]) => testOf(typed, advice, keyOf));
    this.#included = all.flatMap((test, position) => {
      const exclusions = all.filter((other, index) => other.negated && (index > position || !other.find(test.name)));
      return test.negated ? [] : { ...test, exclusions };
    });
  }

  static ofPackages(names: DenyList = []): NameFilter {
    return new NameFilter(names, packageKey);
  }

  static ofExports(names: OneOrMany): NameFilter {
    return new NameFilter(names, String);
  }

  /** Those without a `!`, as they were listed. */
  get listed(): string[] {
    return this.#included.map(({ name }) => name);
  }

  /** The most specific one that covers a name. */
  find(name: string, isInstalled: boolean = false): ListedName | undefined {
    const findIn = (test: Test): ListedName | undefined =>
      isInstalled || !test.isOnlyInstalled ? test.find(name) : undefined;
    let best: ListedName | undefined;
    for (const test of this.#included) {
      const listed = findIn(test);
      if (listed && !test.exclusions.some(findIn)) best = moreSpecific(best, listed);
    }
    return best;
  }

  /** Whether it would cover a name but for a `!`. */
  takesOut(name: string): boolean {
    return this.#included.some(({ find, isOnlyInstalled }) => !isOnlyInstalled && find(name)) && !this.find(name);
  }
}

function testOf(typed: string, advice: string | undefined, keyOf: (name: string) => string): Test {
  const negated = typed.startsWith("!");
  const isOnlyInstalled = NPM_PREFIX.test(typed);
  const name = isOnlyInstalled ? typed.replace(NPM_PREFIX, "") : keyOf(typed.replace(/^!/, ""));
  if (REGEX_PREFIX.test(typed)) {
    const { match } = compileExpression("regex", typed.replace(REGEX_PREFIX, ""));
    const listed = { name, advice, specificity: 1 };
    // A built-in has two spellings.
    return {
      name,
      negated,
      isOnlyInstalled,
      find: (each) => (match(each) ?? match(each.replace(/^node:/, ""))) && listed,
    };
  }
  const [list, start] = [new NameList([[name, advice]], "/"), name.replace(/\*.*/s, "")];
  return { name, negated, isOnlyInstalled, find: (each) => (each.startsWith(start) ? list.find(each) : undefined) };
}
