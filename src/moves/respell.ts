// Gives each import of or in a moved file a specifier that leads where the old one did.
import { isAsset, isSource, SCRIPT_ENDING } from "../base/file-kinds.js";
import { getOrAdd, groupBy } from "../base/maps.js";
import { childOf, nameOf, parentOf, resolvePath } from "../base/paths.js";
import { quote } from "../base/text.js";
import { isUnreadable } from "../disk/disk.js";
import { keyOfTarget, type Import, type Target } from "../graph/target.js";
import type { Edit } from "../repair/source.js";
import { relativeModel, specifierFor, spellingsOf } from "../repair/specifiers.js";
import {
  cleanSpecifier,
  decodeEscapes,
  encodeEscapes,
  isRelative,
  relativeSpecifier,
  usesEscapes,
} from "../resolve/specifier.js";
import { keyOfReference, type Reference } from "../syntax/reference.js";
import { areInDifferentLayers, usualAliasOf } from "./alias-habit.js";
import type { Moving } from "./moving.js";
import { Refusal } from "./refusal.js";
import type { FileEdit, Stage } from "./stage.js";
import { replaceInString } from "./string-edit.js";

/** The imports of each file before the move, by its old path. */
export type OldImports = ReadonlyMap<string, readonly Import[]>;

/** The imports that may lead elsewhere after the renames, and all those of the moved files. Call it before they are made. */
export function importsAtRisk({ stage, renames }: Moving): OldImports {
  const stemOf = (path: string): string => path.replace(SCRIPT_ENDING, "").replace(/\/index$/, "");
  const arriving = [...renames.files.values()].map(stemOf);
  const names = [...new Set(arriving.map(nameOf))];
  // A moved file may take over the imports of another: a new "cart.ts" wins over "cart/index.ts". Under an alias with
  // several folders, the other file may lie anywhere.
  const mayBeCaptured = ({ specifier }: Reference, target: string): boolean => {
    if (!names.some((name) => target.includes(name))) return false;
    const ending = isRelative(specifier) ? stemOf(target) : `/${stemOf(specifier).replace(/^[^/]*\//, "")}`;
    return arriving.some((stem) => stem.endsWith(ending));
  };
  const steersResolution = [...renames.files.keys()].some((path) => /(?:package|config.*|deno)\.jsonc?$/.test(path));
  const isAtRisk = ({ reference, target }: Import): boolean =>
    renames.files.has(keyOfTarget(target)) ||
    reference.fileSet !== undefined ||
    mayBeCaptured(reference, keyOfTarget(target));
  const all = stage.sources.map((path) => [path, stage.architectureFor(path).graph.importsOf(path)] as const);
  return new Map(
    all.filter(([path, imports]) => steersResolution || renames.files.has(path) || imports.some(isAtRisk)),
  );
}

/** Call it after the files have been renamed on the stage. */
export function respell(moving: Moving, before: OldImports): FileEdit[] {
  const { stage, renames } = moving;
  return [...before].flatMap(([old, imports]) => {
    const path = renames.newPathOf(old);
    const { sources } = stage.host.project;
    const unreadable = path === old ? undefined : [sources.references(path)].find(isUnreadable);
    if (unreadable)
      throw new Refusal(`${moving.stage.show(old)} ${unreadable.problem}, so its imports cannot be rewritten.`);
    const edits = [...groupBy(imports, ({ reference }) => keyOfReference(reference)).values()].flatMap(
      ([{ reference, target }]) => editFor(moving, path, reference, target) ?? [],
    );
    return edits.map((edit) => ({ ...edit, path }));
  });
}

