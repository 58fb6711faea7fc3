// The project's own ESLint, which knows its config, ignores, severities, disable comments and formatters.
import { createRequire } from "node:module";
import type * as Eslint from "eslint";
import type { ESLint, Linter } from "eslint";
import { Project } from "../architecture/project.js";
import { COMPONENT_EXTENSIONS, isComponent, LAYERS_FILE } from "../base/file-kinds.js";
import { getOrAdd, once } from "../base/maps.js";
import { childOf, normalizePath, parentOf, relativePath, resolvePath } from "../base/paths.js";
import { SetupError } from "../base/setup-error.js";
import { COMMAND_SETTING, NAMESPACE, PACKAGE_NAME, type Settings } from "../config/settings.js";
import type { CommandSettings } from "../eslint/parsed-file.js";
import { RULES } from "../rules/index.js";
import type { ActiveRules, Rule } from "../rules/rule.js";
import { activeRulesOf, type RuleSettings } from "./lint/results.js";

/** What the config says about one file. */
export interface FileConfig {
  readonly settings: Settings;
  readonly rules: RuleSettings;
  readonly activeRules: ActiveRules;
  /** The names under which the plugin is registered. */
  readonly prefixes: readonly string[];
  readonly linterOptions: Linter.LinterOptions | undefined;
  readonly hasProcessor: boolean;
  /** With ESLint's "default" one, which reads only JavaScript. It has "none" for a component that it passes over. */
  readonly parser: "own" | "default" | "none";
}

interface ComputedConfig extends Pick<Linter.Config, "plugins" | "processor" | "settings" | "linterOptions"> {
  readonly rules?: Record<string, [severity: 0 | 1 | 2, ...options: unknown[]]>;
  readonly languageOptions?: { readonly parser?: { readonly name?: string } };
}

/** ESLint's own errors are about the user's set-up, so their stacks say nothing. */
export async function orSetupError<Result>(what: string, action: () => Promise<Result>): Promise<Result> {
  try {
    return await action();
  } catch (error) {
    const { name, message = String(error), stack } = error as Error;
    throw new SetupError(
      name === "LayerBoundariesSetupError" ? String(stack).replace(`${NAMESPACE}: `, "") : `${what}: ${message}`,
    );
  }
}

/** The project's own, if that is new enough. Else the one that was installed with the plugin. */
export function loadEslint(folder: string): typeof Eslint {
  let version: string | undefined;
  for (const from of [childOf(folder, "index.js"), import.meta.url]) {
    try {
      const eslint = createRequire(from)("eslint") as typeof Eslint;
      version = eslint.Linter.version;
      if (Number.parseInt(version) >= 9) return eslint;
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      // Node reads the nearest package.json first, and says so if that is broken.
      if (code !== "MODULE_NOT_FOUND") throw new SetupError(`cannot load ESLint: ${message}`);
    }
  }
  if (version !== undefined) throw new SetupError(`ESLint ${version} is too old. Install ESLint 9 or 10.`);
  throw new SetupError("ESLint is not installed. Run: npm install --save-dev eslint");
}

export class Host {
  readonly project: Project;
  readonly cwd: string;
  /** Where the whole project starts. */
  readonly folder: string;
  /** The ESLint config of that folder. */
  readonly config: string;
  /** The one config for all files, if --config names it. */
  readonly namedConfig: string | undefined;
  readonly commandSettings: CommandSettings;
  readonly linter: () => Linter;
  /** The names under which any config so far has registered the plugin. */
  readonly #prefixes: Set<string> = new Set();
  readonly #ESLint: typeof ESLint;
  /** The instance for the config of `folder`. */
  readonly #own: ESLint;
  readonly #searching: ESLint;
  /** It tells a component that is ignored from one that no config reaches. */
  #withComponents: ESLint | undefined;
  /** The files that `#own` has a config for. */
  readonly #knownToOwn: Set<string> = new Set();
  /** ESLint gives files with the same config the same object. */
  readonly #fileConfigs: WeakMap<ComputedConfig, FileConfig> = new WeakMap();

