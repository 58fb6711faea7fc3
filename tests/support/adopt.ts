import { existsSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { command } from "./cli.js";
import { INSTALLED } from "./examples.js";
import { Tree } from "./tree.js";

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
