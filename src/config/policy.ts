// A valid config with its defaults filled in and its patterns compiled.
import { isRecord } from "../base/json-values.js";
import { withSlashes } from "../base/paths.js";
import { PatternList } from "../layers/pattern-list.js";
import { defaultScope } from "../layers/scope.js";
import { BUILT_IN_DRIVERS } from "./drivers.js";
import { NameList } from "./name-list.js";
import type { DenyList, ExceptionConfig, LayerConfig, LayersConfig, OneOrMany } from "./types.js";

export interface Layer {
  readonly name: string;
  /** 0 is the top. */
  readonly rank: number;
  readonly files: PatternList;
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

export interface Restrictions {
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
}

export interface Policy {
  readonly config: LayersConfig;
  readonly layers: readonly Layer[];
  readonly scope: PatternList;
  readonly ignore: PatternList;
  readonly exceptions: readonly Exception[];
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

/** The names in a list, or the keys of a record from name to advice. */
export function namesIn(names: DenyList | undefined): readonly string[] {
  return isRecord(names) ? Object.keys(names) : listOf(names as OneOrMany | undefined);
}

function patternsOf(value: OneOrMany | undefined): PatternList {
  return new PatternList(listOf(value));
}

export function compilePolicy(config: LayersConfig): Policy {
  const layers = config.layers.map(compileLayer);
  const withoutStar = (path: string): string => withSlashes(path).replace(/(?<=.)\/\*?$/, "");
  return {
    config,
    layers,
    scope: config.scope ? patternsOf(config.scope) : defaultScope(layers.flatMap((layer) => layer.files.included)),
    ignore: patternsOf(config.ignore),
    exceptions: (config.exceptions ?? []).map(compileException),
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
}

function compileLayer(layer: LayerConfig, rank: number, all: readonly LayerConfig[]): Layer {
  const { isolated, packages, globals } = layer;
  const lower = layer.leaf ? [] : all.slice(rank + 1).map(({ name }) => name);
  const mayImport = new Set(layer.mayImport ? lower.filter((name) => listOf(layer.mayImport).includes(name)) : lower);
  return {
    name: layer.name,
    rank,
    files: patternsOf(layer.files),
    description: layer.description?.trim() || undefined,
    mayImport,
    mayCall: layer.mayCall === undefined ? mayImport : new Set(listOf(layer.mayCall)),
    mayImportTypes: new Set(listOf(layer.mayImportTypes)),
    openToSiblings: isolated ? patternsOf(isolated === true ? [] : isolated.except) : undefined,
    leaf: layer.leaf ?? false,
    database: layer.database ?? false,
    acyclic: layer.acyclic ?? false,
    entry: layer.entry === undefined ? undefined : patternsOf(layer.entry),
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
  const names = toFiles.included.map((pattern) => pattern.text);
  const [toPackages, toGlobals] = [NameList.ofPackages(names), NameList.ofGlobals(names)];
  return { config, from: patternsOf(config.from), toFiles, toPackages, toGlobals };
}
