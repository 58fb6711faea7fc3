import { execFileSync } from "node:child_process";
import { devNull } from "node:os";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { expect } from "vitest";
import { letTimePass, REPOSITORY, require } from "./tree.js";

export const BIN = join(REPOSITORY, "dist/cli/bin.js");

const ALL_IS_WELL = expect.stringMatching(/^Checked \d+ files? and found no problems( outside the baseline.*)?\.\n?$/);

/** Runs the built command in a folder, in this process. It starts no thread, which takes longer than most tests. */
export const command = (cwd, ...args) => runCommand(cwd, args, false);
export const commandWithThread = (cwd, ...args) => runCommand(cwd, args, true);

async function runCommand(cwd, args, hasSecondCore) {
  const { main } = require(join(REPOSITORY, "dist/cli/main.js"));
  const result = { stdout: "", stderr: "" };
  // The plugin outlives the command here, and must see what earlier commands wrote.
  letTimePass();
  const status = await main(args, {
    cwd: () => cwd,
    hasSecondCore,
    out: (text) => (result.stdout += text),
    error: (text) => (result.stderr += text),
  });
  return { status, ...result };
}

/** Holds `check` to ESLint's own results for the whole tree, and gives the reports. */
export async function expectCheckToAgree(tree, version = 10) {
  const eslint = tree.eslint({ version });
  const results = (await eslint.lintFiles(".")).map(withoutFixesOfComments);
  const expected = JSON.parse(JSON.stringify(results, withoutNodeType));
  const [{ status, stdout, stderr }, plain] = await Promise.all([
    commandWithThread(tree.root, "check", "--format", "json"),
    command(tree.root, "check"),
  ]);
  const inOrder = results.toSorted((a, b) => (a.filePath < b.filePath ? -1 : 1));
  const printed = stripVTControlCharacters(await (await eslint.loadFormatter()).format(inOrder));
  expect([plain.status, plain.stdout.trimEnd()]).toEqual([status, printed.trimEnd() || ALL_IS_WELL]);
  expect(status, stderr).toBe(expected.some(({ errorCount }) => errorCount > 0) ? 1 : 0);
  const essence = (results) =>
    Object.fromEntries(
      results.map(({ filePath, messages, errorCount, warningCount }) => [
        filePath,
        { messages, errorCount, warningCount },
      ]),
    );
  expect(essence(JSON.parse(stdout, withoutNodeType))).toEqual(essence(expected));
  return tree.reportsIn(expected);
}

/** ESLint 9 adds this deprecated key, which is null for these rules. */
const withoutNodeType = (key, value) => (key === "nodeType" ? undefined : value);

/** ESLint can delete an unused disable comment, and `check` never does. */
function withoutFixesOfComments(result) {
  const messages = result.messages.map(({ fix, ...rest }) => (fix && rest.ruleId ? { ...rest, fix } : rest));
  const fixable = (severity) => messages.filter((each) => each.fix && each.severity === severity).length;
  return { ...result, messages, fixableErrorCount: fixable(2), fixableWarningCount: fixable(1) };
}

export async function expectRefusal(running, text) {
  const { status, stderr } = await running;
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(text) });
  expect(stderr).not.toMatch(/^\s+at /m);
}

/** Runs git in a tree, apart from the settings of the machine. */
export function git(tree, ...args) {
  const env = { ...process.env, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  return execFileSync("git", [...identity, ...args], { cwd: tree.root, env, stdio: "pipe" });
}

export function commitAll(tree) {
  git(tree, "init");
  git(tree, "add", "--all");
  git(tree, "commit", "--message", "All files");
}

/** The exit code of `check`, and its reports as "file:line rule" with their messages. */
export async function checked(tree, ...args) {
  const { status, stdout, stderr } = await command(tree.root, "check", "--format", "json", ...args);
  const reports = tree.reportsIn(JSON.parse(stdout));
  return { status, stderr, keys: reports.map(({ key }) => key), messages: reports.map(({ message }) => message) };
}
