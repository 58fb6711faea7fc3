// The parts that see Windows paths, without a Windows machine: they take the path's own form, not the system's.
import { expect, test } from "vitest";
import { normalizePath, resolvePath, withRelativePaths } from "../src/base/paths.js";
import { checkFile } from "../src/engine/check-file.js";
import { Project } from "../src/engine/project.js";
import { noReverseDependency } from "../src/rules/no-reverse-dependency.js";
import { wholeFile } from "../src/syntax/reference.js";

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
  const project = new Project();
  const architectures = project.architecturesFor([{ layers }], root);
  const rules = new Map([[noReverseDependency, []]]);
  const [breach] = checkFile({ project, path, architectures, rules }, { references: [wholeFile("..\\high\\card.ts")] });
  expect(architectures[0].file(path)).toMatchObject({ path: "src/low/a.ts", place: { module: "src/low" } });
  expect(breach.message).toContain('"high" (src/high/card.ts).');
  expect(withRelativePaths(root, `Mend ${resolvePath(root, "tsconfig.json")}.`)).toBe("Mend tsconfig.json.");
});
