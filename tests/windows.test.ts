// The parts that see Windows paths, without a Windows machine: they take the path's own form, not the system's.
import { expect, test } from "vitest";
import { compilePolicy } from "../src/config/policy.js";
import { normalizePath, resolvePath } from "../src/layers/paths.js";
import { Architecture } from "../src/project/architecture.js";
import { Codebase } from "../src/project/codebase.js";
import { Vantage } from "../src/project/verdicts.js";
import { wholeFile } from "../src/imports/reference.js";

test.each([
  ["C:\\work\\app", "c:\\work\\app\\src\\low\\a.ts"],
  ["d:\\", "D:/src/low/a.ts"],
  ["\\\\server\\share\\app", "src\\low\\a.ts"],
])("under %s, %s is placed and named with forward slashes", (typedRoot, typedFile) => {
  const root = normalizePath(typedRoot);
  const policy = compilePolicy({
    layers: [
      { name: "high", files: "src\\high\\" },
      { name: "low", files: ".\\src\\low" },
    ],
  });
  const architecture = new Architecture(new Codebase(), policy, root, {
    hasDatabase: false,
    mayUseDatabase: () => false,
  });
  const vantage = new Vantage(architecture, architecture.file(resolvePath(root, typedFile)));
  expect(vantage.from).toMatchObject({ path: "src/low/a.ts", place: { module: "src/low" } });
  expect(vantage.judge(wholeFile("..\\high\\card.ts"), "none")[0].findings[0].message).toContain(
    '"high" (src/high/card.ts).',
  );
  expect(architecture.shorten(`Mend ${resolvePath(root, "tsconfig.json")}.`)).toBe("Mend tsconfig.json.");
});
