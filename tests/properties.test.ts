// FUZZ_SECONDS=600 turns the quick seeded runs of the parsers into a long random search.
import { defineLayers } from "eslint-plugin-layer-boundaries";
import fc from "fast-check";
import { expect, test } from "vitest";
import { commentReferences } from "../src/syntax/comments.js";
import { skimReferences, parseTree } from "../src/syntax/parse.js";
import { scriptOf } from "../src/syntax/script.js";
import { matchPattern } from "../src/layers/match.js";
import { parsePattern, PatternError } from "../src/layers/pattern.js";
import { PatternList } from "../src/layers/pattern-list.js";
import { defaultScope } from "../src/layers/scope.js";
import { cleanSpecifier, registryName, splitPackage } from "../src/resolve/specifier.js";
import { command } from "./support/cli.js";
import { GENERATED_LAYERS, generatedProject } from "./support/generated.js";
import { project } from "./support/tree.js";

const FUZZED = 6;
const budget = (Number(process.env.FUZZ_SECONDS ?? 0) * 1000) / FUZZED;

function fuzz(name, arbitraries, check, examples = []) {
  const runs =
    budget > 0 ? { numRuns: Number.MAX_SAFE_INTEGER, interruptAfterTimeLimit: budget } : { seed: 8, numRuns: 2000 };
  test(`fuzz: ${name}`, { timeout: budget + 60_000 }, () =>
    fc.assert(fc.property(...arbitraries, check), { ...runs, examples }),
  );
}

const textOf = (...pieces) =>
  fc
    .array(
      fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...pieces) }, fc.string({ unit: "binary", maxLength: 2 })),
      { maxLength: 14 },
    )
    .map((parts) => parts.join(""));
const pattern = textOf(
  "a",
  "b",
  "/",
  "/",
  "*",
  "**",
  "{",
  "}",
  "{a,b}",
  ",",
  "<x>",
  "<",
  ">",
  "!",
  ".",
  "..",
  "\\",
  ".ts",
  " ",
  "[",
  "$",
  "1..9",
);

fuzz(
  "a pattern is parsed or refused, and what is parsed can be used",
  [pattern],
  (source) => {
    try {
      parsePattern(source);
    } catch (error) {
      return error instanceof PatternError;
    }
    const list = new PatternList([source]);
    return [list, defaultScope(list.included)].every(
      (each) => typeof each.covers({ segments: ["a", "b.ts"] }) === "boolean",
    );
  },
  [["{\\{a,b}}"]],
);

/** Tries every way to match, and keeps the deepest. */
function naiveDepth(segments, path, depth = 0) {
  const [first, ...rest] = segments;
  if (first === undefined) return depth;
  if (depth === path.length) return -1;
  if (first === "**") return Math.max(naiveDepth(rest, path, depth), naiveDepth(segments, path, depth + 1));
  const fits = new RegExp(`^${first.replaceAll(".", "\\.").replaceAll("*", ".*").replace(/<\w+>/g, ".+")}$`).test(
    path[depth],
  );
  return fits && !(/^<\w+>$/.test(first) && depth === path.length - 1) ? naiveDepth(rest, path, depth + 1) : -1;
}

fuzz(
  "matching agrees with a naive model",
  [
    fc
      .array(fc.constantFrom("a", "b", "**", "a*", "*b", "*a*b", "<>", "<>.x.ts", "a<>", "*.x.ts"), {
        minLength: 1,
        maxLength: 5,
      })
      .filter((each) => each.at(-1) !== "**"),
    fc.array(fc.constantFrom("a", "b", "ab", "aab", "a.x.ts", ".x.ts"), { minLength: 1, maxLength: 6 }),
  ],
  (template, path) => {
    const segments = template.map((segment, index) => segment.replace("<>", `<p${index}>`));
    return (
      (matchPattern(parsePattern(segments.join("/"))[0], { segments: path })?.depth ?? -1) ===
      naiveDepth(segments, path)
    );
  },
);