  constructor(
    { cwd, config, refusedRecords }: { cwd: string; config?: string } & Pick<CommandSettings, "refusedRecords">,
    project: Project = new Project(),
  ) {
    const { disk, eslintConfigs } = project;
    this.project = project;
    this.cwd = cwd;
    this.namedConfig = config === undefined ? undefined : resolvePath(cwd, config);
    if (this.namedConfig !== undefined && !disk.isFile(this.namedConfig)) {
      throw new SetupError(`there is no ESLint config at ${this.namedConfig}. Correct the path after --config.`);
    }
    const path = this.namedConfig ?? eslintConfigs.nearest(cwd);
    if (path === undefined) {
      const written = disk.nearestAbove(cwd, LAYERS_FILE);
      const advice = written
        ? `Pass --config ${relativePath(cwd, written)}.`
        : "Run `layer-boundaries init` to write one, or pass --config.";
      throw new SetupError(`there is no eslint.config.* in ${cwd} or above it. ${advice}`);
    }
    this.config = path;
    this.folder = config === undefined ? parentOf(path) : cwd;
    this.commandSettings = {
      namedConfig: this.namedConfig === undefined ? null : disk.realPath(this.namedConfig),
      refusedRecords,
    };
    const eslint = loadEslint(cwd);
    this.#ESLint = eslint.ESLint;
    this.linter = once(() => new eslint.Linter());
    this.#searching = this.newEslint({});
    // ESLint 10 searches upward from each folder for its config, which takes a second for a thousand folders.
    this.#own =
      config === undefined && this.folder === cwd ? this.newEslint({ overrideConfigFile: path }) : this.#searching;
  }

  newEslint(options: ESLint.Options): ESLint {
    return new this.#ESLint({ cwd: this.cwd, overrideConfigFile: this.namedConfig, ...options });
  }

  /** Undefined for a file that ESLint ignores, or that holds no code to it. */
  async configFor(file: string): Promise<FileConfig | undefined> {
    const hasOtherConfig = this.project.eslintConfigs.nearestFolder(parentOf(file)) !== this.folder;
    const own = await this.#configBy(this.#own, file, { isPassedOver: false });
    if (own) this.#knownToOwn.add(file);
    const config = hasOtherConfig ? await this.#configBy(this.#searching, file, { isPassedOver: false }) : own;
    if (config || !isComponent(file)) return config;
    this.#withComponents ??= this.newEslint({
      overrideConfig: { files: COMPONENT_EXTENSIONS.map((each) => `**/*.${each}`) },
    });
    return this.#configBy(this.#withComponents, file, { isPassedOver: true });
  }

  async #configBy(eslint: ESLint, file: string, facts: { isPassedOver: boolean }): Promise<FileConfig | undefined> {
    const config: ComputedConfig | undefined = await orSetupError("ESLint cannot load its config", () =>
      eslint.calculateConfigForFile(file),
    );
    return config && getOrAdd(this.#fileConfigs, config, () => this.#read(config, facts));
  }

  /** A formatter asks its instance about the rules of each result, which throws for a file that it would not lint. */
  loadFormatter(name: string | undefined): Promise<ESLint.Formatter> {
    const eslint = this.#own;
    eslint.getRulesMetaForResults = (results): ReturnType<ESLint["getRulesMetaForResults"]> =>
      this.#ESLint.prototype.getRulesMetaForResults.call(
        eslint,
        results.filter(({ filePath }) => this.#knownToOwn.has(normalizePath(filePath))),
      );
    return eslint.loadFormatter(name);
  }

  /** ESLint 10 obeys a config in a subfolder, unless the config above it ignores that whole folder. */
  async entersFolder(folder: string): Promise<boolean> {
    const outer = this.project.eslintConfigs.nearestFolder(parentOf(folder));
    if (this.namedConfig !== undefined || outer === undefined || this.#ESLint.version.startsWith("9.")) return true;
    const eslint = this.newEslint({ cwd: outer, overrideConfigFile: this.project.eslintConfigs.in(outer) });
    const ignored = await orSetupError("ESLint cannot load its config", () =>
      Promise.all(["index.js", "index.ts"].map((name) => eslint.isPathIgnored(childOf(folder, name)))),
    );
    return ignored.includes(false);
  }

  #read(config: ComputedConfig, { isPassedOver }: { isPassedOver: boolean }): FileConfig {
    const prefixes = Object.entries(config.plugins ?? {}).flatMap(([name, plugin]) =>
      plugin.meta?.name === PACKAGE_NAME ? name : [],
    );
    const rules: Record<string, RuleSettings[string]> = {};
    for (const prefix of prefixes) {
      this.#prefixes.add(prefix);
      for (const { name } of RULES) {
        const [severity = 0, ...options] = config.rules?.[`${prefix}/${name}`] ?? [];
        if (severity !== 0) rules[name] ??= { id: `${prefix}/${name}`, severity, options };
      }
    }
    return {
      settings: { ...config.settings, [COMMAND_SETTING]: this.commandSettings },
      rules,
      activeRules: activeRulesOf(rules),
      prefixes,
      linterOptions: config.linterOptions,
      hasProcessor: Boolean(config.processor),
      parser: isPassedOver ? "none" : config.languageOptions?.parser?.name === "espree" ? "default" : "own",
    };
  }

  /** The plugin's rule behind an id, if it is one. */
  ruleOf(id: string | null): Rule | undefined {
    const [, prefix = "", name] = /^(.*)\/(.*)$/.exec(id ?? "") ?? [];
    return this.#prefixes.has(prefix) ? RULES.find((rule) => rule.name === name) : undefined;
  }
}
