// The parts that see Windows paths, without a Windows machine: they take the path's own form, not the system's.
import { expect, test } from "vitest";
import { normalizePath, resolvePath, withRelativePaths } from "../src/base/paths.js";
import { checkFile } from "../src/check/check-file.js";
import { fileToCheck } from "../src/check/file-to-check.js";
import { Project } from "../src/architecture/project.js";
import { noReverseDependency } from "../src/rules/no-reverse-dependency.js";
import { wholeFile } from "../src/syntax/reference.js";
import { HIGH_LOW, Tree } from "./support/tree.js";

test.each([
  ["C:\\work\\app", "c:\\work\\app\\src\\low\\a.ts"],
  ["d:\\", "D:/src/low/a.ts"],
  ["\\\\server\\share\\app", "src\\low\\a.ts"],
])("under %s, %s is placed and named with forward slashes", (typedRoot, typedFile) => {
  const root = normalizePath(typedRoot);
  const path = resolvePath(root, typedFile);
  const layers = [
    { name: "high", files: "src\\high\\" },
    { name: "low", files: ".\\src\\low" },
  ];
  const architecture = new Project().architectureOf({ layers }, root);
  const rules = new Map([[noReverseDependency, []]]);
  const [breach] = checkFile(
    { path, architectures: architecture.peers, rules },
    { references: [wholeFile("..\\high\\card.ts")] },
  );
  expect(architecture.file(path)).toMatchObject({ path: "src/low/a.ts", place: { module: "src/low" } });
  expect(breach.text).toContain('"high" (src/high/card.ts).');
  expect(withRelativePaths(root, `Mend ${resolvePath(root, "tsconfig.json")}.`)).toBe("Mend tsconfig.json.");
});

test.each([
  ["\\\\server\\share\\app\\a.ts", "//server/share/app/a.ts"],
  ["\\\\wsl.localhost\\Ubuntu\\home\\a.ts", "//wsl.localhost/Ubuntu/home/a.ts"],
  ["\\\\?\\UNC\\server\\share\\a.ts", "//server/share/a.ts"],
])("the real path of %s keeps its server", (typed, real) => {
  expect(new Project().disk.realPath(normalizePath(typed))).toBe(real);
});

// A path with two leading slashes has the form of a share, and other systems can read it too.
test.skipIf(process.platform === "win32")("a breach on a network share is found", () => {
  const tree = new Tree({ "eslint.config.js": "", "src/high/card.ts": "", "src/low/a.ts": "" });
  const root = `/${tree.root}`.replaceAll("/", "\\");
  const rules = new Map([[noReverseDependency, []]]);
  const file = fileToCheck(
    new Project(),
    { filename: `${root}\\src\\low\\a.ts`, cwd: root, settings: { "layer-boundaries": { ...HIGH_LOW, root } } },
    rules,
  );
  expect(checkFile(file, { references: [wholeFile("../high/card")] })).toMatchObject([{ target: "src/high/card.ts" }]);
});
