import { expect, test } from "vitest";
import { normalizePath, parentOf, relativePath, resolvePath } from "../src/base/paths.js";
import { PatternList } from "../src/layers/pattern-list.js";
import { placeFile } from "../src/layers/placement.js";
import { defaultScope } from "../src/layers/scope.js";

const place = (patterns, path) =>
  placeFile(
    patterns.map((files, index) => ({ index, files: new PatternList([files].flat()) })),
    { segments: path.split("/") },
    () => false,
  );

test.each([
  ["src/a", "src/a/b/c.ts", "src/a"],
  ["src/a", "src/ab/c.ts", undefined],
  ["src/a", "lib/src/a/c.ts", undefined],
  [".\\src\\a\\", "src/a/.hidden/c.ts", "src/a"],
  ["src/a/**", "src/a/c.ts", "src/a"],
  ["src/a/**/*", "src/a/b/c.css", "src/a"],
  ["src/a/**/*.{ts,tsx}", "src/a/b/c.tsx", "src/a"],
  ["src/a/**/*.ts", "src/a/b/c.js", undefined],
  ["src/**/*.dto.ts", "src/a/b.dto.ts", "src/a/b.dto.ts"],
  ["src/*", "src/index.ts", "src/index.ts"],
  ["src/<m>", "src/index.ts", undefined],
  ["src/<m>", "src/a/index.ts", "src/a"],
  ["src/<m>.ts", "src/a.b.ts", "src/a.b.ts"],
  ["src/<m>/<m>.ts", "src/a/b.ts", undefined],
  ["src/**/ui", "src/ui/a/ui/b.ts", "src/ui/a/ui"],
  ["src/{a, b}", "src/b/c.ts", "src/b"],
  ["app/(shop)/[id]", "app/(shop)/[id]/page.tsx", "app/(shop)/[id]"],
  ["app/[id]", "app/i/page.tsx", undefined],
  ["**", "../other/a.ts", undefined],
  ["../other", "../other/a.ts", "../other"],
  [["!src/a/b", "src/a"], "src/a/b/c.ts", undefined],
  [["src/a", "!src/a/b", "src/a/b/c"], "src/a/b/c/d.ts", "src/a/b/c"],
])("%j gives %s the module %s", (pattern, path, module) => {
  expect(place([pattern], path)?.module).toBe(module);
});

test("the deepest match wins, then the more literal, then the first", () => {
  expect(place(["src/a", "src/**/*.dto.ts"], "src/a/x.dto.ts").layer.index).toBe(1);
  expect(place(["src/<m>", "src/a"], "src/a/x.ts").layer.index).toBe(1);
  expect(place(["src/<m>", "src/<n>"], "src/a/x.ts").layer.index).toBe(0);
});

test("a file has the placeholders of folders above its module only", () => {
  expect([...place(["src/<m>", "src/**/*.dto.ts"], "src/a/x.dto.ts").placeholders]).toEqual([["m", "a"]]);
  expect([...place(["src/<m>", "src/a"], "src/a/x.ts").placeholders]).toEqual([]);
});

test.each([
  [["src/a", "src/b/<m>"], "src/c.ts", "c.ts"],
  [["src/main.ts"], "src/c/d.ts", "lib/c.ts"],
  [["app/a", "lib/b", "main.ts"], "lib/c.ts", "scripts/c.ts"],
  [["**/*.dto.ts", "src/a"], "src/c.ts", "scripts/c.ts"],
])("the scope of %j holds %s and not %s", (patterns, inside, outside) => {
  const scope = defaultScope(new PatternList(patterns).included);
  expect([inside, outside].map((path) => scope.covers({ segments: path.split("/") }))).toEqual([true, false]);
});

test.each([
  ["c:\\work\\app", "C:\\work\\app\\src\\a.ts", "src/a.ts"],
  ["C:\\", "c:/src/a.ts", "src/a.ts"],
  ["C:\\work\\app", "\\\\?\\C:\\work\\kit\\a.ts", "../kit/a.ts"],
  ["\\\\server\\share\\app", "src\\..\\lib\\a.ts", "lib/a.ts"],
])("on Windows, from %s, %s is %s", (root, file, path) => {
  expect(relativePath(normalizePath(root), resolvePath(normalizePath(root), file))).toBe(path);
});

test("the top of a file system is its own parent", () => {
  expect(["/a", "/", "C:/a", "C:/"].map(parentOf)).toEqual(["/", "/", "C:/", "C:/"]);
});
