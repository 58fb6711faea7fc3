// Which files and packages a clause of eslint-plugin-boundaries selects.
import { isBuiltin } from "node:module";
import { minimatch } from "minimatch";
import { fileSet, intersect, subtract, unite, type FileSet } from "../sets/file-set.js";
import { allBelow, type Glob } from "../sets/globs.js";
import { readGlob } from "../sets/read-glob.js";
import { NotConvertible } from "../translation.js";
import { placeholderOf, type Element, type Row } from "./elements.js";
import { TEMPLATE, type Clause } from "./policies.js";

const NO_NAME = "\0";

/** What a selector of files needs to know of the plugin's settings. */
export interface FileSettings {
  /** The folder that paths start from. */
  readonly base: string;
  /** The categories of `boundaries/files`. */
  readonly categories: readonly Element[];
}

export function isMatch(text: string | undefined, globs: readonly string[] | undefined): boolean {
  return !globs || (text !== undefined && globs.some((glob) => minimatch(text, glob)));
}

/** The files of `row` that one side of a clause selects, for an import from a file of `importer`. */
export function filesSelected(
  { selector }: Clause,
  side: "from" | "to",
  row: Row,
  importer: Row,
  settings: FileSettings,
): FileSet {
  let files = row.files;
  for (const [key, typed] of Object.entries(selector)) {
    if (key === "dependency.source" && side === "to") return [];
    if (!key.startsWith(`${side}.`) || files.length === 0) continue;
    const globs = typed.map((glob) => glob.replace(TEMPLATE, (template) => valueOf(template, importer)));
    files = intersect(files, filesWith(key.slice(side.length + 1), globs, row, settings));
  }
  return files;
}

function filesWith(key: string, globs: readonly string[], row: Row, { base, categories }: FileSettings): FileSet {
  if (row.name === undefined && /^element\.(?!isUnknown)/.test(key)) return [];
  const allIf = (holds: boolean): FileSet => (holds ? row.files : []);
  const inCategories = (kept: readonly Element[]): FileSet => fileSet(kept.flatMap((each) => each.files()));
  const matching = (filesOf: (glob: string) => readonly Glob[]): FileSet =>
    unite(
      ...globs.map((glob) => {
        const [, group, rest] = /^!(?:\(([^()]*)\)|([^(].*))$/s.exec(glob) ?? [];
        const negated = group?.split("|") ?? (rest === undefined ? undefined : [rest]);
        return negated
          ? subtract(fileSet(filesOf("*").concat(filesOf("**"))), fileSet(negated.flatMap(filesOf)))
          : fileSet(filesOf(glob));
      }),
    );
  const capture = /^element\.captured\.(.*)/s.exec(key)?.[1];
  if (capture !== undefined) {
    const having = row.elements.filter(({ descriptor }) => descriptor.captures.includes(capture));
    return matching((glob) =>
      having.flatMap((each) => each.files((name) => (name === capture && !/^\*+$/.test(glob) ? glob : undefined))),
    );
  }
  switch (key) {
    case "element.type":
      return allIf(isMatch(row.name, globs));
    case "element.category":
      return fileSet(row.elements.flatMap((each) => (isMatch(each.descriptor.category, globs) ? each.files() : [])));
    case "element.isUnknown":
      return allIf(globs.includes(String(row.name === undefined)));
    case "element.fileInternalPath":
      return matching((glob) => row.elements.flatMap((each) => each.filesAt(glob)));
    case "element.path":
      return matching((glob) => readGlob(glob, base).flatMap((each) => [each, allBelow(each)]));
    case "file.path":
      return matching((glob) => readGlob(glob, base));
    case "file.categories":
      return inCategories(categories.filter(({ descriptor }) => isMatch(descriptor.type, globs)));
    case "file.isUnknown":
      return globs.includes("true") ? subtract(row.files, inCategories(categories)) : inCategories(categories);
    default:
      return allIf(key === "module.origin" && isMatch("local", globs));
  }
}

/**
 * Fills in a template, which asks for the importer's type or one of its captures. A capture that it lacks gives a text
 * that matches no file.
 */
function valueOf(template: string, importer: Row): string {
  const name = /\w+(?=(?:\.\[0\])?\s*\})/.exec(template)?.[0] ?? "";
  if (importer.elements.some(({ descriptor }) => descriptor.captures.includes(name))) return `<${placeholderOf(name)}>`;
  return (/^types?$/.test(name) && importer.name) || NO_NAME;
}

/** The packages and built-ins that a clause selects, as in the `packages` of an item. `all` is what "*" stands for. */
export function packagesSelected({ selector }: Clause, all: readonly string[]): string[] {
  if (Object.keys(selector).some((key) => /^to\.(?:element|file)\.(?!isUnknown)/.test(key))) return [];
  const [hasPackages, hasBuiltIns] = ["external", "core"].map((origin) =>
    isMatch(origin, selector["to.module.origin"]),
  );
  const paths = selector["to.module.internalPath"];
  const sources = selector["dependency.source"] ?? selector["to.module.source"] ?? ["**"];
  const globs = sources
    .flatMap((source) => paths?.map((path) => `${source}/${path}`) ?? source)
    .flatMap((glob) => readGlob(glob));
  const odd = globs.find((glob) => /^(?:!|glob:)/.test(glob));
  if (odd !== undefined)
    throw new NotConvertible(
      `no list of packages can express ${odd.replace(/^glob:/, "")}. Write a \`forbid\` item with \`packages\``,
    );
  return globs
    .map((glob) => glob.replace(/\*\*\/\*?/g, "*"))
    .flatMap((name) => (name === "*" ? all : isBuiltin(name) ? name.replace(/^(?:node:)?/, "node:") : name))
    .filter((name) => (name.startsWith("node:") ? hasBuiltIns : hasPackages));
}
