// Runs the samples in the docs. A sample's first line is a comment with its path, and each further ESLint config starts a
// new project. A quoted line after the samples must be one of the project's messages.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import plugin from "eslint-plugin-layer-boundaries";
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

function projectsIn(page) {
  const projects = [];
  for (const [, code, quoted] of read(page).matchAll(/^```(?:[jt]sx?|jsonc)\n([^]*?)^```|^> (.+)/gm)) {
    const [, path, text] = /^\/\/ (\S+)\n([^]*)/.exec(code ?? "") ?? [];
    if (code !== undefined && path === undefined) throw new Error(`A sample in ${page} has no path:\n${code}`);
    const hasConfig = Object.keys(projects.at(-1)?.files ?? {}).some(isConfig);
    if (projects.length === 0 || (hasConfig && isConfig(path)))
      projects.push({ page, number: projects.length + 1, files: {}, quotes: [] });
    if (path) projects.at(-1).files[path] = text;
    else projects.at(-1).quotes.push(quoted);
  }
  return projects;
}

const MIGRATING = "docs/migrating.md";
const SAMPLES = PAGES.filter((page) => page !== MIGRATING).flatMap(projectsIn);

test.each(SAMPLES)("sample $number of $page does what it says", async ({ files, quotes }) => {
  // As after the README's `npm install --save-dev`.
  const devDependencies = { eslint: "*", "eslint-plugin-layer-boundaries": "*", "typescript-eslint": "*" };
  const manifest = { devDependencies, ...JSON.parse(files["package.json"] ?? '{ "type": "module" }') };
  const tree = new Tree({ ...INSTALLED, ...files, "package.json": manifest });
  const reports = await tree.verify();
  expect(reports.map(({ message }) => message)).toEqual(expect.arrayContaining(quotes));
});

const OLD_AND_NEW = /^## (.+)\n\n```js\n\/\/ (\S+)\n([^]*?)^```\n\n```js\n\/\/ eslint.layers.mjs\n([^]*?)^```/gm;
const CONVERSIONS = [...read(MIGRATING).matchAll(OLD_AND_NEW)].map((match) => match.slice(1));

test("each tool has its old config beside the new one", () => {
  expect(CONVERSIONS).toHaveLength(5);
});

test.each(CONVERSIONS)("init writes what the docs show for %s", async (_, path, old, written) => {
  const folders = ["app", "features/cart", "shared", "api", "domain", "ui"];
  const { text } = await adopt({
    ...Object.fromEntries(folders.map((folder) => [`src/${folder}/a.js`, ""])),
    ...Object.fromEntries(["ui", "util"].map((type) => [`libs/${type}/project.json`, { tags: [`type:${type}`] }])),
    "libs/ui/index.js": "",
    "libs/util/index.js": "",
    "nx.json": {},
    "package.json": {
      type: "module",
      devDependencies: { "eslint-plugin-layer-boundaries": "*", "typescript-eslint": "*" },
    },
    "jsconfig.json": { compilerOptions: { paths: { "@/*": ["./src/*"] } } },
    "eslint.config.js": "export default [];",
    [path]: old,
  });
  expect(text.replace(/^\/\/.*\n/gm, "")).toBe(written);
});

test.each(Object.keys(plugin.rules))("%s has a page with a breach and its limits, and a row in the README", (rule) => {
  expect(readFileSync(new URL(plugin.rules[rule].meta.docs.url), "utf8")).toBe(read(`docs/rules/${rule}.md`));
  expect(read(`docs/rules/${rule}.md`)).toMatch(new RegExp(`breaks: ${rule}[^]*## Known limitations`));
  expect(read("README.md")).toContain(`(docs/rules/${rule}.md)`);
});

test("the built-in lists are printed in full", () => {
  const missing = (page, names) => names.filter((name) => !read(page).includes(`\`${name}\``));
  expect(missing("docs/rules/no-direct-db.md", Object.values(BUILT_IN_DRIVERS).flat())).toEqual([]);
  expect(
    missing("docs/rules/no-unresolved-import.md", [...WELL_KNOWN_VIRTUAL_MODULES, ...WELL_KNOWN_GENERATED]),
  ).toEqual([]);
});

test("links lead somewhere", () => {
  const links = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\(([^):#]+)[^):]*\)/g)].map(([, to]) => join(dirname(page), to)),
  );
  expect(links.filter((path) => !existsSync(join(REPOSITORY, path)))).toEqual([]);
});
