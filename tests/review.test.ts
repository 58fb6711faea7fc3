// Runs the commands and the config of docs/review.md.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import Ajv from "ajv";
import { describe, expect, test } from "vitest";
import { INSTALLED } from "./support/examples.js";
import { blocksIn, eslintBin, run } from "./support/run.js";
import { Tree } from "./support/tree.js";

const [CONFIG] = blocksIn("review.md", "js");
const COMMANDS = blocksIn("review.md", "sh").flatMap((block) => block.split("\n"));
const RULE = "layer-boundaries/no-reverse-dependency";
const MESSAGE =
  'Layer "core" imports the higher layer "ui" (src/ui/page.js). Move what it needs to "core", or have "ui" pass it in.';
const BREACH = 'import { money } from "../ui/page.js";\nexport default money;\n';

const treeOf = (files) =>
  new Tree({
    ...INSTALLED,
    "package.json": { type: "module" },
    "eslint.config.js": CONFIG,
    "src/ui/page.js": 'export { money } from "../core/money.js";\nexport { größe } from "../core/größe.js";',
    "src/core/money.js": "export const money = 1;",
    "src/core/größe.js": "export const größe = 1;",
    ...files,
  });

/** By the schema that the formatter names in its output, as Microsoft publishes it. */
function faultsInSarif(log) {
  const schema = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
  const formats = { uri: URL.canParse, "uri-reference": (text) => URL.canParse(text, "file:///"), "date-time": true };
  // Ajv 8 refuses these two keywords of draft 4. The rest of the schema means the same in its own draft.
  const draft7 = Object.fromEntries(Object.entries(schema).filter(([key]) => key !== "$schema" && key !== "id"));
  const validate = new Ajv({ strict: false, unicodeRegExp: false, formats }).compile(draft7);
  return validate(log) ? [] : validate.errors;
}

/** rdjson counts lines and columns from 1, and columns in UTF-8 bytes. */
function split(text, { start, end }) {
  const offsetOf = ({ line, column }) =>
    text.split("\n", line - 1).reduce((sum, before) => sum + Buffer.byteLength(before) + 1, column - 1);
  const [bytes, from, to] = [Buffer.from(text), offsetOf(start), offsetOf(end)];
  return [bytes.subarray(0, from), bytes.subarray(from, to), bytes.subarray(to)].map(String);
}

function applied(source, { suggestions: [{ range, text }] }) {
  return split(source, range).with(1, text).join("");
}

describe.each([9, 10])("ESLint %i", (version) => {
  async function outputOf(tree, format, status = 1) {
    const command = COMMANDS.find((line) => line.startsWith("npx eslint ") && line.endsWith(format));
    const args = command.split(" ").slice(2);
    expect(await run(eslintBin(version), args, { cwd: tree.root })).toMatchObject({ status, stderr: "" });
    return JSON.parse(readFileSync(tree.path(args.at(-1)), "utf8"));
  }

  test("SARIF is valid, and carries the reports but no edits", async () => {
    const tree = treeOf({
      "src/core/a b.js": `/* é😀 */ ${BREACH}`,
      "src/core/broken.js": "export {{",
      "src/core/hidden.js": `// eslint-disable-next-line ${RULE} -- Moving soon.\n${BREACH}`,
    });
    const log = await outputOf(tree, "sarif");
    expect(log).toMatchObject({ version: "2.1.0", $schema: expect.stringContaining("sarif-2.1.0-rtm.5") });
    expect(faultsInSarif(log)).toEqual([]);
    expect(faultsInSarif({ ...log, runs: [{ ...log.runs[0], results: [{ level: "fatal" }] }] })).not.toEqual([]);

    const [{ results, tool, invocations }] = log.runs;
    const physicalLocation = {
      artifactLocation: { uri: pathToFileURL(tree.path("src/core/a b.js")).href, index: expect.any(Number) },
      region: { startLine: 1, startColumn: 33, endLine: 1, endColumn: 48 },
    };
    expect(results).toEqual([
      { ruleId: RULE, ruleIndex: 0, level: "error", message: { text: MESSAGE }, locations: [{ physicalLocation }] },
      expect.objectContaining({ suppressions: [{ kind: "inSource", justification: "Moving soon." }] }),
    ]);
    expect(tool.driver.rules).toEqual([{ id: RULE, shortDescription: { text: expect.any(String) }, properties: {} }]);
    expect(invocations).toMatchObject([
      { toolConfigurationNotifications: [{ message: { text: expect.stringContaining("Parsing error") } }] },
    ]);
  });

  test("rdjson's edits apply and clear the reports", async () => {
    const several =
      '// é\nimport {\n  money, // 😀\n  größe,\n} from "../ui/page.js";\nexport default money + größe;\n';
    const sources = {
      "src/core/a.js": BREACH,
      "src/core/b-crlf.js": `// One\n// Two\n${BREACH}`.replaceAll("\n", "\r\n"),
      "src/core/c-unicode.js": `// 日本語\n/* é😀 */ ${BREACH.replaceAll("money", "größe")}`,
      "src/core/d-split.js": several,
      "src/core/e-split-crlf.js": several.replaceAll("\n", "\r\n"),
    };
    const tree = treeOf(sources);
    const { diagnostics } = await outputOf(tree, "rdjson");
    const position = { line: expect.any(Number), column: expect.any(Number) };
    const range = { start: position, end: position };
    expect(diagnostics).toEqual(
      Object.keys(sources).map((name) => ({
        message: MESSAGE,
        severity: "ERROR",
        code: { value: RULE },
        location: { path: tree.path(name), range },
        suggestions: [{ range, text: expect.any(String) }],
        original_output: expect.any(String),
      })),
    );

    for (const [index, [name, source]] of Object.entries(sources).entries()) {
      expect(readFileSync(tree.path(name), "utf8")).toBe(source);
      expect(split(source, diagnostics[index].location.range)[1]).toBe('"../ui/page.js"');
      const { fix } = JSON.parse(diagnostics[index].original_output);
      const edited = applied(source, diagnostics[index]);
      expect(edited).toBe(source.slice(0, fix.range[0]) + fix.text + source.slice(fix.range[1]));
      tree.write({ [name]: edited });
    }
    expect((await outputOf(tree, "rdjson", 0)).diagnostics).toEqual([]);
  });

  test("rdjson has no edit without autofix", async () => {
    const tree = treeOf({ "eslint.config.js": CONFIG.replace("autofix: true,", ""), "src/core/a.js": BREACH });
    const { diagnostics } = await outputOf(tree, "rdjson");
    expect(diagnostics.map(({ message, suggestions }) => [message, suggestions])).toEqual([[MESSAGE, undefined]]);
  });

  test("rdjson has the limits that the docs state", async () => {
    const marked = `\uFEFF${BREACH}`;
    const tree = treeOf({
      "src/core/a-marked.js": marked,
      "src/core/b-broken.js": "export {{",
      "src/core/c-unused.js": 'import * as page from "../ui/page.js";',
      "src/core/hidden.js": `// eslint-disable-next-line ${RULE}\n${BREACH}`,
    });
    const { diagnostics } = await outputOf(tree, "rdjson");
    expect(diagnostics.map(({ code }) => code.value)).toEqual([RULE, null, RULE]);
    expect(applied(marked, diagnostics[0])).not.toBe(marked.replace("../ui/page.js", "./money.js"));
    expect(diagnostics[2].suggestions).toBeUndefined();
  });
});
