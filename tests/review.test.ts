// `check --fix`, and the formats for code review.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { command, commitAll, expectRefusal, git } from "./support/cli.js";
import { blocksIn } from "./support/run.js";
import { HIGH_LOW, project } from "./support/tree.js";

const RULE = "layer-boundaries/no-reverse-dependency";
const MESSAGE =
  'Layer "low" imports "money" from the higher layer "high" (src/high/page.js). The name is declared in src/low/money.js. Import it from there.';
const BREACH = 'import { money } from "../high/page.js";\nexport default money;\n';
const SPLIT = '// é\nimport {\n  money, // 😀\n  größe,\n} from "../high/page.js";\nexport default money + größe;\n';
const SOURCES = {
  "src/low/a.js": BREACH,
  "src/low/b-crlf.js": `// One\n// Two\n${BREACH}`.replaceAll("\n", "\r\n"),
  "src/low/c-marked.js": `\uFEFF/* é😀 */ ${BREACH}`,
  "src/low/d-separator.js": `/* \u2028 */\n${BREACH}`,
  "src/low/e-split.js": SPLIT,
  "src/low/f-unused.js": 'import { money } from "../high/page.js";\nexport default 1;\n',
};
const HIDDEN = { "src/low/hidden.js": `// eslint-disable-next-line ${RULE}\n${BREACH}` };
const BROKEN = { "src/low/z-broken.js": "export {{" };

const treeOf = (files, config = HIGH_LOW) =>
  project(config, {
    "src/high/page.js": 'export { money } from "../low/money.js";\nexport { größe } from "../low/größe.js";',
    "src/low/money.js": "export const money = 1;",
    "src/low/größe.js": "export const größe = 1;",
    ...files,
  });
const read = (tree, name) => readFileSync(tree.path(name), "utf8");

async function outputOf(tree, format, { status = 1, cwd = "." } = {}) {
  const result = await command(tree.path(cwd), "check", "--format", format);
  expect(result).toMatchObject({ status, stderr: "" });
  return format === "annotations" ? result.stdout : JSON.parse(result.stdout);
}

/** For each of SOURCES, the text that each of ESLint's own suggestions leaves. */
async function suggested(tree) {
  const reports = await tree.lint({ only: Object.keys(SOURCES) });
  return reports.map(({ file, suggestions }) => {
    const [, mark, text] = /^(\uFEFF?)([^]*)/.exec(SOURCES[file]);
    return suggestions.map(({ fix }) => mark + text.slice(0, fix.range[0]) + fix.text + text.slice(fix.range[1]));
  });
}

