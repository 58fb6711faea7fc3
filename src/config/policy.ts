// A valid config with its defaults filled in and its patterns compiled.
import { isObject } from "../base/json-values.js";
import { withSlashes } from "../base/paths.js";
import type { Pattern } from "../layers/pattern.js";
import { PatternList } from "../layers/pattern-list.js";
import { defaultScope } from "../layers/scope.js";
import { BUILT_IN_DRIVERS } from "./drivers.js";
import { NameFilter } from "./name-filter.js";
import { NameList } from "./name-list.js";
import type { DenyList, ExceptionConfig, ForbidConfig, LayerConfig, LayersConfig, OneOrMany } from "./types.js";

const BELOW_ROOT = new PatternList(["."]);

export interface Layer {
  readonly config: LayerConfig;
  readonly name: string;
  /** 0 is the top. */
  readonly rank: number;
  readonly files: PatternList;
  readonly markers: PatternList | undefined;
  readonly description: string | undefined;
  /** The other layers whose values it may import, top first. */
  readonly mayImport: ReadonlySet<string>;
  readonly mayImportTypes: ReadonlySet<string>;
  /** Set if it is isolated: the files of a module that its siblings may import. */
  readonly openToSiblings: PatternList | undefined;
  readonly leaf: boolean;
  readonly database: boolean;
  readonly mayCall: ReadonlySet<string>;
  readonly acyclic: boolean;
  readonly entry: PatternList | undefined;
  readonly packages: Restrictions;
  readonly globals: Restrictions;
}

interface Restrictions {
  readonly allow?: NameList;
  readonly deny: NameList;
  readonly own: NameList;
}

export interface Exception {
  readonly config: ExceptionConfig;
  readonly from: PatternList;
  readonly toFiles: PatternList;
  readonly toPackages: NameList;
  readonly toGlobals: NameList;
  /** The names of the rules whose breaches it permits. Undefined for all. */
  readonly rules: readonly string[] | undefined;
}

/** An item of `forbid`. */
export interface ForbidItem {
  readonly config: ForbidConfig;
  /** Undefined for the default: the files below the root that `to` does not cover. */
  readonly from: PatternList | undefined;
  /** The patterns of `to` or, where `isOnly` is set, of `only`. */
  readonly to: PatternList;
  readonly isOnly: boolean;
  readonly packages: NameFilter;
  /** Undefined if it forbids the whole file or package. */
  readonly names: NameFilter | undefined;
  readonly allowsTypes: boolean;
  readonly allowsLazy: boolean;
  readonly transitive: boolean;
  /** `transitive.lazy` */
  readonly entersLazy: boolean;
  /** Set under `transitive` without `types`: an import that loads nothing then counts for nothing. */
  readonly isAboutLoading: boolean;
  /** `transitive.except` */
  readonly except: PatternList;
  readonly warn: boolean;
}

export interface Policy {
  readonly config: LayersConfig;
  readonly layers: readonly Layer[];
  readonly scope: PatternList;
  readonly ignore: PatternList;
  readonly exceptions: readonly Exception[];
  readonly forbid: readonly ForbidItem[];
  readonly checkPackages: boolean;
  readonly devFiles: PatternList;
  readonly allowDev: boolean;
  readonly allowRoot: boolean;
  /** Undefined if there is no `tests`. If it has only `!` patterns, they narrow the built-in set. */
  readonly tests: PatternList | undefined;
  /** Whether it matters which project a file belongs to. If not, no project.json is read. */
  readonly readsProjects: boolean;
  readonly drivers: { readonly packages: NameList; readonly files: PatternList; readonly allowTypes: boolean };
  readonly aliases: readonly (readonly [prefix: string, folder: string])[];
  readonly virtualModules: NameList;
  readonly checkTypeImports: boolean;
  readonly internalFolders: ReadonlySet<string>;
  /** Whether any layer has `database: true`. */
  readonly hasDatabase: boolean;
  readonly checkIndirect: boolean;
  readonly checkTests: boolean;
  readonly checkCalls: boolean;
  readonly autofix: boolean;
}

export function listOf(value: OneOrMany | undefined): readonly string[] {
  return typeof value === "string" ? [value] : (value ?? []);
}

/** The names in a list, or the keys of an object with advice for each name. */
export function namesIn(names: DenyList | undefined): readonly string[] {
  return isObject(names) ? Object.keys(names) : listOf(names as OneOrMany | undefined);
}

function patternsOf(value: OneOrMany | undefined): PatternList {
  return new PatternList(listOf(value));
}

function optionalPatterns(value: OneOrMany | undefined): PatternList | undefined {
  return value === undefined ? undefined : patternsOf(value);
}