const anyValue = fc.oneof(
  fc.anything({ withBigInt: true, withMap: true, withSparseArray: true, withNullPrototype: true, maxDepth: 2 }),
  pattern,
  fc.array(pattern),
  fc.boolean(),
);
const withKeys = (keys, values = {}) =>
  fc.record(
    Object.fromEntries(
      keys.map((key) => [key, Object.hasOwn(values, key) ? fc.oneof(values[key], anyValue) : anyValue]),
    ),
    { requiredKeys: [] },
  );
const layer = withKeys(
  ["name", "files", "mayImport", "isolated", "acyclic", "entry", "packages", "globals", "__proto__"],
  {
    name: fc.constantFrom("a", "b"),
    isolated: withKeys(["except"]),
    packages: withKeys(["allow", "deny", "own"]),
  },
);
const config = withKeys(["layers", "root", "scope", "exceptions", "aliases", "database", "constructor"], {
  layers: fc.array(layer, { maxLength: 2 }),
  exceptions: fc.array(withKeys(["from", "to", "reason"]), { maxLength: 2 }),
});

fuzz("no config value crashes validation", [fc.oneof(config, anyValue)], (value) => {
  try {
    return defineLayers(value).name.startsWith("layer-boundaries/");
  } catch (error) {
    expect(error.name, error.stack).toBe("LayerBoundariesSetupError");
    return true;
  }
});

fuzz(
  "a reference in a comment spans its specifier",
  [
    textOf(
      "@import ",
      "@type ",
      "{",
      "}",
      "import(",
      ")",
      '"./a"',
      "'",
      " from ",
      "* as a",
      "\n * ",
      "<reference ",
      "path=",
      ".A",
    ),
  ],
  (text) => {
    for (const [type, value] of [
      ["Block", `*${text}`],
      ["Line", `/${text}`],
    ]) {
      for (const { specifier, span } of commentReferences({ type, value, range: [0, value.length + 4] })) {
        expect(specifier.endsWith(`/*${value}`.slice(...span).slice(1, -1))).toBe(true);
      }
    }
  },
);

fuzz(
  "component scripts keep their offsets, and specifiers their text",
  [
    textOf(
      "<script",
      "</script>",
      ">",
      ' lang="ts"',
      "<!--",
      "-->",
      "---\n",
      "\r\n",
      '"',
      "a",
      "npm:",
      "@",
      "/",
      "!",
      "?",
    ),
  ],
  (text) => {
    const { code } = scriptOf("a.astro", text);
    expect(code.split("").filter((char, index) => !" ;".includes(char) && char !== text[index])).toEqual([]);
    expect(splitPackage(cleanSpecifier(text)).join("")).toBe(cleanSpecifier(text));
    expect(text.includes(splitPackage(registryName(text) ?? "")[0])).toBe(true);
  },
);

const gap = fc.constantFrom(" ", " ", "\n", "/**/", " // a\n");
const STATEMENTS = [
  "import a from $",
  "import type a from $",
  "import { type a , b } from $",
  "import * as a from $",
  "import type * as a from $",
  "import a , * as b from $",
  "import { } from $",
  "import type { } from $",
  "import $",
  "export { a } from $",
  "export type { a } from $",
  "export { type a } from $",
  "export { } from $",
  "export * from $",
  "export type * as a from $",
  "export { default , a as b } from $",
  "export { a }",
  "export default a",
  "import a = require ( $ )",
  "type A = import ( $ ) . A",
  "import ( $ )",
  "require ( $ )",
  "( require as any ) ( $ )",
  "require ?. ( $ )",
  "require . resolve ( $ )",
  'module [ "require" ] ( $ )',
  "import . meta . resolve ( $ )",
  "declare module $ { }",
  "declare module $ { import a from 'inner' ; const a : 1 }",
  "namespace N { import a = require ( $ ) }",
  "new Worker ( new URL ( $ , import . meta . url ) )",
  "vi . mock ( $ )",
  "@ Component ( { templateUrl : $ , styleUrls : [ later ] } ) class C { }",
  "import type from $",
  "import type , { a } from $",
  "import type from from $",
  "import type$a from $",
  "import { type , type as , type as a , type as as , type as as as } from $",
  "import { é , 'a-b' as c } from $",
  "import a from $ with { type : 'json' }",
  "import defer * as a from $",
  "export * as 'a' from $",
  "import type a = require ( $ )",
  "export import a = require ( $ )",
  "await import . defer ( $ )",
  "const { a } = await import ( $ )",
  "require ( $ ) . a",
  "function load ( ) { return import ( later ) }",
  "function load ( ) { return require ( later ) }",
  "const later = $",
  "function require ( ) { }",
  "import { createRequire as make } from 'node:module'",
  "make ( __filename ) ( $ )",
  "'use strict'",
  "class A { a = 1 }",
  "/** @import { A } from $ */",
  "/** @type {import($).A} */",
  "///<reference\tpath=$/>\n",
  "/*\nimport\ta\tfrom\t$\nconst\ta*/",
  "const text = `\nimport a from $\nconst a`",
  "const text = `${ import ( $ ) }\nimport a from $`",
];
const statement = fc.constantFrom(...STATEMENTS);

