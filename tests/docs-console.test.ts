// Types the commands of the docs' console blocks, and holds each page to what they print.
// To renew the output: npx vitest run docs-console --update
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { command } from "./support/cli.js";
import { exampleFiles, INSTALLED } from "./support/examples.js";
import { REPOSITORY, Tree } from "./support/tree.js";

const IDENTITY = ["AUTHOR", "COMMITTER"].flatMap((role) => [
  [`GIT_${role}_NAME`, "Test"],
  [`GIT_${role}_EMAIL`, "test@example.com"],
]);
const env = { ...process.env, ...Object.fromEntries(IDENTITY), GIT_CONFIG_GLOBAL: devNull };

async function outputOf(line, tree) {
  const [, words] = /^npx layer-boundaries (.+)/.exec(line) ?? [];
  if (words === undefined) return execSync(line, { cwd: tree.root, env, encoding: "utf8", stdio: "pipe" });
  const { stdout, stderr } = await command(tree.root, ...words.split(" "));
  return `${stripVTControlCharacters(stdout + stderr)
    .replaceAll(tree.root, "/shop")
    .trim()}\n`;
}

/** A `js` block is a file to write and lint, and an `mjs` block a part of the config. */
async function replay(page, tree) {
  const path = join(REPOSITORY, "docs", page);
  let text = readFileSync(path, "utf8");
  for (const [block, language, body] of text.matchAll(/^```(console|m?js)\n([^]*?)^```/gm)) {
    if (language === "mjs") expect(readFileSync(tree.path("eslint.config.mjs"), "utf8")).toContain(body);
    if (language === "js") {
      const [, name, code] = /^\/\/ (\S+)\n([^]*)/.exec(body);
      tree.write({ [name]: code });
      await tree.verify();
    }
    if (language !== "console") continue;
    let transcript = "";
    for (const [, line] of body.matchAll(/^\$ (.+)/gm)) transcript += `$ ${line}\n${await outputOf(line, tree)}`;
    text = text.replace(block, () => `\`\`\`console\n${transcript}\`\`\``);
  }
  await expect(text).toMatchFileSnapshot(path);
}

test("getting started shows real output, and the shop prints the same after its move", async () => {
  const devDependencies = { eslint: "*", "eslint-plugin-layer-boundaries": "*" };
  const tree = new Tree({ ...INSTALLED, "package.json": { type: "module", devDependencies } });
  await replay("getting-started.md", tree);
  const printedIn = (cwd) => execSync("node src/app.js", { cwd, encoding: "utf8" });
  expect(printedIn(tree.root)).toBe(printedIn(join(REPOSITORY, "examples/shop")));
});

test("the page on the commands shows real output", () =>
  replay("cli.md", new Tree(exampleFiles("shop", { breaches: false }))));
