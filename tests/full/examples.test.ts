import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { expectCheckToAgree } from "../support/cli.js";
import { EXAMPLES, exampleFiles } from "../support/examples.js";
import { REPOSITORY, Tree } from "../support/tree.js";

describe.each(EXAMPLES)("examples/%s", (name) => {
  test("is clean, and compiles", async () => {
    const tree = new Tree(exampleFiles(name, { breaches: false }));
    expect(await tree.lint({ only: ["."] })).toEqual([]);
    execFileSync(process.execPath, [join(REPOSITORY, "node_modules/typescript/bin/tsc"), "--noEmit"], {
      cwd: tree.root,
      stdio: "inherit",
    });
  });

  test("reports each of its breaches", async () => {
    const tree = new Tree(exampleFiles(name, { breaches: true }));
    expect((await tree.verify({ setUp: true })).length).toBeGreaterThan(2);
    await expectCheckToAgree(tree);
  });
});

test("the README's command shows real reports", () => {
  const output = execFileSync(process.execPath, ["examples/show-breaches.js"], { cwd: REPOSITORY, encoding: "utf8" });
  expect(output).toMatch(/no reports[^]*Format "oci" imports .* from its sibling "maven"/);
});
