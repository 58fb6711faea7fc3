// Measures how deep a file really nests, for the few that fail the estimate in nesting.ts. The parser runs in a child
// process, so that a stack overflow kills only that.
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import type * as Oxc from "oxc-parser";
import { getOrAdd } from "../base/maps.js";
import type { Script } from "./script.js";

const TIMEOUT_MS = 20_000;
const MAX_REMEMBERED = 1000;

/** A file with a syntax error may have no tree. */
interface Measure {
  readonly depth: number;
  readonly errors: readonly Oxc.OxcError[];
}

const MEASURE = `
  const [parser, lang] = process.argv.slice(1);
  const { parseSync } = await import(parser);
  const { text } = await import("node:stream/consumers");
  const { program, errors } = parseSync("file", await text(process.stdin), { lang, sourceType: "unambiguous" });
  let depth = 0;
  for (let level = program.body; level.length > 0; depth++)
    level = level.flatMap((node) => Object.values(node).flat()).filter((child) => child?.type);
  console.log(JSON.stringify({ depth, errors: errors.slice(0, 10) }));
`;

/** By the hash of the code, since a file may be parsed several times. */
const measures = new Map<string, Measure>();

export function measureTree({ code, language }: Script): Measure {
  // Few runs get here, and these take 10 ms to load.
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const { createHash } = process.getBuiltinModule("node:crypto");
  if (measures.size > MAX_REMEMBERED) measures.clear();
  return getOrAdd(measures, createHash("sha256").update(language).update(code).digest("base64"), () => {
    const parser = pathToFileURL(createRequire(import.meta.url).resolve("oxc-parser")).href;
    // In an editor, the program that runs this may be Electron.
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: "1" };
    const options = { input: code, encoding: "utf8", timeout: TIMEOUT_MS, env, windowsHide: true } as const;
    const { status, stdout } = spawnSync(
      process.execPath,
      ["--input-type=module", "--eval", MEASURE, parser, language],
      options,
    );
    if (status !== 0) return { depth: Infinity, errors: [] };
    // A script that Node preloads may print lines before it.
    const lastLine = stdout.slice(stdout.trimEnd().lastIndexOf("\n") + 1);
    return JSON.parse(lastLine) as Measure;
  });
}
