// What dependency-cruiser looks at, by its options and by how a script runs it.
import { isObject, objectIn, type Json } from "../../../base/json-values.js";
import { isSource, isTypeScript } from "../../../base/file-kinds.js";
import { isInside } from "../../../base/paths.js";
import type { Tree } from "../../tree.js";
import type { CruiserRun } from "../scripts.js";
import { EVERY_FILE, fileSet, subtract, type FileSet } from "../sets/file-set.js";
import { ALL, allBelow, type Glob } from "../sets/globs.js";
import { EVERY_PACKAGE } from "../sets/packages.js";
import { readGlob } from "../sets/read-glob.js";
import { expressionsIn, filesOf, packagesOf } from "./expressions.js";

/** The options that are translated, or that do not change which imports are refused. */
const KNOWN = [
  ...["exclude", "includeOnly", "doNotFollow", "tsPreCompilationDeps", "parser", "combinedDependencies"],
  ...["tsConfig", "babelConfig", "enhancedResolveOptions", "externalModuleResolutionStrategy", "detectJSDocImports"],
  ...["reporterOptions", "prefix", "suffix", "progress", "cache", "highlight", "metrics", "outputType", "outputTo"],
  ...["skipAnalysisNotInRules", "experimentalStats", "forceDeriveDependents", "detectProcessBuiltinModuleCalls"],
];
const USUAL_MODULE_SYSTEMS = ["cjs", "es6"];

export interface Options {
  /** The files whose imports dependency-cruiser checks if it reaches them. */
  readonly followed: FileSet;
  /** The files that a script tells it to start from. */
  readonly starts: FileSet;
  /** The files that `includeOnly` matches. */
  readonly included: FileSet;
  readonly seesPackages: boolean;
  /** What `exclude` matches. */
  readonly excluded: { readonly files: readonly Glob[]; readonly packages: readonly string[] };
  readonly countsTypes: boolean;
  readonly hasTypeScript: boolean;
  /** Set if a package.json lies below the root. */
  readonly hasInnerPackages: boolean;
  readonly combinesDependencies: boolean;
  /** The options that are not translated. */
  readonly unknown: Json;
}

export function optionsOf(tree: Tree, root: string, inConfig: Json, runs: readonly CruiserRun[]): Options {
  // Of several scripts, the one with the fewest flags is taken to be the full check.
  const fewest = runs.map(({ options }) => options).sort((a, b) => Object.keys(a).length - Object.keys(b).length);
  const all: Json = { ...inConfig, ...fewest[0] };
  const pathOf = (key: string): string[] => expressionsIn(isObject(all[key]) ? all[key].path : all[key]);
  const [includeOnly, exclude] = [pathOf("includeOnly"), pathOf("exclude")];
  const included = includeOnly.length > 0 ? fileSet(filesOf(includeOnly)) : EVERY_FILE;
  const starts = runs.flatMap(({ paths }) => paths).flatMap((path) => readGlob(path.replace(/^\.\/?$|\/$/, "") || ALL));
  const hasUsualSystems = USUAL_MODULE_SYSTEMS.every((name) => String(all.moduleSystems).includes(name));
  const unknown = Object.entries(all).filter(
    ([key, value]) => !KNOWN.includes(key) && String(value) !== "" && !(key === "moduleSystems" && hasUsualSystems),
  );
  if (objectIn(all.exclude).dynamic !== undefined) unknown.push(["exclude.dynamic", true]);
  return {
    followed: subtract(included, fileSet(filesOf([...exclude, ...pathOf("doNotFollow")]))),
    starts:
      starts.length > 0
        ? fileSet(starts.map((glob) => (isSource(glob) || glob.endsWith(ALL) ? glob : allBelow(glob))))
        : EVERY_FILE,
    included,
    seesPackages: includeOnly.length === 0 || packagesOf(includeOnly).includes(EVERY_PACKAGE),
    excluded: { files: filesOf(exclude), packages: packagesOf(exclude) },
    countsTypes: Boolean(all.tsPreCompilationDeps) || /^(?:tsc|swc)$/.test(String(all.parser)),
    hasTypeScript: tree.paths.some((path) => isInside(root, path) && isTypeScript(path)),
    hasInnerPackages: tree.manifestFolders.some((folder) => folder !== root && isInside(root, folder)),
    combinesDependencies: Boolean(all.combinedDependencies),
    unknown: Object.fromEntries(unknown),
  };
}
