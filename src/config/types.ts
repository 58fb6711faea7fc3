/** Wherever a list is taken, one string is too. */
export type OneOrMany = string | readonly string[];

/** The argument of `defineLayers`. It is plain JSON. */
export interface LayersConfig {
  /** The layers, top first. A layer may import itself and the layers below it. */
  readonly layers: readonly LayerConfig[];
  /** A label for this rule set, which starts its reports. */
  readonly name?: string;
  /** The folder that patterns start from. Default: that of the ESLint config. */
  readonly root?: string;
  /** Where every file must be in a layer. Default: the deepest folder that holds all layers. */
  readonly scope?: OneOrMany;
  /** Files that get no reports. Imports of them are still checked. */
  readonly ignore?: OneOrMany;
  /** Imports that are refused, each with its reason: for what an order of layers cannot say. */
  readonly forbid?: readonly ForbidConfig[];
  /** Checks imports against what each package.json lists and exports. Default: `false`. */
  readonly checkPackages?: boolean | CheckPackagesConfig;
  /** Breaches that are permitted, each with its reason. */
  readonly exceptions?: readonly ExceptionConfig[];
  /** What counts as a database driver, beside the built-in list. */
  readonly database?: DatabaseConfig;
  /** Bundler aliases that no tsconfig has, from prefix to folder: `{ "@ui": "src/ui" }`. */
  readonly aliases?: Readonly<Record<string, string>>;
  /** Specifiers that a bundler or host supplies, beside the well-known ones. They may hold `*`. */
  readonly virtualModules?: OneOrMany;
  /** Folder names that are private to their parent folder, as in Go. Default: `["internal"]`. */
  readonly internalFolders?: OneOrMany;
  /** Whether imports are followed through files in no layer. Default: `true`. */
  readonly checkIndirect?: boolean;
  /** Turns on `no-layer-bypass`, which needs type information. Default: `false`. */
  readonly checkCalls?: boolean;
  /** Whether type-only imports count. Default: `true`. */
  readonly checkTypeImports?: boolean;
  /** The files that are tests, in place of the built-in set. A list of only `!` patterns takes files out of that set. */
  readonly tests?: OneOrMany;
  /** Whether tests, stories and mocks are checked too. Default: `false`. */
  readonly checkTests?: boolean;
  /** Lets `eslint --fix` apply the suggestions that do not change what the program does. Default: `false`. */
  readonly autofix?: boolean;
}

/** The argument of `defineLayers` for a rule set that has `forbid` or `checkPackages`, and needs no layers. */
export type ConfigWithoutLayers = Omit<LayersConfig, "layers" | "scope"> & { readonly layers?: undefined } & (
    Required<Pick<LayersConfig, "forbid">> | Required<Pick<LayersConfig, "checkPackages">>
  );

/** One layer. */
export interface LayerConfig {
  /** Its name, in messages and in the lists of other layers. */
  readonly name: string;
  /** Its files: patterns from the root, with `*`, `**`, `{a,b}`, `<placeholder>` and a leading `!`, or `tag:name`. */
  readonly files: OneOrMany;
  /** Names of files or folders that mark a module. A matched folder that holds none is a group of modules. */
  readonly markers?: OneOrMany;
  /** A sentence that is added to each report on its files. */
  readonly description?: string;
  /** Its patterns need not match a file yet. */
  readonly optional?: boolean;
  /** The layers that it may import, higher ones too, or `"*"` for all. Default: those below it. */
  readonly mayImport?: OneOrMany;
  /** More layers whose types it may import. Its own name allows its siblings' types, and `"*"` every type. */
  readonly mayImportTypes?: OneOrMany;
  /** The layers, beside its own, whose methods it may call. Default: those whose values it may import. */
  readonly mayCall?: OneOrMany;
  /** Its modules may import each other, but not in a cycle. */
  readonly acyclic?: boolean;
  /** The public files of each module, such as `"index.ts"`. Code outside a module may import only those. */
  readonly entry?: OneOrMany;
  /** Its modules may not import each other. `except` names files, relative to a module, that siblings may import. */
  readonly isolated?: boolean | { readonly except?: OneOrMany };
  /** It imports only its own files, built-ins, and what `packages.allow` and `mayImportTypes` list. */
  readonly leaf?: boolean;
  /** It may use database drivers. */
  readonly database?: boolean;
  /** The packages that it may use. */
  readonly packages?: PackagesConfig;
  /** The globals that it may use. */
  readonly globals?: GlobalsConfig;
}

