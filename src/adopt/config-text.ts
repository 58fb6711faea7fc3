// The files that `init` writes. None of a user's text goes into a comment.
import { LAYERS_FILE, SCRIPT_EXTENSIONS } from "../base/file-kinds.js";
import { NAMESPACE, PACKAGE_NAME } from "../config/settings.js";
import type { LayersConfig } from "../config/types.js";
import { Expression, fieldsOf, literal } from "./code-text.js";
import { componentKindsIn, importLineOf, type Parser } from "./parsers.js";
import type { ConfigPlan } from "./plan.js";

const WIDTH = 120;

interface ConfigFile {
  readonly imports: readonly string[];
  readonly comments: readonly string[];
  readonly blocks: readonly string[];
}

/** As many fields on each line as fit. */
function fill(fields: readonly string[], width: number): string[] {
  const lines: string[] = [];
  for (const field of fields) {
    if (lines.length > 0 && `${lines.at(-1)} ${field},`.length <= width) lines.push(`${lines.pop()} ${field},`);
    else lines.push(`${field},`);
  }
  return lines;
}

function listLines(key: string, objects: readonly object[]): string[] {
  if (objects.length === 0) return [];
  const rows = objects.flatMap((object) => {
    const lines = fill(fieldsOf(object), WIDTH - "      {  },".length);
    return lines.map(
      (line, index) =>
        (index === 0 ? "  { " : "    ") + (index === lines.length - 1 ? `${line.slice(0, -1)} },` : line),
    );
  });
  return rows.length === 1 && rows.join("").length < WIDTH - 16
    ? [`${key}: [${literal(objects[0])}],`]
    : [`${key}: [`, ...rows, "],"];
}

/** With `fixesRoot`, it sets `root` to the file's own folder, so that a config in another folder can import it. */
function defineLayersText(
  { name, root, layers, forbid = [], exceptions = [], ...settings }: LayersConfig,
  fixesRoot: boolean,
): string {
  const own = root === undefined ? "import.meta.dirname" : `join(import.meta.dirname, ${JSON.stringify(root)})`;
  const head = fieldsOf({ name, root: fixesRoot || root !== undefined ? new Expression(own) : undefined, ...settings });
  const lines = [
    ...fill(head, WIDTH - 4),
    ...listLines("layers", layers),
    ...listLines("forbid", forbid),
    ...listLines("exceptions", exceptions),
  ];
  return ["defineLayers({", ...lines.map((line) => `  ${line}`), "})"].join("\n");
}

function layersFile(
  { ruleSets, rules, isProposal }: ConfigPlan,
  sources: readonly string[],
  fixesRoot: boolean,
): ConfigFile {
  const configs = ruleSets.map(({ config }) => config);
  const layers = configs.flatMap((config) => config.layers);
  const extensions = [...SCRIPT_EXTENSIONS, ...componentKindsIn(sources)];
  const ownRules = Object.entries(rules).map(([name, [severity, ...options]]) => [
    `${NAMESPACE}/${name}`,
    options.length > 0 ? [severity, ...options] : severity,
  ]);
  return {
    imports: [
      ...(configs.some(({ root }) => root !== undefined) ? ['import { join } from "node:path";'] : []),
      `import { defineLayers } from "${PACKAGE_NAME}";`,
    ],
    comments: [
      configs.some(({ layers }) => layers.length > 1) &&
        "Layers are listed from the top down. Each may import itself and the layers below it.",
      isProposal &&
        layers.some(({ mayImport }) => mayImport) &&
        "A layer with `mayImport` may instead import only itself and the layers listed there, even higher ones.",
      isProposal &&
        layers.some(({ optional }) => optional) &&
        "With `optional: true`, a pattern is not reported for matching no file yet.",
      isProposal &&
        configs.some(({ scope }) => scope?.length === 0) &&
        "With `scope: []`, a file may be in no layer. Imports are followed through such a file.",
      configs.some(({ checkIndirect }) => checkIndirect === false) &&
        "The old rules did not follow imports through barrels in no layer. To do so, delete `checkIndirect: false`.",
    ].filter((comment) => comment !== false),
    blocks: [
      ...configs.map((config) => defineLayersText(config, fixesRoot)),
      ...(ownRules.length > 0
        ? [literal({ files: [`**/*.{${extensions.join(",")}}`], rules: Object.fromEntries(ownRules) as object })]
        : []),
    ],
  };
}

function fileText({ imports, comments, blocks }: ConfigFile, { isList }: { isList: boolean }): string {
  const list = `[\n${blocks.map((block) => `  ${block.replaceAll("\n", "\n  ")},\n`).join("")}]`;
  return [
    ...imports,
    "",
    ...comments.map((comment) => `// ${comment}`),
    `export default ${isList ? list : blocks[0]};`,
    "",
  ].join("\n");
}

/** The parsers that a config sets up. One that may be missing is imported so that the config loads without it. */
interface Parsing {
  readonly parsers: readonly Parser[];
  readonly mayBeMissing: (name: string) => boolean;
}

function withParsers({ imports, comments, blocks }: ConfigFile, { parsers, mayBeMissing }: Parsing): ConfigFile {
  const lines = (isMissing: boolean): string[] =>
    parsers.flatMap((each) =>
      mayBeMissing(each.name) === isMissing ? importLineOf(each, { mayBeMissing: isMissing }) : [],
    );
  const note =
    "// Your editor and `eslint .` need a parser. `layer-boundaries check` reads JavaScript and TypeScript without one.";
  return {
    imports: [
      ...imports,
      ...lines(false),
      ...(lines(true).length > 0 ? ["", note, ...lines(true)] : []),
      ...parsers.flatMap(({ preamble }) => preamble ?? []),
    ],
    comments,
    blocks: [...parsers.flatMap(({ blocks }) => blocks.map(literal)), ...blocks],
  };
}

/** Whether the layers file exports a list, which has to be spread into a config. */
export function isList({ ruleSets, rules }: ConfigPlan, { parsers }: Parsing): boolean {
  return ruleSets.length > 1 || Object.keys(rules).length + parsers.length > 0;
}

export function layersFileText(plan: ConfigPlan, sources: readonly string[], parsing: Parsing): string {
  return fileText(withParsers(layersFile(plan, sources, true), parsing), { isList: isList(plan, parsing) });
}

interface Surroundings extends Parsing {
  readonly sources: readonly string[];
  /** The folders that ESLint is to ignore. */
  readonly generated: readonly string[];
  /** Where `defineLayers` goes: in this config with a `root`, in this config without one, or in the layers file. */
  readonly placement: "with root" | "inline" | "imported";
}

/** A whole ESLint config. */
export function eslintConfigText(plan: ConfigPlan, surroundings: Surroundings): string {
  const { sources, generated, placement } = surroundings;
  const imported = {
    imports: [`import layers from "./${LAYERS_FILE}";`],
    comments: [],
    blocks: [isList(plan, { ...surroundings, parsers: [] }) ? "...layers" : "layers"],
  };
  const own = withParsers(
    placement === "imported" ? imported : layersFile(plan, sources, placement === "with root"),
    surroundings,
  );
  const ignores = generated.map((folder) => `${folder.replace(/[\\*?{}[\]()!#]/g, "\\$&")}/`);
  const jsx = { files: ["**/*.{js,jsx}"], languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } } };
  const first = ignores.length > 0 ? [{ ignores }, jsx] : [jsx];
  return fileText({ ...own, blocks: [...first.map(literal), ...own.blocks] }, { isList: true });
}