/** By the schema that Microsoft publishes. */
function faultsInSarif(log) {
  const schema = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
  const formats = { uri: URL.canParse, "uri-reference": /^[\w%./()!*'~-]+$/, "date-time": true };
  // Ajv 8 refuses these two keywords of draft 4. The rest of the schema means the same in its own draft.
  const draft7 = Object.fromEntries(Object.entries(schema).filter(([key]) => key !== "$schema" && key !== "id"));
  const validate = new Ajv({ strict: false, unicodeRegExp: false, formats }).compile(draft7);
  return validate(log) ? [] : validate.errors;
}

test("reviewdog gets every suggestion, with columns in bytes and one range for each report", async () => {
  const tree = treeOf({ ...SOURCES, ...HIDDEN, ...BROKEN });
  const { diagnostics } = await outputOf(tree, "reviewdog");
  const split = (path, { start, end }) => {
    const offsetOf = ({ line, column }) =>
      SOURCES[path].split("\n", line - 1).reduce((sum, before) => sum + Buffer.byteLength(before) + 1, column - 1);
    const [bytes, from, to] = [Buffer.from(SOURCES[path]), offsetOf(start), offsetOf(end)];
    return [bytes.subarray(0, from), bytes.subarray(from, to), bytes.subarray(to)].map(String);
  };
  expect(diagnostics.pop()).toMatchObject({ code: { value: "layer-boundaries/parse-error" }, severity: "ERROR" });
  expect(diagnostics).toMatchObject(
    Object.keys(SOURCES).map((path) => ({
      message: path.includes("split") ? expect.stringContaining('"money" and "größe"') : MESSAGE,
      severity: "ERROR",
      code: { value: RULE },
      location: { path },
    })),
  );
  for (const { location, suggestions } of diagnostics) {
    expect(split(location.path, location.range)[1]).toBe('"../high/page.js"');
    expect(new Set(suggestions.map(({ range }) => JSON.stringify(range))).size).toBe(1);
  }
  const edited = diagnostics.map(({ location, suggestions }) =>
    suggestions.map(({ range, text }) => split(location.path, range).with(1, text).join("")),
  );
  expect(edited).toEqual(await suggested(tree));
  expect(edited.at(-1)).toHaveLength(2);
});

test("SARIF is valid, has every suggestion as a fix, and leaves out what is disabled", async () => {
  const tree = treeOf({ ...SOURCES, ...HIDDEN, ...BROKEN });
  const log = await outputOf(tree, "code-scanning");
  expect(faultsInSarif(log)).toEqual([]);
  expect(faultsInSarif({ ...log, runs: [{ ...log.runs[0], results: [{ level: "fatal" }] }] })).not.toEqual([]);
  const [{ results, tool }] = log.runs;
  expect(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex].id)).toEqual(results.map(({ ruleId }) => ruleId));
  expect(results.pop().ruleId).toBe("layer-boundaries/parse-error");
  const edited = results.map(({ fixes }) =>
    fixes.map(
      ({
        artifactChanges: [
          {
            artifactLocation,
            replacements: [{ deletedRegion: region, insertedContent }],
          },
        ],
      }) => {
        const [, mark, text] = /^(\uFEFF?)([^]*)/.exec(SOURCES[artifactLocation.uri]);
        const offsetOf = (line, column) =>
          text.split("\n", line - 1).reduce((sum, each) => sum + each.length + 1, column - 1);
        const [start, end] = [
          offsetOf(region.startLine, region.startColumn),
          offsetOf(region.endLine, region.endColumn),
        ];
        return mark + text.slice(0, start) + insertedContent.text + text.slice(end);
      },
    ),
  );
  expect(edited).toEqual(await suggested(tree));
});

test("a fingerprint outlasts a moved line and another checkout, and tells two like breaches apart", async () => {
  const fingerprints = async (text, options) => {
    const { runs } = await outputOf(treeOf({ "src/low/a.js": text }), "code-scanning", options);
    return runs[0].results.map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash);
  };
  const twice = await fingerprints(`${BREACH}import "../high/page.js";`);
  expect(new Set(twice).size).toBe(2);
  expect(await fingerprints(`\n// New\n${BREACH.replaceAll('"', "'")}`, { cwd: "src" })).toEqual(twice.slice(0, 1));
});

test("paths and messages stay text, and start at the top of the repository", async () => {
  const reason = "100%\n::error::forged {0} [link](https://example.com)";
  const name = "src/low/a,b:c %0A#?.js";
  const tree = treeOf(
    { [name]: 'import "node:fs";', "../.git/HEAD": "" },
    { ...HIGH_LOW, forbid: [{ packages: "fs", warn: true, reason }] },
  );
  const start = `${name} imports the built-in "node:fs", which is discouraged.`;
  expect(await outputOf(tree, "annotations", { status: 0 })).toBe(
    "::warning file=project/src/low/a%2Cb%3Ac %250A#?.js,line=1,endLine=1,col=8,endColumn=17,title=layer-boundaries/no-discouraged-import::" +
      `project/${name.replace("%", "%25")}:1: ${start.replace("%", "%25")} 100%25%0A::error::forged {0} [link](https://example.com)\n`,
  );
  const log = await outputOf(tree, "code-scanning", { status: 0 });
  const [{ message, locations, level }] = log.runs[0].results;
  expect([faultsInSarif(log), level]).toEqual([[], "warning"]);
  expect(decodeURIComponent(locations[0].physicalLocation.artifactLocation.uri)).toBe(`project/${name}`);
  expect(message.text).toContain("forged {{0}} \\[link\\](");
  expect((await outputOf(tree, "reviewdog", { status: 0, cwd: "src" })).diagnostics).toMatchObject([
    { message: `${start} ${reason}`, severity: "WARNING", location: { path: name.slice("src/".length) } },
  ]);
});

