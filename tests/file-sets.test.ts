// The converter joins and cuts globs by their text. Here each result is held to minimatch, or to the expression itself.
import fc from "fast-check";
import { minimatch } from "minimatch";
import { expect, test } from "vitest";
import { fileSet, intersect, subtract, unite } from "../src/adopt/convert/sets/file-set.js";
import { patternsOf } from "../src/adopt/convert/sets/patterns.js";
import { readGlob } from "../src/adopt/convert/sets/read-glob.js";
import { globsOfSpellings, spellingsOf } from "../src/adopt/convert/sets/regex.js";
import { PatternList } from "../src/layers/pattern-list.js";

const SEEDED = { seed: 1, numRuns: 300 };
const FOLDERS = ["", "a/", "b/", "ab/", "[id]/"];
const PATHS = FOLDERS.flatMap((outer) =>
  FOLDERS.flatMap((inner) => ["a.js", "b.ts", "a.test.ts"].map((name) => outer + inner + name)),
);

const glob = fc
  .tuple(
    fc.array(fc.constantFrom("a", "b", "*", "**", "a*", "{a,b}", "@(a|ab)", "!(a)", "\\[id\\]"), { maxLength: 2 }),
    fc.constantFrom("**", "**/*", "*", "*.ts", "a.*", "*.?(test.)ts", "*.[jt]s", "**/*.test.ts"),
  )
  .map(([folders, name]) => [...folders, name].join("/"));
const list = fc.record({
  any: fc.array(glob, { minLength: 1, maxLength: 2 }),
  except: fc.array(glob, { maxLength: 2 }),
});

const setOf = ({ any, except }) => fileSet(...[any, except].map((globs) => globs.flatMap((each) => readGlob(each))));
const isIn = ({ any, except }, path) =>
  any.some((each) => minimatch(path, each, { nonegate: true })) &&
  !except.some((each) => minimatch(path, each, { nonegate: true }));

/** The paths that the patterns of a config would cover. */
function covered(set) {
  const lists = set.map((part) => new PatternList(patternsOf(part)));
  return PATHS.filter((path) => lists.some((each) => each.covers({ segments: path.split("/") })));
}

test.each([
  ["unite", unite, (a, b) => a || b],
  ["intersect", intersect, (a, b) => a && b],
  ["subtract", subtract, (a, b) => a && !b],
])("%s gives patterns for just the right files", (_, operation, holds) => {
  fc.assert(
    fc.property(list, list, (a, b) => {
      const expected = PATHS.filter((path) => holds(isIn(a, path), isIn(b, path)));
      expect(covered(operation(setOf(a), setOf(b)))).toEqual(expected);
    }),
    SEEDED,
  );
});

test("a regular expression becomes globs only where they match the same", () => {
  const part = fc.constantFrom("a", "b", "/", "(a|b)", "[^/]+/", "[^/]*", ".*", "\\.ts", "(^|/)", "a?", "\\.test");
  const source = fc
    .tuple(fc.constantFrom("", "^"), fc.array(part, { minLength: 1, maxLength: 4 }), fc.constantFrom("", "\\.ts$"))
    .map((parts) => parts.flat().join(""));
  let converted = 0;
  fc.assert(
    fc.property(source, (text) => {
      const globs = globsOfSpellings(spellingsOf(text));
      if (!globs) return;
      converted++;
      expect(covered(fileSet(globs))).toEqual(PATHS.filter((path) => new RegExp(text).test(path)));
    }),
    SEEDED,
  );
  expect(converted).toBeGreaterThan(SEEDED.numRuns / 2);
});
