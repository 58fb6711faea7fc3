import { execFile } from "node:child_process";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { expect } from "vitest";
import { REPOSITORY } from "./tree.js";

export const BIN = join(REPOSITORY, "dist/cli/bin.js");

/** Runs the built command in a folder. */
export function command(cwd, ...args) {
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      [BIN, ...args],
      { cwd, maxBuffer: 2 ** 28, env: { ...process.env, NO_COLOR: "1", FORCE_COLOR: undefined } },
      (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

/** Holds `check` to ESLint's own results for the whole tree, and gives the reports. */
export async function expectCheckToAgree(tree, version = 10) {
  const eslint = tree.eslint({ version });
  const results = await eslint.lintFiles(".");
  const expected = JSON.parse(JSON.stringify(results));
  const [{ status, stdout, stderr }, plain] = await Promise.all(
    [["--format", "json"], []].map((flags) => command(tree.root, "check", ...flags)),
  );
  // For the default format, most reports are made without ESLint.
  const inOrder = results.toSorted((a, b) => (a.filePath < b.filePath ? -1 : 1));
  const printed = stripVTControlCharacters(await (await eslint.loadFormatter()).format(inOrder));
  expect([plain.status, plain.stdout.trimEnd()]).toEqual([status, printed.trimEnd()]);
  expect(status, stderr).toBe(expected.some(({ errorCount }) => errorCount > 0) ? 1 : 0);
  const essence = (results) =>
    Object.fromEntries(
      results.map(({ filePath, messages, errorCount, warningCount }) => [
        filePath,
        { messages, errorCount, warningCount },
      ]),
    );
  expect(essence(JSON.parse(stdout))).toEqual(essence(expected));
  return tree.reportsIn(expected);
}

export async function expectRefusal(running, text) {
  const { status, stderr } = await running;
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(text) });
  expect(stderr).not.toMatch(/^\s+at /m);
}
