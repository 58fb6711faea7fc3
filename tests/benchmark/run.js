// npm run benchmark -- [--runs 5] [rules] [forbid] [again] [check] [wall] [growth] [page]
// Installs the other tools in a temporary folder, runs each tool in fresh processes, in turn, and prints medians.
import assert from "node:assert";
import { execSync } from "node:child_process";
import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { check, wall } from "./commands.js";
import { ADDITIONS, eslintToolsFor, useEslintConfig } from "./configs.js";
import { growth } from "./growth.js";
import { generated, monaco, tangle } from "./projects.js";
import { BIN, heading, home, inTurn, median, medianOf, node, positionals, row, values } from "./sampling.js";

const PEERS = {
  eslint: "10.17.0",
  typescript: "6.0.3",
  "@typescript-eslint/parser": "8.77.0",
  "eslint-plugin-import-x": "4.20.3",
  "eslint-plugin-boundaries": "7.4.4",
  "eslint-import-resolver-typescript": "4",
  "dependency-cruiser": "17",
  fallow: "3.54.0",
  "monaco-editor": "0.52.2",
};

function measure(project, tool, kind, ...flags) {
  useEslintConfig(project, tool);
  const { status, stdout, stderr } = node(project.root, ...flags, join(import.meta.dirname, "measure.js"), kind);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout.trim().split("\n").at(-1));
}

const PARTS = {
  rules() {
    heading("Project", "Tool", "Rule time, ms", "Load, ms", "Wall, s", "Peak memory, MB", "Breaches");
    for (const project of [
      monaco(home, false),
      monaco(home, true),
      generated(home, 1000, true),
      generated(home, 10_000, true),
    ]) {
      const samples = inTurn(eslintToolsFor(project), (tool) => measure(project, tool, "lint"));
      for (const [tool, runs] of samples) {
        for (const { breaches } of tool === "empty" ? [] : runs)
          assert.deepEqual(breaches, samples.get("ours")[0].breaches, `${tool} disagrees`);
        row(
          project.name,
          tool,
          medianOf(runs, "rule"),
          medianOf(runs, "load"),
          medianOf(runs, "wall") / 1000,
          medianOf(runs, "memory"),
          String(runs[0].breaches.length),
        );
      }
    }
  },

  forbid() {
    heading("Set-up", "Files", "Rule time, ms", "Against the layers alone", "Peak memory, MB", "Reports");
    for (const size of [2500, 10_000]) {
      const project = generated(home, size, false);
      const samples = inTurn(Object.keys(ADDITIONS), (setup) => measure(project, setup, "lint"));
      const alone = medianOf(samples.get("the layers alone"), "rule");
      for (const [setup, runs] of samples) {
        const [time, reports] = [medianOf(runs, "rule"), String(runs[0].breaches.length)];
        // The barrel in no layer reaches into a package, so `checkPackages` has one report to give.
        const { checkPackages, forbid: [first] = [] } = ADDITIONS[setup];
        assert.equal(reports !== "0", Boolean(checkPackages ?? first?.to), `${setup} gave ${reports} reports`);
        row(setup, project.name, time, (time / alone).toFixed(2), medianOf(runs, "memory"), reports);
      }
    }
  },

  again() {
    const project = generated(home, 10_000, true);
    heading("One file again, at 10,000 files", "Rule time, ms", "ESLint's own time, ms");
    for (const [name, tool, kind] of [
      ["ours", "ours", "again"],
      ["everything", "everything", "again"],
      ["ours, in a file with a breach", "ours", "againInBreach"],
    ]) {
      const samples = measure(project, tool, kind);
      row(name, medianOf(samples, "rule"), medianOf(samples, "eslint"));
    }
    heading("Heap after edit", "1,000", "2,000", "3,000", "4,000", "5,000");
    row("MB", ...measure(generated(home, 1000, true), "ours", "edits", "--expose-gc"));
  },

  check,
  wall,

  growth,

  async page() {
    const browser = await chromium.launch({
      executablePath: execSync("command -v chromium", { encoding: "utf8" }).trim(),
    });
    heading("Project", "Imports", "View", "File, MB", "Opens in, s");
    for (const { name, root, imports, layers } of [tangle(home, 100, true), tangle(home, 300, false)]) {
      const file = join(root, "layers.html");
      assert.equal(node(root, BIN, "graph", "--output", file).status, 0);
      const views = {
        "the layers": "",
        "all modules": `#view=matrix&open=${layers.join("&open=")}`,
        arrows: "#view=arrows",
      };
      for (const [view, hash] of Object.entries(views)) {
        const times = [];
        while (times.length < Number(values.runs)) {
          const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
          await page.goto(pathToFileURL(file).href + hash);
          // From the start of the navigation to the end of the first frame after the load.
          times.push(
            await page.evaluate(
              "new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))",
            ),
          );
          assert.match(await page.locator("header").innerText(), new RegExp(`${imports.toLocaleString("en")} imports`));
          await page.close();
        }
        row(name, imports, view, statSync(file).size / 1e6, (median(times) / 1000).toFixed(2));
      }
    }
    await browser.close();
  },
};

if (!existsSync(join(home, "node_modules/.package-lock.json"))) {
  mkdirSync(home, { recursive: true });
  writeFileSync(join(home, "package.json"), JSON.stringify({ private: true, dependencies: PEERS }));
  execSync("npm install --no-audit --loglevel error", { cwd: home, stdio: ["ignore", "ignore", "inherit"] });
}
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}, medians of ${values.runs} runs`);
for (const part of positionals.length > 0 ? positionals : Object.keys(PARTS)) await PARTS[part]();
