// What the scripts of a package.json tell a tool on its command line.
import { parseArgs, type ParseArgsConfig } from "node:util";
import { objectIn, strings } from "../../base/json-values.js";
import type { Manifest } from "../../resolve/manifests.js";

export interface CruiserRun {
  /** The config file that the script names. */
  readonly config: string | undefined;
  /** The files and folders that it starts from, which may be globs. */
  readonly paths: readonly string[];
  /** Its flags, under the names that a config's `options` have for them. */
  readonly options: Readonly<Record<string, unknown>>;
}

const SHORT_FLAGS = {
  ...{ c: "config", v: "validate", T: "output-type", f: "output-to", I: "include-only", x: "exclude" },
  ...{ X: "do-not-follow", d: "max-depth", M: "module-systems", P: "prefix", F: "focus", R: "reaches" },
  ...{ H: "highlight", S: "collapse", A: "affected", p: "progress", C: "cache" },
};
const LONG_FLAGS = ["ts-config", "webpack-config", "babel-config", "ignore-known", "cache-strategy", "focus-depth"];
/** The flags of dependency-cruiser that take a value, which is then no path to start from. */
const CRUISER_FLAGS: ParseArgsConfig["options"] = Object.fromEntries([
  ...Object.entries(SHORT_FLAGS).map(([short, name]) => [name, { type: "string", short }] as const),
  ...LONG_FLAGS.map((name) => [name, { type: "string" }] as const),
]);
/** The flags that do not change which imports are refused. */
const NO_OPTION = /^(?:config|validate|output-.*|no-.*|progress|cache.*|ignore-known)$/;
/** The output types that only draw or measure, and check nothing. */
const DRAWS = /dot|archi|flat|mermaid|d2|metrics|baseline|^html/;

/** The words that follow a command, in each script that has it. */
function argumentsFor(command: RegExp, manifest: Manifest | undefined): string[][] {
  return strings(Object.values(objectIn(manifest?.json.scripts))).flatMap((script) => {
    const words = script.match(/(?:"[^"]*"|'[^']*'|[^\s"'|&;>])+|[|&;>]+/g) ?? [];
    return words.flatMap((word, index) => {
      const end = words.findIndex((each, at) => at > index && /^[|&;>]/.test(each));
      const own = words.slice(index + 1, end < 0 ? undefined : end).map((each) => each.replace(/["']/g, ""));
      return command.test(word) && words[index - 1] !== "run" ? [own] : [];
    });
  });
}

/** The runs of dependency-cruiser that check the code. */
export function cruiserRunsIn(manifest: Manifest | undefined): CruiserRun[] {
  return argumentsFor(/(?:^|\/)(?:depcruise|dependency-cruiser?)$/, manifest).flatMap((words) => {
    // Several flags may come with or without a value. `parseArgs` cannot do that, so they get an empty one.
    const args = words.flatMap((word, index) =>
      isFlagWithoutValue(word, words[index + 1]) ? (word.startsWith("--") ? `${word}=` : [word, ""]) : word,
    );
    const { values, positionals } = parseArgs({ args, options: CRUISER_FLAGS, strict: false });
    if (positionals.length === 0 || DRAWS.test(String(values["output-type"]))) return [];
    const options = Object.entries(values)
      .filter(([flag]) => !NO_OPTION.test(flag))
      .map(([flag, value]) => [flag.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase()), value] as const);
    const config = strings([values.config, values.validate]).find(Boolean);
    return { config, paths: positionals, options: Object.fromEntries(options) };
  });
}

function isFlagWithoutValue(word: string, next: string | undefined): boolean {
  const mayLack = /^(?:-[cvpC]|--(?:config|validate|progress|cache|ignore-known|\w+-config))$/.test(word);
  return mayLack && !/^[^-].*\.\w+$|^(?:cli-feedback|performance-log|ndjson|none)$/.test(next ?? "");
}

/** The configs that scripts give to ESLint by name. */
export function eslintConfigsIn(manifest: Manifest | undefined): string[] {
  return argumentsFor(/(?:^|\/)eslint$/, manifest).flatMap((args) =>
    strings(parseArgs({ args, options: { config: { type: "string", short: "c" } }, strict: false }).values.config),
  );
}