fuzz(
  "a parse of the imports alone gives what the full tree gives",
  [
    fc.array(fc.tuple(statement, fc.constantFrom(";\n", ";\n", ";", "\n", ";\r\n")), { maxLength: 5 }),
    fc.oneof(fc.constant([" "]), fc.array(gap, { minLength: 5, maxLength: 5 })),
  ],
  (statements, gaps) => {
    const scriptWith = (spaces) => {
      let used = 0;
      const spelt = (text, index) =>
        text.replace(/(?<!\w)\$(?!\{)/g, `"./${index}"`).replace(/ /g, () => spaces[used++ % spaces.length]);
      return scriptOf("a.ts", statements.map(([text, end], index) => spelt(text, index) + end).join(""));
    };
    const { references } = parseTree(scriptWith(gaps));
    fc.pre(references !== undefined);
    expect(skimReferences(scriptWith(gaps))).toEqual(references);
  },
  [[[['module [ "require" ] ( $ )', ";"]], [" "]]],
);

test("a comment between any two tokens hides no import", () => {
  const specifiersIn = (code) => [skimReferences(scriptOf("a.ts", code))].flat().map(({ specifier }) => specifier);
  for (const text of STATEMENTS.filter((each) => !/^\/|`|'use|\.$|type\$/.test(each))) {
    const tokens = `const first = 1 ; ${text.replace(/(?<!\w)\$/, '"./a"')}`.split(" ");
    for (let at = 1; at < tokens.length; at++)
      expect(specifiersIn(tokens.toSpliced(at, 0, "/**/").join(" ")), text).toEqual(specifiersIn(tokens.join(" ")));
  }
});

test.each(["import", "export", "import type", "import *"])("a long gap after %j is skimmed in linear time", (start) => {
  const startedAt = performance.now();
  skimReferences(scriptOf("a.ts", `${start}${" ".repeat(200_000)}!`));
  expect(performance.now() - startedAt).toBeLessThan(5000);
});

test("the verdict does not depend on file order, working folder or a warm cache", async () => {
  const property = fc.asyncProperty(generatedProject, fc.infiniteStream(fc.nat()), async (files, ranks) => {
    const options = { rules: { "layer-boundaries/no-cycle": ["error", { files: true }] } };
    const tree = project(GENERATED_LAYERS, files, options);
    const verdict = (reports) => reports.map(({ key, message }) => `${key} ${message}`).sort();
    const shuffled = [...tree.marks.keys()].map((name) => [ranks.next().value, name]).sort(([a], [b]) => a - b);
    const oneByOne = [];
    for (const [, name] of shuffled) oneByOne.push(...(await tree.lint({ only: [name], cwd: "src/kit" })));
    const cold = tree.reportsIn(JSON.parse((await command(tree.path("lib"), "check", "-f", "json")).stdout));
    expect(verdict(oneByOne)).toEqual(verdict(cold));
    expect(verdict(await tree.lint())).toEqual(verdict(cold));
  });
  await fc.assert(property, { seed: 9, numRuns: 6, endOnFailure: true });
});
