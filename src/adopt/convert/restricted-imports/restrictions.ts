// The options of `no-restricted-imports`, in each of their forms.
import ignore from "ignore";
import { isObject, strings, type Json } from "../../../base/json-values.js";
import { SetupError } from "../../../base/setup-error.js";
import { ALL, type Glob } from "../sets/globs.js";
import { readGlob } from "../sets/read-glob.js";
import { globsOfSpellings, spellingsOf } from "../sets/regex.js";

export interface SpecifierPattern {
  readonly negated: boolean;
  readonly globs: readonly Glob[];
  /** Set for a pattern with no slash, such as "lodash". Its globs start with `**`. */
  readonly isAtAnyDepth?: boolean;
}

/** One path, or one group of patterns. */
export interface Restriction {
  /** The path or patterns, as the old config has them. */
  readonly texts: readonly string[];
  readonly settings: Json;
  /** The last pattern that matches a specifier decides. Undefined for an expression that globs cannot express. */
  readonly patterns: readonly SpecifierPattern[] | undefined;
  readonly matches: (specifier: string) => boolean;
}

export function restrictionsIn(options: readonly unknown[]): Restriction[] {
  const [first] = options;
  const hasKeys = isObject(first) && ("paths" in first || "patterns" in first);
  const [paths, patterns] = (hasKeys ? [first.paths, first.patterns] : [options]).map((list): unknown[] =>
    [list ?? []].flat(),
  );
  const groups = patterns?.some((each) => typeof each === "string") ? [{ group: patterns }] : (patterns ?? []);
  return [
    ...(paths ?? []).map((each) => ofPath(isObject(each) ? each : { name: each })),
    ...groups
      .filter(isObject)
      .map((each) => (typeof each.regex === "string" ? ofRegex(each.regex, each) : ofGroup(each))),
  ];
}

function ofPath(settings: Json): Restriction {
  const texts = strings(settings.name);
  return {
    texts,
    settings,
    patterns: [{ negated: false, globs: texts }],
    matches: (specifier) => texts.includes(specifier),
  };
}

function ofRegex(source: string, settings: Json): Restriction {
  const globs = globsOfSpellings(spellingsOf(source, true));
  try {
    const regex = new RegExp(source, settings.caseSensitive ? "u" : "iu");
    return {
      texts: [source],
      settings,
      patterns: globs && [{ negated: false, globs }],
      matches: (text) => regex.test(text),
    };
  } catch (error) {
    throw new SetupError(`${(error as Error).message}. Correct it.`);
  }
}

/** The patterns are those of a .gitignore: one without a slash matches at any depth, and each covers what lies below. */
function ofGroup(settings: Json): Restriction {
  const texts = strings(settings.group);
  const list = ignore({ allowRelativePaths: true, ignorecase: !settings.caseSensitive }).add(texts);
  const matches = (specifier: string): boolean => specifier !== "" && list.ignores(specifier);
  const patterns = texts.flatMap((text, index) => {
    const negated = text.startsWith("!");
    const body = text
      .replace(/^!?\/?/, "")
      .replace(/^\\#/, "#")
      .replace(/\/\*?$/, "/**");
    const before = ignore({ allowRelativePaths: true }).add(texts.slice(0, index + 1));
    // As in a .gitignore, `!` cannot take back what is below an excluded folder, and a line that starts with "#" is a
    // comment.
    if (text.startsWith("#") || body === "" || (negated && before.ignores(body.replace(/\*+/g, "x")))) return [];
    const isAnchored = /\/./.test(text.replace(/^!/, "")) || text.replace(/^!/, "").startsWith("/");
    const globs = /^\.\.?(?:\/|$)/.test(body)
      ? [body.replace(/\*\*$/, ALL)]
      : readGlob(isAnchored ? body : `**/${body}`);
    return {
      negated,
      isAtAnyDepth: !isAnchored && !body.startsWith("."),
      globs: globs.flatMap((glob) => (glob.endsWith(ALL) ? glob : [glob, `${glob}/${ALL}`])),
    };
  });
  const isPlain = patterns.every(({ globs }) => !globs.some((glob) => glob.startsWith("glob:")));
  return { texts, settings, patterns: isPlain ? patterns : undefined, matches };
}