export function compilePolicy(config: LayersConfig): Policy {
  const layers = config.layers.map(compileLayer);
  const withoutStar = (path: string): string => withSlashes(path).replace(/(?<=.)\/\*?$/, "");
  const { checkPackages = false } = config;
  const { devFiles, allowDev = false, allowRoot = false } = typeof checkPackages === "object" ? checkPackages : {};
  const policy: Omit<Policy, "readsProjects"> = {
    config,
    layers,
    scope: config.scope ? patternsOf(config.scope) : defaultScope(layers.flatMap((layer) => layer.files.included)),
    ignore: patternsOf(config.ignore),
    exceptions: (config.exceptions ?? []).map(compileException),
    forbid: (config.forbid ?? []).map((item) => compileForbidItem(item, config)),
    checkPackages: checkPackages !== false,
    devFiles: patternsOf(devFiles),
    allowDev,
    allowRoot,
    tests: optionalPatterns(config.tests),
    drivers: {
      packages: NameList.ofPackages([...Object.values(BUILT_IN_DRIVERS).flat(), ...listOf(config.database?.packages)]),
      files: patternsOf(config.database?.files),
      allowTypes: config.database?.allowTypes ?? false,
    },
    aliases: Object.entries(config.aliases ?? {}).map(([prefix, folder]) => [withoutStar(prefix), withoutStar(folder)]),
    virtualModules: NameList.ofPackages(listOf(config.virtualModules)),
    checkTypeImports: config.checkTypeImports ?? true,
    internalFolders: new Set(listOf(config.internalFolders ?? "internal").map(withoutStar)),
    hasDatabase: config.layers.some(({ database }) => database),
    checkIndirect: config.checkIndirect ?? true,
    checkTests: config.checkTests ?? false,
    checkCalls: config.checkCalls ?? false,
    autofix: config.autofix ?? false,
  };
  return { ...policy, readsProjects: policy.checkPackages || patternListsOf(policy).some((list) => list?.hasTags) };
}

/** The patterns that cover, among others, every file that a config has something to say about. */
export function judgedPatternsOf({ layers, scope, forbid, checkPackages }: Policy): Pattern[] {
  return [
    scope,
    ...layers.map(({ files }) => files),
    ...forbid.map(({ from }) => from ?? BELOW_ROOT),
    ...(checkPackages ? [BELOW_ROOT] : []),
  ].flatMap(({ included }) => included);
}

function patternListsOf(policy: Omit<Policy, "readsProjects">): (PatternList | undefined)[] {
  return [
    ...policy.layers.flatMap(({ files, entry, openToSiblings }) => [files, entry, openToSiblings]),
    ...policy.exceptions.flatMap(({ from, toFiles }) => [from, toFiles]),
    ...policy.forbid.flatMap(({ from, to, except }) => [from, to, except]),
    ...[policy.scope, policy.ignore, policy.drivers.files, policy.tests, policy.devFiles],
  ];
}

function compileLayer(layer: LayerConfig, rank: number, all: readonly LayerConfig[]): Layer {
  const { isolated, packages, globals } = layer;
  const listed = listOf(layer.mayImport);
  const isOpen = ({ name }: LayerConfig, other: number): boolean =>
    layer.mayImport === undefined ? other > rank : other !== rank && (listed.includes(name) || listed.includes("*"));
  const mayImport = new Set(layer.leaf ? [] : all.filter(isOpen).map(({ name }) => name));
  return {
    config: layer,
    name: layer.name,
    rank,
    files: patternsOf(layer.files),
    markers: optionalPatterns(layer.markers),
    description: layer.description?.trim() || undefined,
    mayImport,
    mayCall: layer.mayCall === undefined ? mayImport : new Set(listOf(layer.mayCall)),
    mayImportTypes: new Set(listOf(layer.mayImportTypes)),
    openToSiblings: isolated ? patternsOf(isolated === true ? [] : isolated.except) : undefined,
    leaf: layer.leaf ?? false,
    database: layer.database ?? false,
    acyclic: layer.acyclic ?? false,
    entry: optionalPatterns(layer.entry),
    packages: {
      allow: packages?.allow === undefined ? undefined : NameList.ofPackages(packages.allow),
      deny: NameList.ofPackages(packages?.deny),
      own: NameList.ofPackages(packages?.own),
    },
    globals: { deny: NameList.ofGlobals(globals?.deny), own: NameList.ofGlobals(globals?.own) },
  };
}

function compileException(config: ExceptionConfig): Exception {
  const toFiles = patternsOf(config.to);
  const names = toFiles.included
    .filter(({ kind, expression }) => kind === "path" && !expression)
    .map(({ text }) => text);
  const [toPackages, toGlobals] = [NameList.ofPackages(names), NameList.ofGlobals(names)];
  const rules = config.rules === undefined ? undefined : listOf(config.rules);
  return { config, from: patternsOf(config.from), toFiles, toPackages, toGlobals, rules };
}

function compileForbidItem(config: ForbidConfig, { checkTypeImports = true }: LayersConfig): ForbidItem {
  const { names, transitive = false } = config;
  const { except, lazy = false, types = false } = typeof transitive === "object" ? transitive : {};
  return {
    config,
    from: optionalPatterns(config.from),
    to: patternsOf(config.to ?? config.only),
    isOnly: config.only !== undefined,
    packages: NameFilter.ofPackages(config.packages),
    names: names === undefined ? undefined : NameFilter.ofExports(names),
    allowsTypes: listOf(config.allow).includes("types") || !checkTypeImports,
    allowsLazy: listOf(config.allow).includes("lazy"),
    transitive: transitive !== false,
    entersLazy: lazy,
    isAboutLoading: transitive !== false && !types,
    except: patternsOf(except),
    warn: config.warn ?? false,
  };
}
