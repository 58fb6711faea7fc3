// Runs a tool as a user would: in a process of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { ESLINTS, REPOSITORY } from "./tree.js";

export const eslintBin = (version) => join(REPOSITORY, "node_modules", ESLINTS[version], "bin/eslint.js");

export async function run(bin, args, { cwd, input = "", env }) {
  const child = spawn(process.execPath, [bin, ...args], {
    cwd,
    env: { ...process.env, ...env },
    stdio: [input ? "pipe" : "ignore", "pipe", "pipe"],
  });
  child.stdin?.end(input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { status, stdout, stderr };
}

/** The text of each block of one language in a page of the docs. */
export function blocksIn(page, language) {
  const markdown = readFileSync(join(REPOSITORY, "docs", page), "utf8");
  return [...markdown.matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, "gm"))].map(([, block]) => block);
}
