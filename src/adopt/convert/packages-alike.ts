// Several packages of a repository may set a rule up in the same way. If they are few, each gets its own rule set. If
// they are many, they share one.
import { objectIn, strings } from "../../base/json-values.js";
import { mapNonEmpty, type NonEmpty } from "../../base/lists.js";
import { groupBy } from "../../base/maps.js";
import { childOf, parentOf, relativePath, resolvePath } from "../../base/paths.js";
import type { Tree } from "../tree.js";
import { elementsIn } from "./boundaries/elements.js";
import { zonesIn } from "./restricted-paths.js";
import { fileSet, intersectLists, subtract, type FileSet } from "./sets/file-set.js";
import { allBelow, type Glob } from "./sets/globs.js";
import { plainStartOf } from "./sets/read-glob.js";
import type { PlacedUsage, Usage } from "./usages.js";

const MAX_WITH_OWN_RULE_SET = 4;

/** The usages that are translated together: those with the same options, and all those of a `no-restricted-imports`. */
export function groupUsages(tree: Tree, usages: readonly Usage[]): NonEmpty<PlacedUsage>[] {
  // A nested config may only pass on the rules of one above it, which is then the one to name.
  const placed = usages
    .map((usage): PlacedUsage => ({ ...usage, root: tree.root, base: baseOf(tree, usage) }))
    .sort((a, b) => a.origin.split("/").length - b.origin.split("/").length);
  const keyOf = ({ tool, use, uses, settings, base }: PlacedUsage): string =>
    JSON.stringify(tool === "restricted imports" ? use.id : [uses, settings, base]);
  return [...groupBy(placed, keyOf).values()].flatMap((alike) => {
    const byPackage = groupBy(alike, ({ cwd }) => cwd);
    if (byPackage.has(tree.root)) return [alike];
    if (byPackage.size > MAX_WITH_OWN_RULE_SET)
      return [mapNonEmpty(alike, (usage) => widened(tree, usage, [...byPackage.keys()]))];
    if (alike[0].tool === "nx" || alike[0].tool === "restricted imports") return [alike];
    return [...byPackage.values()].map((own) => withOwnRoot(tree, own));
  });
}

/**
 * Keeps the part of a set that lies in `folder`, and writes `start` in that folder's place. Undefined if a glob does
 * not start with the folder, as a `regex:` does not.
 */
function moved(files: FileSet, folder: string, start: string): FileSet | undefined {
  const parts = files.map(({ any, except }) => [any, except].map((globs) => intersectLists(globs, [allBelow(folder)])));
  if (!parts.flat(2).every((glob) => glob.replace(/^glob:/, "").startsWith(`${folder}/`))) return undefined;
  const move = (glob: Glob): Glob => glob.replace(`${folder}/`, start);
  return parts.flatMap(([any = [], except = []]) => fileSet(any.map(move), except.map(move)));
}

function withOwnRoot({ root }: Tree, usages: NonEmpty<PlacedUsage>): NonEmpty<PlacedUsage> {
  const inPackage = ({ files, cwd }: Usage): FileSet | undefined => moved(files, relativePath(root, cwd), "");
  return usages.every(inPackage)
    ? mapNonEmpty(usages, (usage) => ({ ...usage, root: usage.cwd, files: inPackage(usage) ?? [] }))
    : usages;
}

/** Widens a usage from "packages/a" to "packages/*", except for the folders there that are not in `alike`. */
function widened({ root, project: { disk } }: Tree, usage: PlacedUsage, alike: readonly string[]): PlacedUsage {
  const parent = parentOf(usage.cwd);
  const siblings = [...disk.list(parent).children.keys()]
    .map((name) => childOf(parent, name))
    .filter((path) => disk.isFolder(path));
  const others = siblings.filter((folder) => !alike.includes(folder));
  const files = moved(usage.files, relativePath(root, usage.cwd), relativePath(root, childOf(parent, "*/")));
  if (!files || others.length >= siblings.length - others.length) return usage;
  return {
    ...usage,
    files: subtract(files, fileSet(others.map((folder) => allBelow(relativePath(root, folder))))),
    isWidened: true,
  };
}

/**
 * The folder that an old rule's paths start from, which is where ESLint runs. That is taken to be the package, unless
 * the paths exist only from the root.
 */
function baseOf({ root, project: { disk } }: Tree, { tool, cwd, use, settings }: Usage): string {
  const options = objectIn(use.options[0]);
  const [typed = "."] = strings(tool === "boundaries" ? settings["boundaries/root-path"] : options.basePath);
  const paths = [
    ...elementsIn(settings).map(({ glob }) => glob),
    ...zonesIn(options).flatMap(({ target }) => strings(target)),
  ];
  if (paths.length === 0) return root;
  const starts = paths.map(plainStartOf).filter((start) => !/^\.?\/?$/.test(start));
  const [inPackage, inRoot] = [resolvePath(cwd, typed), resolvePath(root, typed)];
  const exists = (path: string): boolean => disk.isFolder(path) || disk.isFile(path);
  const fits = (base: string): boolean => starts.some((start) => exists(resolvePath(base, start)));
  return disk.realFolder(!fits(inPackage) && fits(inRoot) ? inRoot : inPackage);
}
