// Runs programs in fresh processes, and prints tables of medians.
import { spawnSync } from "node:child_process";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";

export const { values, positionals } = parseArgs({
  options: { runs: { type: "string", default: "5" } },
  allowPositionals: true,
});
export const home = join(tmpdir(), "layer-boundaries-benchmark");
export const BIN = join(import.meta.dirname, "../../dist/cli/bin.js");
export const installed = (path) => join(home, "node_modules", path);

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];
export const medianOf = (samples, key) => median(samples.map((sample) => sample[key]));

export function row(...cells) {
  const texts = cells.map((cell) => (typeof cell === "number" ? cell.toFixed(cell < 100 ? 1 : 0) : cell));
  console.log(`| ${texts.join(" | ")} |`);
}

export function heading(...cells) {
  console.log();
  row(...cells);
  row(...cells.map(() => "---"));
}

/** With its wall time in ms, and its peak memory in MB as GNU time gives it. */
export function run(cwd, ...command) {
  // With extra certificates, Node reads them all at every start.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const start = performance.now();
  const result = spawnSync("time", ["-f", "%M", ...command], { cwd, env, encoding: "utf8", maxBuffer: 2 ** 30 });
  if (result.error) throw new Error("The benchmark needs GNU time.", { cause: result.error });
  const { status, stdout, stderr } = result;
  return { status, stdout, stderr, wall: performance.now() - start, memory: /\d+\n$/.exec(stderr)[0] / 1024 };
}

export const node = (cwd, ...args) => run(cwd, process.execPath, ...args);

export function inTurn(names, sample) {
  const samples = new Map(names.map((name) => [name, []]));
  for (let round = 0; round < Number(values.runs); round++)
    for (const name of names) samples.get(name).push(sample(name));
  return samples;
}
