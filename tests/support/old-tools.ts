// Holds a converted config to the old tool's own verdicts, on a project that has grown since it was converted.
import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { expect } from "vitest";
import { command } from "./cli.js";
import { INSTALLED } from "./examples.js";
import { run } from "./run.js";
import { REPOSITORY, Tree } from "./tree.js";

const WHOLE_CONFIG = 'import layers from "./eslint.layers.mjs";\nexport default [layers].flat();';
const binOf = (path) => join(REPOSITORY, "node_modules", path);
const packageOf = (specifier) => /^(?:@[^/]+\/)?[^/]+/.exec(specifier)[0];

/** Seeded values for `test.each`. `SEED` and `CONFIGS` give others. */
export const samplesOf = (arbitrary, amount) =>
  fc
    .sample(arbitrary, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.CONFIGS ?? amount) })
    .map((value, index) => [index, value]);

export const someOf = (items, minLength = 1, maxLength = 2) => fc.shuffledSubarray(items, { minLength, maxLength });

export const relativeSpecifier = (from, to) => posix.relative(posix.dirname(from), to).replace(/^(?!\.\.\/)/, "./");

/** A package.json that lists them, and their files in node_modules. */
export function installed(specifiers, manifest = {}) {
  const own = specifiers.filter((each) => !each.startsWith("node:"));
  const dependencies = Object.fromEntries(own.map((each) => [packageOf(each), "1.0.0"]));
  const files = own.flatMap((each) => [
    [`node_modules/${packageOf(each)}/package.json`, { name: packageOf(each), version: "1.0.0" }],
    [`node_modules/${each}/index.js`, ""],
  ]);
  return { "package.json": { dependencies, ...manifest }, ...Object.fromEntries(files) };
}

/** Line 1 of each file imports the first of the targets, and so on. */
export function importingAll(paths, packages, { specifierOf = relativeSpecifier, statement } = {}) {
  const lineOf = (from, to, index) => {
    const specifier = paths.includes(to) ? specifierOf(from, to) : to;
    return to === from || !specifier ? "" : (statement?.(specifier, index) ?? `import "${specifier}";`);
  };
  const textOf = (from) => [...paths, ...packages].map((to, index) => lineOf(from, to, index)).join("\n");
  return { ...installed(packages), ...Object.fromEntries(paths.map((path) => [path, textOf(path)])) };
}

/** Each refused import as "file: specifier". An import that is both an error and a warning is an error. */
function refusedIn(tree, reports) {
  const all = reports.map(({ file, line, severity, rule }) => {
    const specifier = /"(.*)"/.exec(readFileSync(tree.path(file), "utf8").split("\n")[line - 1])?.[1];
    return [file.startsWith("eslint.") || !specifier ? `${file}: ${rule}` : `${file}: ${specifier}`, severity];
  });
  return listOf(all);
}

function listOf(pairs) {
  const errors = new Set(pairs.filter(([, severity]) => severity === 2).map(([key]) => key));
  return [...new Set(pairs.map(([key]) => (errors.has(key) ? key : `${key} (warning)`)))].sort();
}

export async function cruiser(tree) {
  const args = ["src", "--config", ".dependency-cruiser.json", "--output-type", "json"];
  const { stdout, stderr } = await run(binOf("dependency-cruiser/bin/dependency-cruise.mjs"), args, { cwd: tree.root });
  expect(stderr).toBe("");
  const refused = JSON.parse(stdout).modules.flatMap(({ source, dependencies }) =>
    dependencies
      .filter(({ valid }) => !valid && !source.startsWith("node_modules"))
      .map(({ rules, module, coreModule }) => [
        `${source}: ${coreModule ? module.replace(/^(?:node:)?/, "node:") : module}`,
        rules.some(({ severity }) => severity === "error") ? 2 : 1,
      ]),
  );
  return listOf(refused);
}

/** The plugins start their paths at the working folder, so ESLint gets a process of its own. */
export const eslint =
  (version = "eslint", counts = () => true) =>
  async (tree) => {
    const args = ["-f", "json", "--ignore-pattern", "**/eslint.*", "."];
    const { stdout, stderr } = await run(binOf(`${version}/bin/eslint.js`), args, { cwd: tree.root });
    expect(stdout, stderr).toContain("filePath");
    const results = JSON.parse(stdout.slice(stdout.indexOf('[{"filePath')));
    return refusedIn(tree, tree.reportsIn(results).filter(counts));
  };

/** Nx's rule reads the project graph that a command of Nx has left. */
export const nx = (counts) => async (tree) => {
  const env = { NX_DAEMON: "false", NX_ISOLATE_PLUGINS: "false", NX_NO_CLOUD: "true", CI: "true" };
  const { status, stderr } = await run(binOf(".bin/nx"), ["show", "projects"], { cwd: tree.root, env });
  expect(status, stderr).toBe(0);
  return eslint("eslint", counts)(tree);
};

/** Converts the project `before`, adds the files of `after`, and gives what each tool then refuses. */
async function verdictsOf(oldTool, before, after) {
  const tree = new Tree({ "../node_modules": INSTALLED.node_modules, ...before });
  const { status, stdout, stderr } = await command(tree.root, "init");
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  const name = stdout.includes("Wrote eslint.config.mjs") ? "eslint.config.mjs" : "eslint.layers.mjs";
  const text = readFileSync(tree.path(name), "utf8");
  tree.write({ ...after, "eslint.layers.mjs": text, "eslint.whole.mjs": WHOLE_CONFIG });

  const old = await oldTool(tree);
  const checked = await command(tree.root, "check", "--format", "json", "--config", "eslint.whole.mjs");
  expect(checked.stderr, text).toBe("");
  const reports = tree.reportsIn(JSON.parse(checked.stdout));
  const counted = reports.filter(({ file, rule }) => !file.startsWith("eslint.") || rule === "valid-config");
  const { default: exported } = await import(pathToFileURL(tree.path("eslint.layers.mjs")).href);
  const calls = [exported].flat().flatMap(({ settings }) => Object.values(settings?.["layer-boundaries"] ?? {}));
  return { old, now: refusedIn(tree, counted), stdout, text, calls };
}

/** The same, and they must agree. `config` is shown if they do not. */
export async function expectSameVerdicts(oldTool, before, after, config) {
  const result = await verdictsOf(oldTool, before, after);
  const { old, now, stdout, text } = result;
  const differences = {
    missed: old.filter((each) => !now.includes(each)).slice(0, 8),
    added: now.filter((each) => !old.includes(each)).slice(0, 8),
  };
  expect(differences, `${JSON.stringify(config)}\n${text}\n${stdout}`).toEqual({ missed: [], added: [] });
  return result;
}

export const empty = (paths) => Object.fromEntries(paths.map((path) => [path, ""]));
