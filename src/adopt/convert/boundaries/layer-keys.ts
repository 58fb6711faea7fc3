// Finds the key of a layer, if there is one, that refuses the same imports as some policies.
import type { PackagesConfig } from "../../../config/types.js";
import { isNegated, oneOrMany } from "../../pattern-text.js";
import { fileSet, isSubset, subtract } from "../sets/file-set.js";
import { overlaps } from "../sets/globs.js";
import { EVERY_PACKAGE, joinNames } from "../sets/packages.js";
import { patternsOf } from "../sets/patterns.js";
import { NotConvertible } from "../translation.js";
import { placeholderOf, type Row } from "./elements.js";
import type { PolicyRefusal } from "./refusals.js";

const ONE_CAPTURED_FOLDER = /^[^*<,]*<(?!part\d)\w+>\/\*\*\/\*$/;

function hasFolders({ elements }: Row): boolean {
  return elements.every(({ descriptor }) => descriptor.mode === "folder");
}

export function hasOneModule({ elements }: Row): boolean {
  return /^[^*,]*$/.test(elements.flatMap((each) => each.modules()).join());
}

/**
 * The patterns for a row's layer. With `asFiles`, each file is a module. A file takes the placeholders of the modules
 * around it, so a row that may hold other rows gets no placeholder.
 */
export function layerFilesOf(row: Row, rows: readonly Row[], asFiles: boolean): string[] {
  const own = row.elements.flatMap((each) => each.ownFiles());
  const placeholder = /<\w+>/.exec(own.join())?.[0] ?? "";
  const others = rows.flatMap((other) => (other === row ? [] : other.elements.flatMap((each) => each.ownFiles())));
  const isNamed =
    ONE_CAPTURED_FOLDER.test(own.join()) &&
    !asFiles &&
    !others.some((glob) => own.some((mine) => overlaps(mine, glob)));
  // The same placeholder in two layers would make their modules siblings, so it gets the row's name as a prefix.
  const name = others.join().includes(placeholder)
    ? `<${placeholderOf(`${row.name}-${placeholder.slice(1, -1)}`)}>`
    : placeholder;
  const patterns = row.files
    .flatMap(({ any, except }) =>
      patternsOf({
        any: isNamed
          ? own.map((glob) => glob.replace(placeholder, name))
          : any.map((glob) => (asFiles ? glob.replace(/\*\*\/\*$/, "$&.*") : glob)),
        except,
      }),
    )
    .map((pattern) => pattern.replace(/^(!?)glob:([^\\(]*\/\*)$/, "$1$2.*"));
  if (patterns.length > 0 && !patterns.some((pattern) => /^!?(?:glob|regex):/.test(pattern))) return patterns;
  throw new NotConvertible(
    `the element ${row.name} cannot become a layer: no layer's pattern can express its files, or earlier elements take them all. Change its pattern`,
  );
}

/**
 * What `importer` may not import of `row` at all. For another row, that is the whole "row". For its own row, it is all
 * the other "folders" or "files".
 */
export function closesRow(
  importer: Row,
  row: Row,
  refusals: readonly PolicyRefusal[],
): "row" | "folders" | "files" | undefined {
  const refused = refusals.flatMap(({ from, to }) => (isSubset(importer.files, from) ? to.files : []));
  const isWhole = isSubset(row.files, refused);
  if (row !== importer) return isWhole ? "row" : undefined;
  const own = row.elements.flatMap((each) => each.ownFiles());
  const others = subtract(row.files, fileSet(own.length === 1 ? own : []));
  // Without a placeholder, a pattern cannot tell a file's own folder from the others.
  if (hasFolders(row)) return (others.length > 0 ? isSubset(others, refused) : isWhole) ? "folders" : undefined;
  // "src/a/**/*.ts" is one module, whatever is added to it.
  const canPartFiles =
    row.nested.length === 0 && !row.files.some(({ any }) => any.some((glob) => /\*\*\/\*\.\w+$/.test(glob)));
  if (isWhole)
    return canPartFiles && !row.elements.some(({ descriptor }) => descriptor.mode === "folder") ? "files" : undefined;
  return ONE_CAPTURED_FOLDER.test(own.join()) && isSubset(others, refused) && isSubset(refused, others)
    ? "folders"
    : undefined;
}

/** The `entry` for a row: the paths inside each of its modules that stay open, if all else is refused. */
export function entryOf(importer: Row, row: Row, [refusal, second]: readonly PolicyRefusal[]): string[] | undefined {
  const [part, other] = refusal?.to.files ?? [];
  if (!refusal || !part || second || other || !hasFolders(row)) return undefined;
  const modules = row.elements.flatMap((each) => each.modules());
  const open = part.except.filter((glob) => !row.files.some(({ except }) => except.includes(glob)));
  const paths = [
    ...new Set(
      open.flatMap((glob) =>
        modules.flatMap((module) => (glob.startsWith(`${module}/`) ? glob.slice(module.length + 1) : [])),
      ),
    ),
  ];
  const isSameInEach = paths.length > 0 && paths.length * modules.length === open.length;
  const refusesRest = isSubset(importer.files, refusal.from) && isSubset(row.files, fileSet(part.any));
  const patterns = patternsOf({ any: paths, except: [] }).map((each) => each.replace(/^glob:\*$/, "*.*"));
  return isSameInEach && refusesRest && !/<|glob:/.test(patterns.join()) ? patterns : undefined;
}

/** The `packages` for a row's layer, if the refusals apply to the whole row and name only packages. */
export function packagesOf(importer: Row, refusals: readonly PolicyRefusal[]): PackagesConfig | undefined {
  const isPlain = ({ from, to, names }: PolicyRefusal): boolean =>
    !names && to.files.length === 0 && isSubset(importer.files, from);
  if (refusals.length === 0 || !refusals.every(isPlain)) return undefined;
  const names = joinNames(refusals.map(({ to }) => to.packages));
  const allow = names.filter(isNegated).map((name) => name.slice(1));
  const deny = names.filter((name) => !isNegated(name) && name !== EVERY_PACKAGE);
  const listsAllowed = names.includes(EVERY_PACKAGE);
  if (allow.length > 0 && !listsAllowed) return undefined;
  return { allow: listsAllowed ? oneOrMany(allow) : undefined, deny: deny.length > 0 ? oneOrMany(deny) : undefined };
}
