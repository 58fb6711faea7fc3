// The zones of `no-restricted-paths`, from eslint-plugin-import and import-x. A zone's `target` is the importer.
import { Minimatch } from "minimatch";
import { isAsset, isSource } from "../../base/file-kinds.js";
import { objectIn, strings, type Json } from "../../base/json-values.js";
import { relativePath, resolvePath, withSlashes } from "../../base/paths.js";
import { quoteAll } from "../../base/text.js";
import { literalPattern } from "../patterns/text.js";
import type { Tree } from "../tree.js";
import { EVERY_FILE, fileSet, subtract, unite, type FileSet } from "./sets/file-set.js";
import { allBelow, readGlob, type Glob } from "./sets/globs.js";
import { packageNamesOf } from "./sets/patterns.js";
import { NotConvertible, Translation, type EslintRuleSet, type Item } from "./translation.js";
import type { PlacedUsage } from "./usages.js";

const IN_PACKAGES = /^(?:glob:)?(?:.*\/)?node_modules\//;

export function zonesIn(options: Json): Json[] {
  return [options.zones ?? []].flat().map(objectIn);
}

export function translateZones(_: Tree, usage: PlacedUsage): EslintRuleSet {
  const options = objectIn(usage.use.options[0]);
  const zones = zonesIn(options).map((zone) => {
    const rule = new Translation(
      `zone ${quoteAll(strings(zone.target), "and")} from ${quoteAll(strings(zone.from), "and")}`,
    );
    rule.expectKeys(options, /^(?:zones|basePath)$/);
    rule.expectKeys(zone, /^(?:target|from|except|message)$/);
    return { rule, items: rule.attempt(() => itemsOf(zone, usage, rule)) };
  });
  return { rules: zones.map(({ rule }) => rule), items: zones.flatMap(({ items }) => items) };
}

function isGlob(path: string): boolean {
  return new Minimatch(withSlashes(path), { magicalBraces: true }).hasMagic() || path.startsWith("!");
}

function itemsOf(zone: Json, { root, base, cwd, use }: PlacedUsage, rule: Translation): Item[] {
  const globsOf = (typed: string, folder: string = base): Glob[] => {
    const path = relativePath(root, resolvePath(folder, typed));
    if (isGlob(typed)) return readGlob(path);
    return [isSource(path) || isAsset(path) ? literalPattern(path) : allBelow(literalPattern(path))];
  };
  const [sources, except] = [strings(zone.from), strings(zone.except)];
  const hasGlobs = sources.some(isGlob);
  if (hasGlobs && ![...sources, ...except].every(isGlob))
    throw new NotConvertible(
      "it mixes globs and plain paths, which the old rule reports as a fault. Mend it, and run init again",
    );
  // With globs an exception starts at the base, and otherwise at each `from`.
  const exemptFrom = (source: string, path: string): FileSet => {
    if (hasGlobs && path.startsWith("!")) return subtract(EVERY_FILE, fileSet(globsOf(path.slice(1))));
    return fileSet(globsOf(path, hasGlobs ? base : resolvePath(base, source)));
  };
  const targets = unite(
    ...sources.map((source) =>
      subtract(
        fileSet(globsOf(source)),
        except.flatMap((path) => exemptFrom(source, path)),
      ),
    ),
  );

  const isPackage = (glob: Glob): boolean => IN_PACKAGES.test(glob);
  const namesOf = (globs: readonly Glob[]): string[] =>
    globs.filter(isPackage).flatMap((glob) => {
      if (glob.startsWith("glob:"))
        throw new NotConvertible("its glob for packages has no counterpart. Write an item with `packages`");
      const inside = glob.replace(IN_PACKAGES, "");
      return packageNamesOf([inside, inside.replace("/**/*", "")]).map((name) => (name === "*" ? "npm:*" : name));
    });
  const installed = allBelow(relativePath(root, resolvePath(cwd, "node_modules")));
  const message = strings(zone.message).join(" ").trim();
  return fileSet(strings(zone.target).flatMap((path) => globsOf(path))).flatMap((from) =>
    targets.map(({ any, except: cuts }): Item => {
      const hasAll = any.includes(allBelow(relativePath(root, cwd))) && !cuts.includes(installed);
      const packages = [...namesOf(hasAll ? [installed] : any), ...namesOf(cuts).map((name) => `!${name}`)];
      return {
        from,
        to: fileSet(
          any.filter((glob) => !isPackage(glob)),
          cuts.filter((glob) => !isPackage(glob)),
        )[0],
        packages: packages.some((name) => !name.startsWith("!")) ? packages : undefined,
        warn: use.warn || undefined,
        reason: message || undefined,
        rules: [rule],
      };
    }),
  );
}
