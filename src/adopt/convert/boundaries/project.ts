import { objectIn, strings, type Json } from "../../../base/json-values.js";
import { relativePath } from "../../../base/paths.js";
import type { Tree } from "../../tree.js";
import { EVERY_FILE, fileSet, intersect, subtract, unite, type FileSet } from "../sets/file-set.js";
import { readGlob } from "../sets/read-glob.js";
import type { PlacedUsage } from "../usages.js";
import { descriptorsIn, Element, elementsIn, rowsOf, type Row } from "./elements.js";
import type { Table } from "./selectors.js";

/** What the settings make of a project's files. */
export interface Project extends Table {
  readonly rows: readonly Row[];
  /** The rows, and one for each category, with its files that are in no element. */
  readonly known: readonly Row[];
  /** The same, without a category whose files are not judged. */
  readonly importers: readonly Row[];
  /** By `include` and `ignore`. */
  readonly seen: FileSet;
  readonly unknown: Row;
  /** The names that count as packages, though they are the workspace's own. */
  readonly external: readonly string[];
}

/** `settings` has its keys without "boundaries/". */
export function projectOf({ project: { disk } }: Tree, usage: PlacedUsage, settings: Json): Project {
  const base = relativePath(usage.root, usage.base);
  const folders = [...disk.list(usage.base).children.keys()];
  const rows = rowsOf(elementsIn(usage.settings).map((each) => new Element(each, base, folders)));
  const categories = descriptorsIn(settings.files).map(
    (each) => new Element({ ...each, mode: "full", isAnchored: true }, base, folders),
  );
  const inElements = unite(...rows.map(({ files }) => files));
  const outside = (elements: readonly Element[], files: FileSet): Row => ({
    name: undefined,
    elements,
    files: subtract(files, inElements),
    nested: [],
  });
  const filesOf = (elements: readonly Element[]): FileSet => fileSet(elements.flatMap((each) => each.files()));
  const inCategories = categories.map((each) => outside([each], filesOf([each])));
  const known = [...rows, ...inCategories.filter(({ files }) => files.length > 0)];
  const unknown = outside([], subtract(EVERY_FILE, filesOf(categories)));
  const filesIn = (globs: unknown): FileSet => fileSet(strings(globs).flatMap((glob) => readGlob(glob, base)));
  const seen = subtract(
    settings.include === undefined ? EVERY_FILE : filesIn(settings.include),
    filesIn(settings.ignore),
  );
  const importers = known.filter(
    (row) => row.name !== undefined || intersect(row.files, intersect(seen, usage.files)).length > 0,
  );
  const external = strings(objectIn(settings["flag-as-external"]).customSourcePatterns).map((glob) =>
    glob.replace(/\*+/g, "*"),
  );
  return { base, categories, rows, known, importers, unknown, seen, external };
}
