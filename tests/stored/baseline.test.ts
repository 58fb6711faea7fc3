import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { command } from "../support/cli.js";
import { project, waitUntilFresh } from "../support/tree.js";
import { CONFIG, FILES } from "./project.js";

const STORED = readFileSync(new URL("layers-baseline-v1.json", import.meta.url), "utf8");

test("a stored baseline of version 1 hides every breach, has no stale entry, and is written again the same", async () => {
  const tree = project(CONFIG, { ...FILES, "layers-baseline.json": STORED }, { typed: true });
  expect(await tree.lint()).toEqual([]);
  tree.write({ "layers-baseline.json": null });
  await waitUntilFresh();
  const rulesOf = (entries) => new Set(entries.map(({ rule }) => rule));
  expect(rulesOf(await tree.lint())).toEqual(rulesOf(JSON.parse(STORED).breaches));
  await command(tree.root, "baseline");
  expect(readFileSync(tree.path("layers-baseline.json"), "utf8")).toBe(STORED);
});
