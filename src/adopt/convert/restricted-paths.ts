// The zones of `no-restricted-paths`, from eslint-plugin-import and import-x. A zone's `target` is the importer.
import { Minimatch } from "minimatch";
import { isAsset, isSource } from "../../base/file-kinds.js";
import { objectIn, strings, type Json } from "../../base/json-values.js";
import { relativePath, resolvePath, withSlashes } from "../../base/paths.js";
import { quoteAll } from "../../base/text.js";
import { literalPattern, negated } from "../pattern-text.js";
import type { Tree } from "../tree.js";
import { EVERY_FILE, fileSet, subtract, unite, type FileSet } from "./sets/file-set.js";
import { allBelow, BELOW, type Glob } from "./sets/globs.js";
import { readGlob } from "./sets/read-glob.js";
import { EVERY_PACKAGE } from "./sets/packages.js";
import { packageNamesOf } from "./sets/patterns.js";
import { NotConvertible, reasonIn, Translation, type TranslatedEslintRules, type Item } from "./translation.js";
import type { PlacedUsage } from "./usages.js";

const IN_PACKAGES = /^(?:glob:)?(?:.*\/)?node_modules\//;

export function zonesIn(options: Json): Json[] {
  return [options.zones ?? []].flat().map(objectIn);
}

export function translateZones(_: Tree, usage: PlacedUsage): TranslatedEslintRules {
  const options = objectIn(usage.use.options[0]);
  const zones = zonesIn(options).map((zone) => {
    const rule = new Translation(
      `zone ${quoteAll(strings(zone.target), "and")} from ${quoteAll(strings(zone.from), "and")}`,
    );
    rule.expectKeys(options, /^(?:zones|basePath)$/);
    rule.expectKeys(zone, /^(?:target|from|except|message)$/);
    return { rule, items: rule.attempt(() => itemsOfZone(zone, usage, rule)) };
  });
  return { rules: zones.map(({ rule }) => rule), items: zones.flatMap(({ items }) => items) };
}

function isGlob(path: string): boolean {
  return new Minimatch(withSlashes(path), { magicalBraces: true }).hasMagic() || path.startsWith("!");
}

/** `folder` is where the path starts. */
function globsOf(typed: string, { root, base }: PlacedUsage, folder: string = base): Glob[] {
  const path = relativePath(root, resolvePath(folder, typed));
  if (isGlob(typed)) return readGlob(path);
  return [isSource(path) || isAsset(path) ? literalPattern(path) : allBelow(literalPattern(path))];
}

/** The files that a zone refuses, by its `from` and `except`. Paths in node_modules are among them. */
function closedBy(zone: Json, usage: PlacedUsage): FileSet {
  const [sources, except] = [strings(zone.from), strings(zone.except)];
  const hasGlobs = sources.some(isGlob);
  if (hasGlobs && ![...sources, ...except].every(isGlob))
    throw new NotConvertible(
      "it mixes globs and plain paths, which the old rule rejects too. Correct it, and run init again",
    );
  // A path in `except` starts at the base if it is a glob, and otherwise at each `from`.
  const opened = (source: string, path: string): FileSet => {
    if (hasGlobs && path.startsWith("!")) return subtract(EVERY_FILE, fileSet(globsOf(path.slice(1), usage)));
    return fileSet(globsOf(path, usage, hasGlobs ? usage.base : resolvePath(usage.base, source)));
  };
  const closedIn = (source: string): FileSet =>
    subtract(
      fileSet(globsOf(source, usage)),
      except.flatMap((path) => opened(source, path)),
    );
  return unite(...sources.map(closedIn));
}

function packagesIn(globs: readonly Glob[]): string[] {
  return globs
    .filter((glob) => IN_PACKAGES.test(glob))
    .flatMap((glob) => {
      if (glob.startsWith("glob:"))
        throw new NotConvertible("its glob for packages has no counterpart. Write a `forbid` item with `packages`");
      const inside = glob.replace(IN_PACKAGES, "");
      return packageNamesOf([inside, inside.replace(BELOW, "")]).map((name) => (name === "*" ? EVERY_PACKAGE : name));
    });
}

function itemsOfZone(zone: Json, usage: PlacedUsage, rule: Translation): Item[] {
  const { root, cwd, use } = usage;
  const installed = allBelow(relativePath(root, resolvePath(cwd, "node_modules")));
  const own = (globs: readonly Glob[]): Glob[] => globs.filter((glob) => !IN_PACKAGES.test(glob));
  const targets = closedBy(zone, usage).map(({ any, except }) => {
    // A zone that refuses the whole project refuses its node_modules too.
    const closesAll = any.includes(allBelow(relativePath(root, cwd))) && !except.includes(installed);
    const closed = packagesIn(closesAll ? [installed] : any);
    const packages = closed.length > 0 ? [...closed, ...negated(packagesIn(except))] : undefined;
    return { to: fileSet(own(any), own(except))[0], packages };
  });
  const settings = {
    warn: use.warn || undefined,
    reason: reasonIn(zone.message),
    rules: [rule],
  };
  const importers = fileSet(strings(zone.target).flatMap((path) => globsOf(path, usage)));
  return importers.flatMap((from) => targets.map((each) => ({ from, ...each, ...settings })));
}