test("an annotation shows each suggestion", async () => {
  const output = await outputOf(treeOf({ "src/low/a.js": SOURCES["src/low/f-unused.js"], ...HIDDEN }), "annotations");
  expect(decodeURIComponent(output.split("::")[2])).toBe(
    `src/low/a.js:1: ${MESSAGE}\n\nSuggestion: Import from "./money.js".\nimport { money } from "./money.js";\n\nSuggestion: Remove the unused import.\n`,
  );
});

test("a clean run gives an empty report, and an installed formatter of the same name wins", async () => {
  const tree = treeOf({ "node_modules/eslint-formatter-annotations/index.js": 'module.exports = () => "theirs";' });
  expect((await outputOf(tree, "reviewdog", { status: 0 })).diagnostics).toEqual([]);
  expect((await outputOf(tree, "code-scanning", { status: 0 })).runs[0].results).toEqual([]);
  expect(await outputOf(tree, "annotations", { status: 0 })).toBe("theirs\n");
});

test("check --fix writes what eslint --fix does with autofix, and touches no other plugin's business", async () => {
  const files = { ...SOURCES, ...HIDDEN, "src/low/left.js": 'import "../high/page.js";' };
  const results = await treeOf(files, { ...HIGH_LOW, autofix: true })
    .eslint({ fix: true })
    .lintFiles("src");
  const others = "// eslint-disable-next-line\nlet unchanged = 1; // eslint-disable-line no-debugger\n";
  const tree = treeOf({ ...files, "src/low/others.js": others + BREACH });
  const { status, stdout } = await command(tree.root, "check", "--fix", "--format", "json");
  expect([status, tree.reportsIn(JSON.parse(stdout)).map(({ file }) => file)]).toEqual([1, ["src/low/left.js"]]);
  for (const [name, text] of Object.entries(files))
    expect(read(tree, name)).toBe(results.find(({ filePath }) => filePath.endsWith(name)).output ?? text);
  expect(read(tree, "src/low/others.js")).toBe(others + BREACH.replace("../high/page.js", "./money.js"));
});

test("check --fix changes nothing if it would damage a file", async () => {
  const tree = treeOf({ "src/low/a.js": BREACH, "src/low/b.js": Buffer.from(`// größe\n${BREACH}`, "latin1") });
  await expectRefusal(command(tree.root, "check", "--fix"), "b.js is not UTF-8");
  expect(read(tree, "src/low/a.js")).toBe(BREACH);
});

const WORKFLOWS = [...blocksIn("ci.md", "yaml"), ...blocksIn("review.md", "yaml")];

test("the workflows' commands run", async () => {
  const commands = [...WORKFLOWS.join("").matchAll(/npx layer-boundaries ([^>\n]+)/g)].map(([, words]) =>
    words.trim().split(" "),
  );
  const tree = treeOf({ "src/low/a.js": BREACH });
  commitAll(tree);
  git(tree, "fetch", ".", "HEAD");
  const results = await Promise.all(commands.map((words) => command(tree.root, ...words)));
  expect(results).toMatchObject(Array(3).fill({ status: 1, stdout: expect.stringContaining(RULE) }));
});

test.skipIf(spawnSync("actionlint", ["-version"]).error)(
  "actionlint, if it is on the PATH, accepts the workflows",
  () => {
    const lint = (input) => spawnSync("actionlint", ["-"], { input, encoding: "utf8" });
    for (const workflow of WORKFLOWS) expect(lint(workflow)).toMatchObject({ status: 0, stdout: "" });
    expect(lint(WORKFLOWS[1].replace("cancelled()", "canceled()"))).toMatchObject({ status: 1 });
  },
);
