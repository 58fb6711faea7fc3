// The zones of `no-restricted-paths`, from eslint-plugin-import and import-x. A zone's `target` is the importer.
import { Minimatch } from "minimatch";
import { objectIn, strings, type Json } from "../../base/json-values.js";
import { isInside, relativePath, resolvePath, withSlashes } from "../../base/paths.js";
import { quoteAll } from "../../base/text.js";
import type { Selection } from "../patterns/selection.js";
import { isNegated, literalPattern, negated } from "../patterns/text.js";
import { includedBy, patternsOfGlob } from "./from-glob.js";
import { NotConvertible, type NamedRule, type OldRule, type Refusal } from "./old-rules.js";
import { filterInTime } from "./time-limit.js";

export function zonesIn(options: Json): Json[] {
  return [options.zones ?? []].flat().map(objectIn);
}

/** `installed` is the folder with the packages, from `base`. */
export function readZones(selection: Selection, base: string, installed: string, zones: readonly Json[]): NamedRule[] {
  return zones.map((zone) => ({
    name: `zone ${quoteAll(strings(zone.target), "and")} from ${quoteAll(strings(zone.from), "and")}`,
    read: () => [ruleOf(selection, base, installed, zone)],
  }));
}

function isGlob(path: string): boolean {
  return new Minimatch(withSlashes(path), { magicalBraces: true, nonegate: true }).hasMagic();
}

function ruleOf(selection: Selection, base: string, installed: string, zone: Json): OldRule {
  const fromBase = (path: string): string => relativePath(base, resolvePath(base, path));
  const [importers, sources] = [strings(zone.target).map(fromBase), strings(zone.from).map(fromBase)];
  const except = strings(zone.except);
  const hasGlobs = sources.some(isGlob);
  if (hasGlobs && ![...sources, ...except].every(isGlob))
    throw new NotConvertible("it mixes globs and plain paths, which the old rule reports as a fault");
  // With globs an exception starts at the base, and otherwise at each `from`.
  const exceptionsTo = (source: string): string[] =>
    except.map((path) =>
      hasGlobs ? fromBase(path.replace(/^!/, "")) : fromBase(resolvePath(resolvePath(base, source), path)),
    );
  if (except.some(isNegated) && hasGlobs) throw new NotConvertible('an exception starts with "!"');

  const testOf = (paths: readonly string[], dot: boolean): ((path: string) => boolean) => {
    const globs = paths.filter(isGlob).map((glob) => new Minimatch(glob, { dot, nonegate: true, nocomment: true }));
    const isBelow = (folder: string, path: string): boolean =>
      folder === "" ? !path.startsWith("../") : isInside(folder, path);
    return (path) => globs.some((glob) => glob.match(path)) || paths.some((each) => isBelow(each, path));
  };
  const tests = sources.map((source) => [testOf([source], false), testOf(exceptionsTo(source), true)] as const);
  const isRestricted = (path: string): boolean => tests.some(([covers, excepts]) => covers(path) && !excepts(path));
  const isImporter = testOf(importers, false);
  const judged = new Set(filterInTime(importers.join(), selection.files, ({ path }) => isImporter(path)));
  const refusal: Refusal = {
    files: new Set(filterInTime(sources.join(), selection.files, ({ path }) => isRestricted(path))),
    packagesAmong: (names) =>
      names.filter((name) => !name.startsWith("node:") && isRestricted(`${installed}/${name}/index.js`)),
  };

  const isPackage = (path: string): boolean => path.split("/").includes("node_modules");
  const patternsOf = (paths: readonly string[], isExact: boolean): string[] =>
    paths
      .filter((path) => !isPackage(path))
      .flatMap((path) => {
        if (!isGlob(path)) return literalPattern(path);
        // A pattern covers what lies below its match, and dot files too. A glob does neither.
        const below = /\*\*/.test(path) ? [] : includedBy([path]).map((each) => `${each}/**`);
        return [...patternsOfGlob(path), ...(isExact ? negated([...below, "**/.*"]) : [])];
      });
  const exceptions = sources.flatMap(exceptionsTo);
  const notTo = negated(patternsOf(exceptions, false).filter((pattern) => !isNegated(pattern)));
  const message = strings(zone.message).join(" ").trim();
  const list = (paths: readonly string[]): string => paths.map((path) => path || "the whole project").join(", ");
  return {
    settings: { reason: message || `Code in ${list(importers)} stays independent of ${list(sources)}.` },
    hasOwnReason: message !== "",
    refusalFor: (importer) => (judged.has(importer) ? refusal : undefined),
    wordings: [false, true].map((isExact) => [
      { from: patternsOf(importers, isExact), to: [...patternsOf(sources, isExact), ...notTo] },
    ]),
    packageHints: includedBy(
      [...sources, ...exceptions].filter(isPackage).map((path) => path.replace(/.*node_modules\/?/, "")),
    ),
  };
}
