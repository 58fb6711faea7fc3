import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { expect } from "vitest";
import { checked, command } from "./cli.js";

export const read = (tree, name) => readFileSync(tree.path(name), "utf8");

/** Every file's bytes and mode, and every folder. */
export function snapshotOf(tree, folder = "") {
  const entries = readdirSync(tree.path(folder)).flatMap((name) => {
    const [path, stats] = [folder + name, lstatSync(tree.path(folder + name))];
    if (stats.isFile()) return [[path, [stats.mode, readFileSync(tree.path(path), "latin1")]]];
    if (name === ".git") return [];
    return [[path, "no file"], ...(stats.isDirectory() ? Object.entries(snapshotOf(tree, `${path}/`)) : [])];
  });
  return Object.fromEntries(entries);
}

/** Makes a move, and gives its cautions. */
export async function moved(tree, ...args) {
  const { status, stdout, stderr } = await command(tree.root, "move", ...args);
  expect(status, stderr).toBe(0);
  return [...stdout.matchAll(/^Caution: (.*)/gm)].map(([, caution]) => caution);
}

export async function planOf(tree, ...args) {
  const { status, stdout, stderr } = await command(tree.root, "plan", "--format", "json", ...args);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

export async function breachesIn(tree) {
  return (await checked(tree)).keys.filter((key) => !key.endsWith("valid-config"));
}

/** Makes every move of the plan, and holds `check` to what each promised. */
export async function followPlan(tree) {
  const plan = await planOf(tree);
  let count = plan.breaches;
  expect(await breachesIn(tree)).toHaveLength(count);
  for (const { paths, to, clears, cautions } of plan.moves) {
    expect(await moved(tree, ...paths, to)).toEqual(cautions);
    expect(await breachesIn(tree), `After the move of ${paths}`).toHaveLength((count -= clears));
  }
  expect(count).toBe(plan.remaining);
  return plan;
}
