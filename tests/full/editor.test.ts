import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { openEditor } from "../support/editor.js";
import { configText, ESLINTS, HIGH_LOW, link, project, REPOSITORY, Tree } from "../support/tree.js";

const UPWARD = "no-reverse-dependency";
const FILES = {
  "tsconfig.json": { compilerOptions: { paths: { "@/*": ["./src/*"] } } },
  "src/high/page.ts": 'export const page = 1;\nexport { money } from "../low/money";',
  "src/low/money.ts": "export const money = 1;",
};
const installed = (version) => ({ "node_modules/eslint": link(join(REPOSITORY, "node_modules", ESLINTS[version])) });

describe.each([9, 10])("VS Code's server with ESLint %i", (version) => {
  async function start(files) {
    const tree = project(HIGH_LOW, { ...installed(version), ...FILES, ...files });
    return { tree, editor: await openEditor(tree) };
  }

  test("the squiggle is on the specifier, and a suggestion removes it", async () => {
    const text = (from) =>
      `// Totals\r\n/* é😀 */ import { money } from '${from}'; // kept\r\nexport default money;\r\n`;
    const { editor } = await start({ "src/low/total.ts": text("@/high/page") });
    const total = await editor.open("src/low/total.ts");
    expect(await total.squiggles()).toEqual([[UPWARD, "'@/high/page'"]]);
    const [diagnostic] = await total.diagnostics();
    expect(diagnostic).toMatchObject({ severity: 1, message: expect.stringContaining('the higher layer "high"') });

    const suggestions = await total.suggestions(diagnostic);
    expect(suggestions.map(({ title }) => title)).toEqual([expect.stringContaining("@/low/money")]);
    await editor.choose(suggestions[0]);
    expect(total.text).toBe(text("@/low/money"));
    expect(await total.squiggles()).toEqual([]);
  });

  test("a barrel counts as it is on disk, a second after it is saved", async () => {
    const [down, up] = ['export * from "../src/low/money";', 'export * from "../src/high/page";'];
    const { tree, editor } = await start({ "lib/index.ts": down, "src/low/total.ts": 'import "../../lib";' });
    const [total, barrel] = [await editor.open("src/low/total.ts"), await editor.open("lib/index.ts")];
    expect(await total.squiggles()).toEqual([]);

    await barrel.type(up);
    await barrel.diagnostics();
    await setTimeout(1000);
    expect(await total.squiggles()).toEqual([]);

    tree.write({ "lib/index.ts": up });
    await setTimeout(1000);
    expect(await total.squiggles()).toEqual([[UPWARD, '"../../lib"']]);
  });

  test("an unsaved buffer, and a file that is not on disk, are judged by their own text", async () => {
    const breach = 'import "@/high/page";';
    const { tree, editor } = await start({ "src/low/total.ts": breach });
    const total = await editor.open("src/low/total.ts");
    expect(await total.squiggles()).toEqual([[UPWARD, '"@/high/page"']]);
    await total.type('import "./money";');
    expect(await total.squiggles()).toEqual([]);
    expect(readFileSync(tree.path("src/low/total.ts"), "utf8")).toBe(breach);

    const money = await editor.open("src/low/money.ts");
    await money.type(breach);
    expect(await money.squiggles()).toEqual([[UPWARD, '"@/high/page"']]);

    const unwritten = await editor.open(
      "src/low/new/folder/a.ts",
      'import "../../money";\nimport "../../../high/page";',
    );
    expect(await unwritten.squiggles()).toEqual([[UPWARD, '"../../../high/page"']]);
  });

  test("a saved ESLint config applies with no restart", async () => {
    const { tree, editor } = await start({ "src/low/total.ts": 'import "@/high/page";' });
    const total = await editor.open("src/low/total.ts");
    expect(await total.squiggles()).toEqual([[UPWARD, '"@/high/page"']]);
    tree.write({ "eslint.config.mjs": configText({ layers: HIGH_LOW.layers.toReversed() }) });
    expect(await total.squiggles()).toEqual([]);
  });

  test("a package's own config governs it, with the monorepo as the workspace folder", async () => {
    const files = { ...FILES, "eslint.config.mjs": configText(HIGH_LOW), "package.json": {} };
    const inPackage = Object.entries(files).map(([name, content]) => [`apps/web/${name}`, content]);
    const tree = new Tree({ ...installed(version), ...Object.fromEntries(inPackage) });
    // ESLint 9 looks for its config from the working directory, and 10 from the file.
    const editor = await openEditor(tree, version === 9 ? { workingDirectory: { mode: "auto" } } : {});
    const total = await editor.open("apps/web/src/low/total.ts", 'import "@/high/page";');
    expect(await total.squiggles()).toEqual([[UPWARD, '"@/high/page"']]);
  });
});

test("components get the squiggle in their scripts", async () => {
  const components = {
    "src/low/a.vue": '<template><p /></template>\n<script setup lang="ts">\nimport "@/high/page";\n</script>',
    "src/low/a.svelte": '<script lang="ts">\nimport "@/high/page";\n</script>\n<p></p>',
    "src/low/a.astro": '---\nimport "@/high/page";\n---\n<p></p>',
  };
  const editor = await openEditor(project(HIGH_LOW, { ...installed(10), ...FILES, ...components }));
  for (const name of Object.keys(components)) {
    expect(await (await editor.open(name)).squiggles(), name).toEqual([[UPWARD, '"@/high/page"']]);
  }
});
