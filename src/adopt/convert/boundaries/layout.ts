import { objectIn, strings, type Json } from "../../../base/json-values.js";
import { childOf, relativePath } from "../../../base/paths.js";
import { firstNameOf } from "../../pattern-text.js";
import type { Tree } from "../../tree.js";
import { EVERY_FILE, fileSet, intersect, subtract, unite, type FileSet } from "../sets/file-set.js";
import { plainStartOf, readGlob } from "../sets/read-glob.js";
import type { PlacedUsage } from "../usages.js";
import { descriptorsIn, Element, elementsIn, rowsOf, type Descriptor, type Row } from "./elements.js";
import type { FileSettings } from "./selectors.js";

const TOP_FOLDERS = ["src", "packages", "apps", "libs"];

/** What the settings make of a project's files. */
export interface Layout extends FileSettings {
  readonly rows: readonly Row[];
  /** The rows, and one more for each category of file, with those of its files that are in no element. */
  readonly known: readonly Row[];
  /** `known`, without the categories whose files are not checked. */
  readonly importers: readonly Row[];
  /** Set if a pattern that matched at any depth now starts at the base. */
  readonly anchorsPatterns: boolean;
  /** The files that `boundaries/include` and `boundaries/ignore` leave to the old plugin. */
  readonly seen: FileSet;
  readonly unknown: Row;
  /** The names that count as packages, though they are the workspace's own. */
  readonly external: readonly string[];
}

/** `settings` has its keys without "boundaries/". */
export function layoutOf(tree: Tree, usage: PlacedUsage, settings: Json): Layout {
  const base = relativePath(usage.root, usage.base);
  const descriptors = elementsIn(usage.settings);
  const tops = anchoredFolders(tree, usage.base, descriptors);
  const startsAtTop = ({ glob }: Descriptor): boolean => tops.includes(firstNameOf(glob));
  const rows = rowsOf(
    descriptors.map((each) => new Element({ ...each, isAnchored: each.isAnchored || startsAtTop(each) }, base)),
  );
  const categories = descriptorsIn(settings.files).map(
    (each) => new Element({ ...each, mode: "full", isAnchored: true }, base),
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
  const anchorsPatterns = descriptors.some((each) => startsAtTop(each) && !each.isAnchored);
  return { base, anchorsPatterns, categories, rows, known, importers, unknown, seen, external };
}

/**
 * The top-level folders, such as `src`, whose patterns can start at the root. The old plugin matches a pattern at any
 * depth, but teams seldom mean that, unless one matches deeper today.
 */
function anchoredFolders(tree: Tree, base: string, all: readonly Descriptor[]): string[] {
  const paths = tree.paths.map((path) => relativePath(base, path)).filter((path) => !path.startsWith("../"));
  const matchesDeeper = ({ glob }: Descriptor): boolean => {
    const start = `/${plainStartOf(`${glob}/`)}`;
    return paths.some((path) => path.includes(start));
  };
  return TOP_FOLDERS.filter(
    (name) =>
      tree.project.disk.isFolder(childOf(base, name)) &&
      !all.some((each) => !each.isAnchored && firstNameOf(each.glob) === name && matchesDeeper(each)),
  );
}