function editFor(moving: Moving, path: string, reference: Reference, target: Target): Edit | undefined {
  const { stage, renames } = moving;
  const { specifier, fileSet, autoImport } = reference;
  if (autoImport) return void requireAutoImport(moving, path, autoImport.name, target);
  if (fileSet) return isRelative(fileSet.folder) ? editOfFolder(moving, path, reference, fileSet.folder) : undefined;

  const wanted = target.kind === "file" ? renames.newPathOf(target.absolute) : keyOfTarget(target);
  const [found] = stage.architectureFor(path).graph.targetsFrom(path)(reference);
  if (!found || keyOfTarget(found) === wanted) return undefined;
  if (target.kind !== "file") {
    if (target.kind === "unresolved" || found.kind !== "file") return undefined;
    throw new Refusal(
      `${quote(specifier)} in ${moving.stage.show(path)} would lead to ${moving.stage.show(found.absolute)}.`,
    );
  }
  const written = cleanSpecifier(specifier);
  const respellFrom = (old: string): string =>
    specifierOfMoved(moving, path, { ...reference, specifier: old }, target.absolute);
  const respelt = usesEscapes(written, target.absolute)
    ? encodeEscapes(respellFrom(decodeEscapes(written)))
    : respellFrom(written);
  const edit = replaceInString(stage.textOf(path), reference, written, respelt);
  if (!edit) moving.leaveToUser(path, reference, `its path is computed, and should now be ${quote(respelt)}`);
  else if (/[%?]|.#/.test(respelt) && !/[%?]|.#/.test(written))
    moving.leaveToUser(path, reference, "its new path has a character that must be escaped in a URL");
  return edit;
}

function requireAutoImport({ stage, renames }: Moving, path: string, name: string, target: Target): void {
  const { graph } = stage.architectureFor(path);
  const isKept = graph.importsOf(path).some(({ reference }) => reference.autoImport?.name === name);
  if (isKept && !(target.kind === "file" && renames.files.has(target.absolute))) return;
  throw new Refusal(
    `${stage.show(renames.oldPathOf(path))} gets ${quote(name)} by an auto-import, which depends on the folder and cannot be rewritten. Write an explicit import first.`,
  );
}

/**
 * The new specifier for a reference in `path`, in the style of the old one. `old` is the file that it led to before the
 * move.
 */
function specifierOfMoved(moving: Moving, path: string, reference: Reference, old: string): string {
  const { stage, renames } = moving;
  const architecture = stage.architectureFor(path);
  const { graph, resolver } = architecture;
  const wanted = renames.newPathOf(old);
  const { specifier } = reference;
  const packageOf = (file: string): unknown => resolver.manifests.packageOf(parentOf(file))?.folder;
  const leadsThere = (each: string): boolean =>
    graph
      .targetsFrom(path)({ ...reference, specifier: each })
      .some((target) => keyOfTarget(target) === wanted);

  const imports = {
    from: architecture.file(path),
    absolute: path,
    writesExtensions: (): boolean | undefined => writesExtensions(stage, path),
  };
  const toRespell = { architecture, imports, reference };
  const oldImporter = renames.oldPathOf(path);

  if (isRelative(specifier)) {
    const isStretched =
      areInDifferentLayers(architecture, path, wanted) && !areInDifferentLayers(architecture, oldImporter, old);
    const alias = isStretched && reference.loader !== "require" && isSource(wanted) && usualAliasOf(stage);
    const aliased =
      alias &&
      specifierFor({ ...toRespell, reference: { ...reference, specifier: `${alias}/${nameOf(specifier)}` } }, wanted);
    if (aliased) return aliased;
    // It keeps its ending: an extension or none, and "/index" or none.
    const spelt = resolvePath(parentOf(oldImporter), specifier);
    const moved = spelt === parentOf(old) ? parentOf(wanted) : childOf(parentOf(wanted), nameOf(spelt));
    const plain = relativeSpecifier(path, wanted === old ? spelt : moved);
    const mayStay = packageOf(path) === packageOf(wanted) || packageOf(oldImporter) !== packageOf(old);
    if (mayStay && (leadsThere(plain) || !stage.disk.isFile(wanted))) return plain;
  }
  const styled = specifierFor(toRespell, wanted);
  if (styled !== undefined) return styled;
  if (packageOf(path) !== packageOf(wanted) && !isAsset(wanted))
    getOrAdd(moving.pathsIntoPackages, path, () => new Set()).add(wanted);
  const relative = spellingsOf(wanted, relativeModel(toRespell)).map((each) => relativeSpecifier(path, each));
  return relative.find(leadsThere) ?? relativeSpecifier(path, wanted);
}

/**
 * Whether a file's relative imports have extensions. Undefined if it has none. It goes by their text, since they may
 * not resolve in the middle of a move.
 */
function writesExtensions({ host }: Stage, path: string): boolean | undefined {
  const references = host.project.sources.references(path);
  const relative = (isUnreadable(references) ? [] : references).filter(
    ({ specifier }) => isRelative(specifier) && !isAsset(specifier),
  );
  return relative.length === 0 ? undefined : relative.every(({ specifier }) => SCRIPT_ENDING.test(specifier));
}

/**
 * Asks the user to fix each relative path into another package. Call it after `reroute`, which may replace some with
 * an import of the package's entry.
 */
export function leavePathsIntoPackages(moving: Moving): void {
  for (const path of moving.pathsIntoPackages.keys()) {
    for (const { reference, target } of moving.stage.architectureFor(path).graph.importsOf(path)) {
      if (isRelative(reference.specifier) && moving.hasPathIntoPackage(path, keyOfTarget(target)))
        moving.leaveToUser(
          path,
          reference,
          "it is a relative path into another package, as no alias or package name leads there",
        );
    }
  }
}

/**
 * Rewrites the fixed folder of a template, a glob or a `require.context`. The cautions say whether it still matches the
 * same files.
 */
function editOfFolder(
  { stage, renames }: Moving,
  path: string,
  reference: Reference,
  folder: string,
): Edit | undefined {
  const wanted = renames.newPathOf(resolvePath(parentOf(renames.oldPathOf(path)), folder));
  if (wanted === resolvePath(parentOf(path), folder)) return undefined;
  return replaceInString(stage.textOf(path), reference, folder, relativeSpecifier(path, wanted));
}
