// The files that `init` writes. All of a user's text goes through JSON and none into a comment, so it stays text.
import { COMPONENT_EXTENSIONS, isTypeScript, LAYERS_FILE, SCRIPT_EXTENSIONS } from "../base/file-kinds.js";
import { isObject } from "../base/json-values.js";
import { NAMESPACE, PACKAGE_NAME } from "../config/settings.js";
import type { LayersConfig } from "../config/types.js";
import type { Plan } from "./plan.js";

const WIDTH = 120;

/** Code, as opposed to a value. */
class Code {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

interface Module {
  readonly imports: readonly string[];
  readonly comments: readonly string[];
  readonly items: readonly string[];
}

function fieldsOf(value: object): string[] {
  return Object.entries(value).flatMap(([key, each]) =>
    each === undefined ? [] : `${/^\w+$/.test(key) ? key : JSON.stringify(key)}: ${literal(each)}`,
  );
}

function literal(value: unknown): string {
  if (value instanceof Code) return value.text;
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  return isObject(value) ? `{ ${fieldsOf(value).join(", ")} }` : JSON.stringify(value);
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

function listLines(key: string, items: readonly object[]): string[] {
  if (items.length === 0) return [];
  const rows = items.flatMap((item) => {
    const lines = fill(fieldsOf(item), WIDTH - "      {  },".length);
    return lines.map(
      (line, index) =>
        (index === 0 ? "  { " : "    ") + (index === lines.length - 1 ? `${line.slice(0, -1)} },` : line),
    );
  });
  return rows.length === 1 && rows[0]!.length < WIDTH - 16
    ? [`${key}: [${literal(items[0])}],`]
    : [`${key}: [`, ...rows, "],"];
}

/** With `fixesRoot`, the patterns start at the file's own folder, from wherever it is used. */
function callText({ name, root, layers, forbid = [], ...settings }: LayersConfig, fixesRoot: boolean): string {
  const own = root === undefined ? "import.meta.dirname" : `join(import.meta.dirname, ${JSON.stringify(root)})`;
  const head = fieldsOf({ name, root: fixesRoot || root !== undefined ? new Code(own) : undefined, ...settings });
  const lines = [...fill(head, WIDTH - 4), ...listLines("layers", layers), ...listLines("forbid", forbid)];
  return ["defineLayers({", ...lines.map((line) => `  ${line}`), "})"].join("\n");
}

function layersModule({ calls, rules }: Plan, sources: readonly string[], fixesRoot: boolean): Module {
  const configs = calls.map(({ config }) => config);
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
        "Layers are listed top first. Each may import itself and those below it.",
      configs.some(({ checkIndirect }) => checkIndirect === false) &&
        "The old rules did not see through barrels. Delete `checkIndirect: false` to judge what those pass on.",
    ].filter((comment) => comment !== false),
    items: [
      ...configs.map((config) => callText(config, fixesRoot)),
      ...(ownRules.length > 0
        ? [literal({ files: [`**/*.{${extensions.join(",")}}`], rules: Object.fromEntries(ownRules) as object })]
        : []),
    ],
  };
}

function componentKindsIn(sources: readonly string[]): string[] {
  return COMPONENT_EXTENSIONS.filter((extension) => sources.some((path) => path.endsWith(`.${extension}`)));
}

function moduleText({ imports, comments, items }: Module, { isList }: { isList: boolean }): string {
  const list = `[\n${items.map((item) => `  ${item.replaceAll("\n", "\n  ")},\n`).join("")}]`;
  return [
    ...imports,
    "",
    ...comments.map((comment) => `// ${comment}`),
    `export default ${isList ? list : items[0]};`,
    "",
  ].join("\n");
}

/** Whether the layers file exports a list, which has to be spread into a config. */
export function isList({ calls, rules }: Plan): boolean {
  return calls.length > 1 || Object.keys(rules).length > 0;
}

export function layersFileText(plan: Plan, sources: readonly string[]): string {
  return moduleText(layersModule(plan, sources, true), { isList: isList(plan) });
}

interface Surroundings {
  readonly sources: readonly string[];
  /** The folders that ESLint is to ignore. */
  readonly generated: readonly string[];
  readonly isInstalled: (name: string) => boolean;
  /** Where the calls stand: here with a root of their own, here without, or in the layers file. */
  readonly calls: "with root" | "inline" | "imported";
}

/** A whole ESLint config, and the packages that its parsers need. */
export function eslintConfigText(
  plan: Plan,
  { sources, generated, isInstalled, calls }: Surroundings,
): { text: string; needs: string[] } {
  const own: Module =
    calls === "imported"
      ? {
          imports: [`import layers from "./${LAYERS_FILE}";`],
          comments: [],
          items: [isList(plan) ? "...layers" : "layers"],
        }
      : layersModule(plan, sources, calls === "with root");
  const imports = [...own.imports];
  const ignores = generated.map((folder) => `${folder.replace(/[\\*?{}[\]()!#]/g, "\\$&")}/`);
  const blocks: object[] = ignores.length > 0 ? [{ ignores }] : [];
  const needs: string[] = [];
  blocks.push({ files: ["**/*.{js,jsx}"], languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } } });

  const tsParser = sources.some(isTypeScript) ? { parser: new Code("tsParser") } : undefined;
  if (tsParser) {
    const isBare = !isInstalled("typescript-eslint") && isInstalled("@typescript-eslint/parser");
    needs.push(isBare ? "@typescript-eslint/parser" : "typescript-eslint", "typescript");
    imports.push(
      isBare
        ? 'import tsParser from "@typescript-eslint/parser";'
        : 'import { parser as tsParser } from "typescript-eslint";',
    );
    blocks.push({ files: ["**/*.{ts,tsx,mts,cts}"], languageOptions: tsParser });
  }
  for (const kind of componentKindsIn(sources)) {
    needs.push(`${kind}-eslint-parser`);
    imports.push(`import * as ${kind}Parser from "${kind}-eslint-parser";`);
    blocks.push({
      files: [`**/*.${kind}`],
      languageOptions: { parser: new Code(`${kind}Parser`), parserOptions: tsParser },
    });
  }
  return {
    text: moduleText({ ...own, imports, items: [...blocks.map(literal), ...own.items] }, { isList: true }),
    needs,
  };
}
