// The wall time and memory of whole commands.
import assert from "node:assert";
import { readdirSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { useCommandConfigs, useEslintConfig } from "./configs.js";
import { generated } from "./projects.js";
import { BIN, heading, home, installed, inTurn, medianOf, node, row, run } from "./sampling.js";
import { theia } from "./theia.js";

const LOAD_CONFIG = 'new (require("eslint").ESLint)().calculateConfigForFile("a.ts")';
const TEN_FILES = ["app", "feature", "service", "store", "base"].flatMap((layer) =>
  ["p1", "p7"].map((name) => `packages/${layer}/${name}/src/m4/f4.ts`),
);

/** Its own binary, so that it does not pay for starting Node. */
function fallow(root, ...flags) {
  const binary = join(installed("@fallow-cli"), readdirSync(installed("@fallow-cli"))[0], "fallow");
  return run(root, binary, "architecture", "--boundaries", "--no-cache", ...flags);
}

const FORMATS = ["json", "annotations", "code-scanning", "reviewdog"].map((name) => `check --format ${name}`);

const COMMANDS = {
  fallow,
  check: (root) => node(root, BIN, "check"),
  ...Object.fromEntries(FORMATS.map((name) => [name, (root) => node(root, BIN, ...name.split(" "))])),
  "check, ten files named": (root) => node(root, BIN, "check", ...TEN_FILES),
  plan: (root) => node(root, BIN, "plan"),
  baseline(root) {
    const result = node(root, BIN, "baseline");
    rmSync(join(root, "layers-baseline.json"));
    return result;
  },
  "loading ESLint and the config": (root) => node(root, "--input-type=commonjs", "--eval", LOAD_CONFIG),
  "dependency-cruiser": (root) =>
    node(root, installed("dependency-cruiser/bin/dependency-cruise.mjs"), "packages", "common"),
  "eslint .": (root) => node(root, installed("eslint/bin/eslint.js"), "."),
};

function configured(project) {
  useEslintConfig(project, "ours");
  useCommandConfigs(project);
  return project;
}

/** A tool that finds nothing on a clean tree may not be looking, so each must first find the same files in breach. */
function requireAgreement() {
  const small = configured(generated(home, 1000, true));
  const found = ["check", "fallow", "dependency-cruiser", "eslint ."].map((name) =>
    [...new Set(COMMANDS[name](small.root).stdout.match(/packages\/\w+\/p\d+\/src\/m5\/f5\.ts/g))].sort(),
  );
  for (const files of found) assert.deepEqual([files.length, files], [8, found[0]]);

  const { root } = configured(theia(home, true));
  const ours = COMMANDS.check(root).stdout.match(/^\/.*/gm);
  const theirs = JSON.parse(fallow(root, "--format", "json").stdout).boundary_violations.map((each) => each.from_path);
  // The two differ on what is a test.
  const withoutTests = (paths) => new Set(paths.filter((path) => !/\/src\/.*\btest\/|spec\.tsx?$/.test(path)));
  assert.deepEqual(withoutTests(ours.map((path) => relative(root, path))), withoutTests(theirs));
}

export function check() {
  requireAgreement();
  heading("Project", "Command", "Wall, s", "Against fallow", "Peak memory, MB", "Reports");
  for (const [make, hasBreaches, names] of [
    [theia, false, ["baseline", "loading ESLint and the config"]],
    [theia, true, [...FORMATS, "baseline", "plan"]],
    [
      () => generated(home, 10_000, false),
      false,
      ["baseline", "check, ten files named", "loading ESLint and the config", "dependency-cruiser"],
    ],
  ]) {
    const { name, root } = configured(make(home, hasBreaches));
    const samples = inTurn(["fallow", "check", ...names], (command) => COMMANDS[command](root));
    for (const [command, runs] of samples) {
      const expected = Number(hasBreaches && !["baseline", "plan"].includes(command));
      for (const { status, stdout, stderr } of runs) assert.equal(status, expected, stdout + stderr);
      const [wall, reports] = [
        medianOf(runs, "wall"),
        /(\d+) (?:problem|boundary v|breaches\.)/.exec(runs[0].stdout + runs[0].stderr),
      ];
      const ratio = wall / medianOf(samples.get("fallow"), "wall");
      row(name, command, (wall / 1000).toFixed(2), ratio.toFixed(2), medianOf(runs, "memory"), reports?.[1] ?? "");
    }
  }
}

export function wall() {
  const project = generated(home, 10_000, false);
  heading("`eslint .` at 10,000 files", "Wall, s", "Against one empty rule", "Fastest, s", "Slowest, s");
  const samples = inTurn(["empty", "idle", "ours"], (tool) => {
    useEslintConfig(project, tool);
    return COMMANDS["eslint ."](project.root);
  });
  for (const [tool, runs] of samples) {
    for (const { status, stdout, stderr } of runs) assert.equal(status, 0, stdout + stderr);
    const [middle, seconds] = [medianOf(runs, "wall"), runs.map((each) => each.wall / 1000)];
    const ratio = middle / medianOf(samples.get("empty"), "wall");
    row(tool, middle / 1000, ratio.toFixed(2), Math.min(...seconds), Math.max(...seconds));
  }
}
