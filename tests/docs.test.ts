// Runs the samples in the docs. A sample's first line is a comment with its path, and each further ESLint config starts a
// new project. A drawn tree adds its files, and a quoted line after the samples must be one of the project's messages.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import plugin from "eslint-plugin-layer-boundaries";
import tseslint from "typescript-eslint";
import { expect, test } from "vitest";
import { BUILT_IN_DRIVERS } from "../src/config/drivers.js";
import { WELL_KNOWN_GENERATED } from "../src/resolve/generated.js";
import { WELL_KNOWN_VIRTUAL_MODULES } from "../src/resolve/specifier.js";
import { adopt } from "./support/adopt.js";
import { INSTALLED } from "./support/examples.js";
import { REPOSITORY, Tree } from "./support/tree.js";

const read = (page) => readFileSync(join(REPOSITORY, page), "utf8");
const DOCS = readdirSync(join(REPOSITORY, "docs"), { recursive: true, encoding: "utf8" }).filter((name) =>
  name.endsWith(".md"),
);
const PAGES = ["README.md", ...DOCS.map((name) => `docs/${name}`)];

const isConfig = (path) => path?.startsWith("eslint.config.");

/** Empty files for the ends of a drawn tree. A folder gets an index. */
function filesDrawnIn(page) {
  const [, drawing = ""] = /^```text\nsrc\n([^]*?)^```/m.exec(read(page)) ?? [];
  const lines = [...drawing.matchAll(/^(.*)[├└]── (\S+)/gm)].map(([, indent, name]) => [indent.length / 4, name]);
  const folders = [];
  return lines.flatMap(([depth, name], index) => {
    folders.splice(depth, Infinity, name);
    if (lines[index + 1]?.[0] > depth) return [];
    return [[`src/${folders.join("/")}${name.includes(".") ? "" : "/index.js"}`, ""]];
  });
}

function projectsIn(page) {
  const projects = [];
  for (const [, code, quoted] of read(page).matchAll(/^```(?:[jt]sx?|jsonc)\n([^]*?)^```|^> (.+)/gm)) {
    const [, path, text] = /^\/\/ (\S+)\n([^]*)/.exec(code ?? "") ?? [];
    if (code !== undefined && path === undefined) throw new Error(`A sample in ${page} has no path:\n${code}`);
    const hasConfig = Object.keys(projects.at(-1)?.files ?? {}).some(isConfig);
    if (projects.length === 0 || (hasConfig && isConfig(path)))
      projects.push({ page, number: projects.length + 1, files: Object.fromEntries(filesDrawnIn(page)), quotes: [] });
    if (path) projects.at(-1).files[path] = text;
    else projects.at(-1).quotes.push(quoted);
  }
  return projects;
}

const MIGRATING = "docs/migrating.md";
/** docs-console.test.ts follows it from top to bottom. */
const TUTORIAL = "docs/getting-started.md";
const SAMPLES = PAGES.filter((page) => page !== MIGRATING && page !== TUTORIAL).flatMap(projectsIn);

test.each(SAMPLES)("sample $number of $page does what it says", async ({ page, files, quotes }) => {
  // As after the README's `npm install --save-dev`.
  const devDependencies = { eslint: "*", "eslint-plugin-layer-boundaries": "*", "typescript-eslint": "*" };
  const manifest = { devDependencies, ...JSON.parse(files["package.json"] ?? '{ "type": "module" }') };
  const tree = new Tree({ ...INSTALLED, ...files, "package.json": manifest });
  // That page tells its readers to add a parser.
  const reports = await tree.verify(page === "docs/recipes.md" ? { baseConfig: tseslint.configs.base } : {});
  expect(reports.map(({ message }) => message)).toEqual(expect.arrayContaining(quotes));
});

const OLD_AND_NEW = /^## (.+)\n\n```js\n\/\/ (\S+)\n([^]*?)^```\n\n```js\n\/\/ eslint.layers.mjs\n([^]*?)^```/gm;
const CONVERSIONS = [...read(MIGRATING).matchAll(OLD_AND_NEW)].map((match) => match.slice(1));

test("the old configs are found, each beside its new one", () => {
  expect(CONVERSIONS).toHaveLength(3);
});

test.each(CONVERSIONS)("init writes what the docs show for %s", async (_, path, old, written) => {
  const folders = ["app", "features/cart", "shared", "api", "domain", "ui"];
  const { text } = await adopt({
    ...Object.fromEntries(folders.map((folder) => [`src/${folder}/a.js`, ""])),
    "package.json": {
      type: "module",
      devDependencies: { "eslint-plugin-layer-boundaries": "*", "typescript-eslint": "*" },
    },
    "eslint.config.js": "export default [];",
    [path]: old,
  });
  expect(text.replace(/^\/\/.*\n/gm, "")).toBe(written);
});

test.each(Object.keys(plugin.rules))("%s has a page with a breach and its limits", (rule) => {
  expect(readFileSync(new URL(plugin.rules[rule].meta.docs.url), "utf8")).toBe(read(`docs/rules/${rule}.md`));
  expect(read(`docs/rules/${rule}.md`)).toMatch(new RegExp(`breaks: ${rule}[^]*## Limits`));
});

test("the list of rules has them all, in the order in which they report", () => {
  const listed = [...read("docs/rules.md").matchAll(/^\| \[([\w-]+)\]\(rules\/\1\.md\)/gm)].map(([, rule]) => rule);
  expect(listed).toEqual(Object.keys(plugin.rules));
});

test("the README leads to every page", () => {
  const topPages = PAGES.filter((page) => /^docs\/[^/]+$/.test(page));
  expect(topPages.filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
});

test("the built-in lists are printed in full", () => {
  const missing = (page, names) => names.filter((name) => !read(page).includes(`\`${name}\``));
  expect(missing("docs/rules/no-direct-db.md", Object.values(BUILT_IN_DRIVERS).flat())).toEqual([]);
  expect(
    missing("docs/rules/no-unresolved-import.md", [...WELL_KNOWN_VIRTUAL_MODULES, ...WELL_KNOWN_GENERATED]),
  ).toEqual([]);
});

test("links lead to a file, and to a heading in it", () => {
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.+)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const links = [...PAGES, "CHANGELOG.md"].flatMap((page) =>
    [...read(page).matchAll(/\]\(([^):#]*)(?:#([^)]+))?\)/g)].map(([, to, anchor]) => [
      page,
      to ? join(dirname(page), to) : page,
      anchor,
    ]),
  );
  const leadsSomewhere = ([, path, anchor]) =>
    existsSync(join(REPOSITORY, path)) && (anchor === undefined || anchorsOf(path).includes(anchor));
  expect(links.filter((link) => !leadsSomewhere(link))).toEqual([]);
});
