// The files that `init` writes. Every name in them goes through JSON, so it stays text.
import { COMPONENT_EXTENSIONS, isTypeScript } from "../../base/file-kinds.js";
import { PACKAGE_NAME } from "../../config/settings.js";
import type { LayersConfig } from "../../config/types.js";

const IMPORT = `import { defineLayers } from "${PACKAGE_NAME}";`;

function literal(value: unknown): string {
  return Array.isArray(value) ? `[${value.map(literal).join(", ")}]` : JSON.stringify(value);
}

/** With `fixesRoot`, the patterns start at the file's own folder, from wherever it is used. */
function callText({ layers }: LayersConfig, indent: string, { fixesRoot }: { fixesRoot: boolean }): string {
  const fieldsOf = (layer: object): string[] =>
    Object.entries(layer).map(([key, value]) => `${key}: ${literal(value)}`);
  const rows = layers.map((layer) => `    { ${fieldsOf(layer).join(", ")} },`);
  return [
    "defineLayers({",
    ...(fixesRoot ? ["  root: import.meta.dirname,"] : []),
    "  // Top first. A layer may import itself and the layers below it.",
    "  layers: [",
    ...rows,
    "  ],",
    "})",
  ].join(`\n${indent}`);
}

export function layersFileText(config: LayersConfig): string {
  return `${IMPORT}\n\nexport default ${callText(config, "", { fixesRoot: true })};\n`;
}

export interface EslintConfigText {
  readonly text: string;
  /** The packages that it needs and that are not installed. */
  readonly missing: readonly string[];
}

interface Surroundings {
  readonly sources: readonly string[];
  /** The folders that ESLint is to ignore. */
  readonly generated: readonly string[];
  readonly isInstalled: (name: string) => boolean;
  readonly fixesRoot: boolean;
}

export function eslintConfigText(
  config: LayersConfig,
  { sources, generated, isInstalled, fixesRoot }: Surroundings,
): EslintConfigText {
  const imports = [IMPORT];
  const blocks =
    generated.length > 0
      ? [`{ ignores: ${literal(generated.map((folder) => `${folder.replace(/[\\*?{}[\]()!#]/g, "\\$&")}/`))} }`]
      : [];
  const needs: string[] = [];
  blocks.push('{ files: ["**/*.{js,jsx}"], languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } } }');

  const hasTypeScript = sources.some(isTypeScript);
  if (hasTypeScript) {
    const isBare = !isInstalled("typescript-eslint") && isInstalled("@typescript-eslint/parser");
    needs.push(isBare ? "@typescript-eslint/parser" : "typescript-eslint", "typescript");
    imports.push(
      isBare
        ? 'import tsParser from "@typescript-eslint/parser";'
        : 'import { parser as tsParser } from "typescript-eslint";',
    );
    blocks.push('{ files: ["**/*.{ts,tsx,mts,cts}"], languageOptions: { parser: tsParser } }');
  }
  for (const kind of COMPONENT_EXTENSIONS.filter((extension) =>
    sources.some((path) => path.endsWith(`.${extension}`)),
  )) {
    needs.push(`${kind}-eslint-parser`);
    imports.push(`import * as ${kind}Parser from "${kind}-eslint-parser";`);
    const options = hasTypeScript ? ", parserOptions: { parser: tsParser }" : "";
    blocks.push(`{ files: ["**/*.${kind}"], languageOptions: { parser: ${kind}Parser${options} } }`);
  }
  const body = [...blocks, callText(config, "  ", { fixesRoot })].map((block) => `  ${block},\n`).join("");
  return {
    text: `${imports.join("\n")}\n\nexport default [\n${body}];\n`,
    missing: needs.filter((name) => !isInstalled(name)),
  };
}
