/** Wherever a list is taken, one string is too. */
export type OneOrMany = string | readonly string[];

/** The argument of `defineLayers`. It is plain JSON. */
export interface LayersConfig {
  /** The layers, top first. A layer may import itself and the layers below it. */
  readonly layers: readonly LayerConfig[];
  /** Tells calls of `defineLayers` apart, and starts each message of this one. */
  readonly name?: string;
  /** The folder that patterns start from. Default: that of the nearest `eslint.config.*` above the file. */
  readonly root?: string;
  /** Where every file must be in a layer. Default: the deepest folder that holds all layers. */
  readonly scope?: OneOrMany;
  /** Files that get no reports. Imports of them are still judged. */
  readonly ignore?: OneOrMany;
  /** Imports that are refused, each with its reason: for what an order of layers cannot say. */
  readonly forbid?: readonly ForbidConfig[];
  /** Holds imports to what each package.json lists and exports. Default: `false`. */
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
  /** Lets `--fix` apply a suggestion that keeps every name, and adds or drops no file with an effect. Default: `false`. */
  readonly autofix?: boolean;
}

/** The argument of `defineLayers` for a call that has `forbid` or `checkPackages`, and needs no layers. */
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
  /** Its purpose. It ends each message about its files. */
  readonly description?: string;
  /** Its patterns may cover no file yet. */
  readonly optional?: boolean;
  /** The layers that it may import, higher ones too, or `"*"` for all. Default: those below it. */
  readonly mayImport?: OneOrMany;
  /** Layers, higher ones too, whose types it may import. `"*"` frees every type, its own name its siblings' types. */
  readonly mayImportTypes?: OneOrMany;
  /** The layers, beside its own, whose methods it may call. Default: those whose values it may import. */
  readonly mayCall?: OneOrMany;
  /** Its modules may import each other, but not in a cycle. */
  readonly acyclic?: boolean;
  /** Files, relative to a module, that code outside that module's folder may import. */
  readonly entry?: OneOrMany;
  /** Closes its modules to their siblings. `except` names files, relative to a module, that siblings may import. */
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
  /** Packages and built-ins that it may not use: a list, or a record from name to advice. */
  readonly deny?: DenyList;
  /** Packages and built-ins that no other layer may use. */
  readonly own?: OneOrMany;
}

/** Names such as `console`, `fetch` and `process.exit`. A name covers its members. */
export interface GlobalsConfig {
  /** Globals that the layer may not use: a list, or a record from name to advice. */
  readonly deny?: DenyList;
  /** Globals that no other layer may use. */
  readonly own?: OneOrMany;
}

/** Names, or a record from each name to the advice that its reports give. */
export type DenyList = OneOrMany | Readonly<Record<string, string>>;

/**
 * Imports that are refused. It needs `to`, `only` or `packages`. Its patterns may also start with `tag:`, `directive:`,
 * `regex:` or `glob:`.
 */
export interface ForbidConfig {
  /** The files that it holds for, in a layer or not. Default: every checked file below the root that `to` does not cover. */
  readonly from?: OneOrMany;
  /** The files that they may not import. A placeholder that `from` has too must have the same value. */
  readonly to?: OneOrMany;
  /** In place of `to`: the only project files that they may import, beside the folder or project that `from` matched. */
  readonly only?: OneOrMany;
  /** The packages and built-ins that they may not import, as in `packages.deny`. It also takes `!`, `regex:` and `npm:`. */
  readonly packages?: DenyList;
  /** Only these exported names are refused. They take `*`, `!` and `regex:`. It cannot go with `transitive`. */
  readonly names?: OneOrMany;
  /** `"types"` frees type-only imports, and `"lazy"` frees `import()`, at every link of a chain. */
  readonly allow?: "types" | "lazy" | readonly ("types" | "lazy")[];
  /**
   * Judges all that an import loads at run time. `except` names files that are neither judged nor entered. With `lazy`,
   * a chain goes on through `import()`, and `allow: "lazy"` frees only an `import()` of the forbidden thing itself. With
   * `types`, type-only imports count at every link.
   */
  readonly transitive?: boolean | { readonly except?: OneOrMany; readonly lazy?: boolean; readonly types?: boolean };
  /** Makes it a warning, by `no-discouraged-import`. Default: `false`. */
  readonly warn?: boolean;
  /** Its patterns may cover no file yet. */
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
  /** What the workspace's root lists counts for its members, each kind as that kind. Default: `false`. */
  readonly allowRoot?: boolean;
}

/** A permitted breach. */
export interface ExceptionConfig {
  /** The files that may commit it: a pattern. */
  readonly from: OneOrMany;
  /** What they may use: a pattern, a package or a global. */
  readonly to: OneOrMany;
  /** The only rules whose breaches it permits, named without the prefix. Default: all. */
  readonly rules?: OneOrMany;
  /** It may cover no breach yet. */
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
