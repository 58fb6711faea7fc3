// Tells the user what `init` found, which layers it chose, and why.
import { byFrequency } from "../base/maps.js";
import { childOf, parentOf } from "../base/paths.js";
import { count, quoteAll } from "../base/text.js";
import { listOf } from "../config/policy.js";
import { describeUnknownAutoImports } from "../rules/valid-config/auto-import-lists.js";
import type { BundlerAliases } from "./bundler-aliases.js";
import type { Count } from "./count.js";
import { firstNameOf, isNegated } from "./pattern-text.js";
import type { RuleSet } from "./plan.js";
import { isSideFolder } from "./recognise/app.js";
import type { SurveyedFile } from "./survey.js";
import type { Tree } from "./tree.js";

const MAX_PATTERNS_WIDTH = 50;
const MIN_UNRESOLVED = 3;
const MIN_UNRESOLVED_SHARE = 0.05;

/** The aliases that were found, and the dependencies that could not be seen. */
export function describeResolution(
  tree: Tree,
  files: readonly SurveyedFile[],
  found: readonly BundlerAliases[],
): string[] {
  const { root, project } = tree;
  const paragraphs = [];
  const prefixes = [...new Set(found.flatMap(({ aliases }) => Object.keys(aliases)))];
  if (prefixes.length > 0)
    paragraphs.push(
      `Only the bundler resolves imports that start with ${quoteAll(prefixes, "or")}, so the new config needs \`aliases\`.`,
    );

  const unknown = files.flatMap(({ path }) => project.resolver.autoImports.unknownIn(parentOf(childOf(root, path))));
  paragraphs.push(...new Set(unknown.map((each) => describeUnknownAutoImports(root, each))));

  const unresolved = files.flatMap((file) => file.unresolved);
  const all = unresolved.length + files.flatMap(({ imports }) => imports).length;
  if (unresolved.length >= Math.max(MIN_UNRESOLVED, all * MIN_UNRESOLVED_SHARE)) {
    const starts = byFrequency(unresolved.map(firstNameOf)).slice(0, 3);
    paragraphs.push(
      `${unresolved.length} imports are unresolved, most of them starting with ${quoteAll(starts, "or")}, so init could not take them into account. Add each alias to "paths" in a tsconfig.json or jsconfig.json, or install the missing packages. Then delete the new file, and run init again.`,
    );
  }
  return paragraphs;
}

export function describeRuleSet(tree: Tree, { config, why, notes }: RuleSet, sources: readonly string[]): string[] {
  const [top] = config.layers;
  if (!top) return [];
  const architecture = tree.architectureOf(config);
  const places = sources.map((path) => architecture.file(path).place?.layer.name);
  const rows = config.layers.map(({ name, files }) => {
    const included = listOf(files).filter((pattern) => !isNegated(pattern));
    const all = included.join(", ");
    const patterns =
      all.length <= MAX_PATTERNS_WIDTH || included.length === 1
        ? all
        : `${included[0]} and ${included.length - 1} more`;
    const size = count(places.filter((place) => place === name).length, "file");
    return { name, patterns, size };
  });
  const padded = (row: (typeof rows)[number], column: keyof typeof row): string =>
    row[column].padEnd(Math.max(...rows.map((each) => each[column].length)));
  const table = rows.map((row) => {
    const note = notes?.get(row.name)?.join("; ") ?? "";
    return `  ${padded(row, "name")}  ${padded(row, "patterns")}  ${padded(row, "size")}  ${note}`.trimEnd();
  });
  const ordersNothing = notes !== undefined && rows.length === 1 && !top.isolated && !top.acyclic;
  return [
    `${why} The layers are, from the top down:`,
    table.join("\n"),
    ...(ordersNothing
      ? [
          "With only one layer, there is no order to check. Move the code into folders and make each a layer, or make layers of single files.",
        ]
      : []),
  ];
}

/** Names the code that proposed layers leave out, since nothing else would tell that its imports go unchecked. */
export function describeLeftOut(
  tree: Tree,
  ruleSets: readonly RuleSet[],
  files: readonly SurveyedFile[],
): string | undefined {
  const architectures = ruleSets.map(({ config }) => tree.architectureOf(config));
  const foldersAbove = ({ path }: SurveyedFile): string[] =>
    [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
  const placed = files.filter(({ path }) => architectures.some(({ file }) => file(childOf(tree.root, path)).place));
  const withLayers = new Set(placed.flatMap(foldersAbove));
  const folders = [
    ...new Set(files.flatMap((file) => foldersAbove(file).find((folder) => !withLayers.has(folder)) ?? [])),
  ].filter((folder) => !isSideFolder(folder));
  return folders.length > 0 ? `No layer covers the code in ${quoteAll(folders, "or")}.` : undefined;
}

export function describeCount({ reports, unparsed }: Count): string {
  const total = [...reports.values()].reduce((sum, amount) => sum + amount, 0);
  const detail = total > 0 ? `: ${[...reports].map(([rule, amount]) => `${amount} ${rule}`).join(", ")}` : "";
  const broken = unparsed > 0 ? ` That leaves out ${count(unparsed, "file")} that cannot be parsed.` : "";
  return `${count(total, "breach remains", "breaches remain")}${detail}.${broken}`;
}
