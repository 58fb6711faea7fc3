// Runs the tools that `init` converts from, and the config that it writes, on a project where every file imports every other.
import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { command } from "./cli.js";
import { INSTALLED } from "./examples.js";
import { run } from "./run.js";
import { REPOSITORY, Tree } from "./tree.js";

/** Line 1 of each file imports the first of the targets, and so on. A file's own line is empty. */
export function importingAll(paths, { packages = [], statement = (specifier) => `import "${specifier}";` } = {}) {
  const targets = [...paths, ...packages];
  const specifierOf = (from, to) => (paths.includes(to) ? `./${posix.relative(posix.dirname(from), to)}` : to);
  const textOf = (from) =>
    targets.map((to, index) => (to === from ? "" : statement(specifierOf(from, to), index))).join("\n");
  const dependencies = Object.fromEntries(packages.map((name) => [/^(?:@[^/]+\/)?[^/]+/.exec(name)[0], "*"]));
  return {
    targets,
    files: { "package.json": { dependencies }, ...Object.fromEntries(paths.map((path) => [path, textOf(path)])) },
  };
}

export function pairsIn(tree, results, targets, isCounted = () => true) {
  const reports = tree.reportsIn(results).filter(isCounted);
  return [
    ...new Set(
      reports.map(({ file, line, severity, rule }) =>
        targets[line - 1] && !file.startsWith("eslint.")
          ? `${file} → ${targets[line - 1]}${severity === 1 ? " (warning)" : ""}`
          : `${file} ${rule}`,
      ),
    ),
  ].sort();
}

export async function cruiserPairs(tree, targets, folder = "src") {
  const bin = join(REPOSITORY, "node_modules/dependency-cruiser/bin/dependency-cruise.mjs");
  const { stdout, stderr } = await run(bin, [folder, "--output-type", "json"], { cwd: tree.root });
  expect(stderr).toBe("");
  return JSON.parse(stdout)
    .modules.flatMap(({ source, dependencies }) =>
      dependencies.flatMap(({ valid, rules, resolved, module }) => {
        const target = [resolved, module, `node:${module}`].find((name) => targets.includes(name));
        return valid
          ? []
          : `${source} → ${target}${rules.some(({ severity }) => severity === "error") ? "" : " (warning)"}`;
      }),
    )
    .sort();
}

/** With the old config alone. The plugins start their paths at the working folder, so ESLint gets a process of its own. */
export async function eslintPairs(tree, targets, version = "eslint") {
  const { stdout, stderr } = await run(
    join(REPOSITORY, "node_modules", version, "bin/eslint.js"),
    ["-f", "json", "."],
    { cwd: tree.root },
  );
  expect(stdout, stderr).toContain("filePath");
  return pairsIn(tree, JSON.parse(stdout.slice(stdout.indexOf('[{"filePath'))), targets);
}

/** Runs `init`, turns its config on as it says, and holds the count that it prints to that of `check`. */
export async function adopt(files, ...args) {
  const tree = files instanceof Tree ? files : new Tree({ ...INSTALLED, ...files });
  const { status, stdout, stderr } = await command(tree.root, "init", ...args);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  if (!existsSync(tree.path("node_modules"))) tree.write(INSTALLED);
  const name = existsSync(tree.path("eslint.layers.mjs")) ? "eslint.layers.mjs" : "eslint.config.mjs";
  const list = /`(\.*layers)` to the list/.exec(stdout)?.[1];
  for (const [, path, line] of stdout.matchAll(/^ {2}(\S+): (import layers .*)$/gm)) {
    const parser = `{ files: ["**/*.{ts,tsx}"], languageOptions: { parser } }`;
    tree.write({
      [path]: `import { parser } from "typescript-eslint";\n${line}\nexport default [${parser}, ${list}];`,
    });
  }
  const flags = stdout.includes("--config eslint.layers.mjs") ? ["--config", name] : [];
  const checked = await command(tree.root, "check", "--format", "json", ...flags);
  expect(checked.stderr).toBe("");
  const results = JSON.parse(checked.stdout);
  const reports = tree.reportsIn(results);
  expect(stdout, JSON.stringify(reports.map(({ key, message }) => [key, message]))).toMatch(
    new RegExp(`^${reports.length} breach`, "m"),
  );

  const { default: exported } = await import(pathToFileURL(tree.path(name)).href);
  const calls = [exported].flat().flatMap(({ settings }) => Object.values(settings?.["layer-boundaries"] ?? {}));
  return { tree, stdout, text: readFileSync(tree.path(name), "utf8"), calls, results, reports };
}
