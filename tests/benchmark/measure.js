// One measurement, in a process of its own, in the project's folder. It prints JSON.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const { ESLint } = createRequire(join(process.cwd(), "index.js"))("eslint");
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const ruleTime = ({ stats }) => sum(Object.values(stats.times.passes[0].rules ?? {}).map(({ total }) => total));
const fileOf = (layer, module, file) => `packages/${layer}/p1/src/m${module}/f${file}.ts`;

const MEASURES = {
  async lint() {
    const results = await new ESLint({ stats: true }).lintFiles(".");
    const isBreach = ({ ruleId, message }) => ruleId !== null && !message.startsWith("Definition for rule");
    const breaches = results.flatMap(({ filePath, messages }) =>
      messages.filter(isBreach).map(({ line }) => `${relative(".", filePath)}:${line}`),
    );
    const memory = process.resourceUsage().maxRSS / 1024;
    return {
      rule: sum(results.map(ruleTime)),
      load: globalThis.loadTime,
      wall: performance.now(),
      memory,
      breaches: breaches.sort(),
    };
  },

  /** As an editor does: one open file, a pause, and a saved change in a package that it imports from. */
  async again(filePath = fileOf("feature", 10, 4)) {
    const eslint = new ESLint({ stats: true });
    const elsewhere = fileOf("service", 3, 3);
    const [text, original] = [filePath, elsewhere].map((path) => readFileSync(path, "utf8"));
    const samples = [];
    for (let round = 0; round < 16; round++) {
      appendFileSync(elsewhere, "// An edit.\n");
      await sleep(1100);
      const start = performance.now();
      const [result] = await eslint.lintText(text, { filePath });
      samples.push({ rule: ruleTime(result), eslint: performance.now() - start - ruleTime(result) });
    }
    writeFileSync(elsewhere, original);
    return samples.slice(1);
  },

  againInBreach: () => MEASURES.again(fileOf("feature", 5, 5)),

  /** The heap over 5,000 edits that each bring a new specifier and a new version of a followed file. */
  async edits() {
    const eslint = new ESLint();
    const [filePath, barrel] = [fileOf("feature", 10, 4), "common/index.ts"];
    const [text, original] = [filePath, barrel].map((path) => readFileSync(path, "utf8"));
    // Each edit is made to come after a pause, without the wait.
    const now = performance.now.bind(performance);
    const heap = [];
    for (let edit = 1; edit <= 5000; edit++) {
      performance.now = () => now() + edit * 1000;
      writeFileSync(barrel, `${original}export const edit${edit} = 1;\n`);
      await eslint.lintText(
        `import { edit${edit} } from "~common"; import "./new${edit}/a"; import "new${edit}";\n${text}`,
        { filePath },
      );
      if (edit % 1000 > 0) continue;
      globalThis.gc();
      heap.push(process.memoryUsage().heapUsed / 2 ** 20);
    }
    writeFileSync(barrel, original);
    return heap;
  },
};

console.log(JSON.stringify(await MEASURES[process.argv[2]]()));
