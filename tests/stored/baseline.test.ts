import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { command } from "../support/cli.js";
import { project, letTimePass } from "../support/tree.js";
import { CONFIG, FILES } from "./project.js";

const stored = (version) => readFileSync(new URL(`layers-baseline-v${version}.json`, import.meta.url), "utf8");

test.each([1, 2])("a stored baseline of version %i hides every breach, and has no stale record", async (version) => {
  const tree = project(CONFIG, { ...FILES, "layers-baseline.json": stored(version) }, { typed: true });
  expect(await tree.lint()).toEqual([]);
  await command(tree.root, "baseline", "--prune");
  expect(readFileSync(tree.path("layers-baseline.json"), "utf8")).toBe(stored(2));

  tree.write({ "layers-baseline.json": null });
  letTimePass();
  const rulesOf = (entries) => new Set(entries.map(({ rule }) => rule));
  expect(rulesOf(await tree.lint())).toEqual(rulesOf(JSON.parse(stored(version)).breaches));
  await command(tree.root, "baseline");
  expect(readFileSync(tree.path("layers-baseline.json"), "utf8")).toBe(stored(2));
});