/** A package's name covers its subpaths and may hold `*`. `fs` and `node:fs` are one name. */
export interface PackagesConfig {
  /** The only npm packages that the layer may use. */
  readonly allow?: OneOrMany;
  /** Packages and built-ins that it may not use: a list, or an object with advice for each name. */
  readonly deny?: DenyList;
  /** Packages and built-ins that no other layer may use. */
  readonly own?: OneOrMany;
}

/** Names such as `console`, `fetch` and `process.exit`. A name covers its members. */
export interface GlobalsConfig {
  /** Globals that the layer may not use: a list, or an object with advice for each name. */
  readonly deny?: DenyList;
  /** Globals that no other layer may use. */
  readonly own?: OneOrMany;
}

/** Names, or an object with advice for each name. */
export type DenyList = OneOrMany | Readonly<Record<string, string>>;

/**
 * Imports that are refused. It needs `to`, `only` or `packages`. Its patterns may also start with `tag:`, `directive:`,
 * `regex:` or `glob:`.
 */
export interface ForbidConfig {
  /** The importing files, in a layer or not. Default: every checked file below the root that `to` does not cover. */
  readonly from?: OneOrMany;
  /** The files that they may not import. A placeholder that `from` has too must have the same value. */
  readonly to?: OneOrMany;
  /** In place of `to`: the only project files that they may import, beside the folder or project that `from` matched. */
  readonly only?: OneOrMany;
  /** The packages and built-ins that they may not import, as in `packages.deny`. It also takes `!`, `regex:` and `npm:`. */
  readonly packages?: DenyList;
  /** Only these exported names are refused. They take `*`, `!` and `regex:`. It cannot go with `transitive`. */
  readonly names?: OneOrMany;
  /** `"types"` allows type-only imports, and `"lazy"` allows `import()`. */
  readonly allow?: "types" | "lazy" | readonly ("types" | "lazy")[];
  /**
   * Also checks what an import loads through other files. The search stops at the files in `except`. With `lazy`,
   * `allow: "lazy"` allows only an `import()` of the target itself. With `types`, type-only imports count too.
   */
  readonly transitive?: boolean | { readonly except?: OneOrMany; readonly lazy?: boolean; readonly types?: boolean };
  /** Makes it a warning, by `no-discouraged-import`. Default: `false`. */
  readonly warn?: boolean;
  /** Its patterns need not match a file yet. */
  readonly optional?: boolean;
  /** Why it is refused, and what to do instead. It ends the message. */
  readonly reason: string;
}

/** The settings of `checkPackages`. */
export interface CheckPackagesConfig {
  /** More files that may use `devDependencies`, beside tests and the configs and scripts of tools. */
  readonly devFiles?: OneOrMany;
  /** Any file may use its own package's `devDependencies`, as in an app that is bundled. Default: `false`. */
  readonly allowDev?: boolean;
  /** What the workspace's root lists counts for every package. Default: `false`. */
  readonly allowRoot?: boolean;
}

/** A permitted breach. */
export interface ExceptionConfig {
  /** The importing files. */
  readonly from: OneOrMany;
  /** What they may use: a pattern, a package or a global. */
  readonly to: OneOrMany;
  /** The only rules whose breaches it permits, named without the prefix. Default: all. */
  readonly rules?: OneOrMany;
  /** It is not reported while nothing uses it. */
  readonly optional?: boolean;
  /** Why it is permitted. */
  readonly reason: string;
}

/** What counts as a database driver. */
export interface DatabaseConfig {
  /** More packages that are drivers. */
  readonly packages?: OneOrMany;
  /** Project files that count as drivers, such as a generated client. */
  readonly files?: OneOrMany;
  /** Whether every layer may import a driver's types. Default: `false`. */
  readonly allowTypes?: boolean;
}
