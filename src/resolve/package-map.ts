// Reads the `exports` and `imports` of a package.json. oxc-resolver answers only for targets that exist, and those of
// an unbuilt package do not.
import { isObject } from "../base/json-values.js";
import { bestMatch, fillStar } from "./star-map.js";

const MAX_NESTING = 20;

/** The keys of an `exports` or `imports` field, with their values. Node prefers the longer of two keys that start alike. */
export function subpathsOf(field: unknown): [string, unknown][] {
  const isMap = isObject(field) && Object.keys(field).some((key) => /^[.#]/.test(key));
  return isMap ? Object.entries(field).sort(([a], [b]) => b.length - a.length) : [[".", field]];
}

/** The targets under a value, in order. Without `conditions`, every condition holds. */
export function targetsIn(value: unknown, conditions?: ReadonlySet<string>, depth: number = 0): string[] {
  if (typeof value === "string") return [value];
  if (typeof value !== "object" || value === null || depth > MAX_NESTING) return [];
  return Object.entries(value)
    .filter(([key]) => Array.isArray(value) || key === "default" || (conditions?.has(key) ?? true))
    .flatMap(([, inner]) => targetsIn(inner, conditions, depth + 1));
}

/** What `key` maps to, in tiers: by the compiler's conditions first, then by those that only some bundler sets. */
export function mapTargets(field: unknown, key: string, conditions: ReadonlySet<string>): string[][] {
  const match = bestMatch(subpathsOf(field), key);
  if (!match) return [];
  const fill = (targets: readonly string[]): string[] => targets.map((target) => fillStar(target, match.star));
  const preferred = fill(targetsIn(match.value, conditions));
  // The compiler passes over a path with no extension here, though bundlers take it.
  const complete = preferred.filter((target) => !target.startsWith(".") || /\.\w+$/.test(target));
  return [complete, preferred, fill(targetsIn(match.value))];
}

/** A target of `exports` or `imports` that some runtime or bundler takes. */
export interface Branch {
  readonly target: string;
  /** Set if only React's server components get it. */
  readonly isReactServer: boolean;
}

/**
 * Every target of `key` that can run. Of the compiler's `conditions` only "import" or "require" is sure to hold then. Any
 * other may or may not, and "types" never does.
 */
export function branchesOf(field: unknown, key: string, conditions: ReadonlySet<string>): Branch[] {
  const match = bestMatch(subpathsOf(field), key);
  if (!match) return [];
  const branches: Branch[] = [];
  /** Says whether the value always gives an answer, so that the search ends there. */
  const visit = (value: unknown, isReactServer: boolean, depth: number): boolean => {
    if (typeof value === "string") branches.push({ target: fillStar(value, match.star), isReactServer });
    if (typeof value !== "object" || value === null || depth > MAX_NESTING) return true;
    return Object.entries(value).some(([condition, inner]) => {
      const isFormat = condition === "import" || condition === "require";
      if (/^typ(?:es|ings)(?:@|$)/.test(condition) || (isFormat && !conditions.has(condition))) return false;
      const answers = visit(inner, isReactServer || condition === "react-server", depth + 1);
      return answers && (isFormat || condition === "default" || Array.isArray(value));
    });
  };
  visit(match.value, false, 0);
  return branches;
}
