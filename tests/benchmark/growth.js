// How the cost of a command grows, from an input to one that is four times as large.
import assert from "node:assert";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { useCalls } from "./configs.js";
import { chain, indexFiles, manyCalls, manyItems, wideEntry } from "./projects.js";
import { BIN, heading, home, installed, inTurn, medianOf, node, row, run } from "./sampling.js";

function lint({ root, breaches }, ...args) {
  const result = node(root, ...args);
  assert.equal(/✖ (\d+) problem/.exec(result.stdout)?.[1], String(breaches), result.stderr);
  return result;
}

/** Records the breaches, commits them, and then renames the folder that has them all. */
function moved(project) {
  const { root } = project;
  node(root, BIN, "baseline");
  for (const args of [["init"], ["add", "--all"], ["commit", "--no-gpg-sign", "--message=All"]])
    run(root, "git", "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com", ...args);
  renameSync(join(root, "src/low/old"), join(root, "src/low/new"));
  return { ...project, baseline: readFileSync(join(root, "layers-baseline.json")) };
}

const LINTS = {
  "eslint .": (project) => lint(project, installed("eslint/bin/eslint.js"), "."),
  check: (project) => lint(project, BIN, "check"),
};
const FOLLOWS = {
  "baseline --follow-moves"({ root, breaches, baseline }) {
    writeFileSync(join(root, "layers-baseline.json"), baseline);
    const result = node(root, BIN, "baseline", "--follow-moves");
    assert.match(result.stdout, new RegExp(`\\(${breaches} carried over, 0 removed`));
    return result;
  },
};

export function growth() {
  heading("Input", "Sizes", "Command", "Small, s", "Large, s", "Ratio", "Large, MB");
  for (const [input, make, size, commands, prepare = (project) => project] of [
    ["A rule set for each package", manyCalls, 75, LINTS],
    ["Deep imports past an entry", wideEntry, 1250, LINTS],
    ["A chain of files in no layer", chain, 375, LINTS],
    ["`transitive` items", manyItems, 250, LINTS],
    ["Moved index files", indexFiles, 250, FOLLOWS, moved],
  ]) {
    const made = [make(home, size), make(home, 4 * size)];
    made.forEach(useCalls);
    const projects = made.map(prepare);
    for (const [name, command] of Object.entries(commands)) {
      const [small, large] = inTurn(projects, command).values();
      const [short, long] = [small, large].map((runs) => medianOf(runs, "wall") / 1000);
      row(input, `${size}, ${4 * size}`, name, short, long, long / short, medianOf(large, "memory"));
    }
  }
}
