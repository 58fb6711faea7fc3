// Works out who may not import the files that a restriction leads to. Imports within a folder are usually relative, so
// a pattern such as "@/ui/*" never matched them, and they must stay allowed.
import { nameOf, parentOf } from "../../../base/paths.js";
import { placeholderFor } from "../../pattern-text.js";
import type { Alias } from "../aliases.js";
import { fileSet, intersect, subtract, type FileSet } from "../sets/file-set.js";
import { ALL, allBelow, BELOW, contains, isExpression, type Glob } from "../sets/globs.js";
import type { Refusal } from "../refusal.js";
import type { PatternTarget } from "./targets.js";
import type { Restriction } from "./restrictions.js";

/** As "src/**". */
const AT_ANY_DEPTH = /^(?:[^/]+\/)?\*\*/;
/** As "src/features/*". */
const EACH_FOLDER = /^[^*]+\/\*$/;

interface Refusals {
  readonly refusals: Refusal<FileSet>[];
  /** Set if the restriction also applies inside the folder that it names, where only the spelling differs. */
  readonly holdsInside?: boolean;
  /** Words for the files that may now be imported in any spelling, where the old rule allowed only some. */
  readonly opened?: string;
}

/** `later` has the files that a later pattern takes out again. */
export function refusalsOf(
  glob: Glob,
  { isInsideOnly, index }: PatternTarget,
  later: readonly Glob[],
  from: FileSet,
): Refusals {
  const folder = glob.endsWith(BELOW) && !isExpression(glob) ? glob.slice(0, -BELOW.length) : "";
  const holdsInside = folder.startsWith("*")
    ? !nameOf(folder).includes("*") && from.some(({ any }) => any.some((each) => AT_ANY_DEPTH.test(each)))
    : folder !== "" && intersect(from, fileSet([glob])).length > 0;
  const hasModules = EACH_FOLDER.test(folder);
  if (!holdsInside && !hasModules)
    return {
      refusals: [{ from, to: fileSet([glob], [...later, ...index]) }],
      opened: index.length > 0 ? "the folder's index" : undefined,
    };

  // A folder with "@/*" and "!@/shared" may import only itself and what is taken out.
  const homes = from.flatMap(({ any }) => any.map((each) => allBelow(parentOf(each.replace(/[*<].*/s, "x")))));
  if (!hasModules && later.length > 0 && homes.every((home) => home !== glob && contains(glob, home)))
    return {
      refusals: [{ from, to: fileSet([glob], [...later, ...homes]) }],
      opened: "files in the importer's own folder",
    };

  // Otherwise the pattern keeps outsiders out of a module, except for its index.
  const to = fileSet([glob], [...later, ...(isInsideOnly ? [`${folder}/index.*`] : [])]);
  const refusals = [{ from: subtract(from, fileSet([glob])), to }];
  if (!hasModules) return { refusals: refusals.filter((each) => each.from.length > 0), holdsInside };
  const own = fileSet([allBelow(`${parentOf(folder)}/<${placeholderFor(nameOf(parentOf(folder)))}>`)]);
  refusals.push({ from: intersect(own, from), to: subtract(to, own) });
  return {
    refusals: refusals.filter((each) => each.from.length > 0),
    opened: "a module's own files and the index of any module",
  };
}

/** Whether a restriction only asks for another way to spell the same files: a relative path, or another alias. */
export function hasOtherSpelling(glob: Glob, { matches }: Restriction, aliases: readonly Alias[]): boolean {
  const folder = glob.slice(0, -BELOW.length);
  const isFree = (key: string, start: string): boolean => {
    const rest = contains(glob, start + ALL) ? "x" : folder.startsWith(start) && `${folder.slice(start.length)}/x`;
    return rest !== false && !matches(key.replace("*", rest));
  };
  const others = aliases.filter(({ key, isByBaseUrl }) => key.endsWith("*") && !isByBaseUrl);
  return (
    !folder.includes("/") || others.some(({ key, to }) => to.some((path) => isFree(key, path.replace(/\*.*/s, ""))))
  );
}
