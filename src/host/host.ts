// The project's own ESLint, which knows its config, ignores, severities, disable comments and formatters.
import { createRequire } from "node:module";
import type { ESLint, Linter } from "eslint";
import { COMPONENT_EXTENSIONS, isComponent, LAYERS_FILE } from "../base/file-kinds.js";
import { getOrAdd } from "../base/maps.js";
import { childOf, normalizePath, parentOf, relativePath, resolvePath } from "../base/paths.js";
import { SetupError } from "../base/setup-error.js";
import { NAMED_CONFIG_SETTING, NAMESPACE, PACKAGE_NAME } from "../config/settings.js";
import { Project } from "../check/project.js";
import { RULES } from "../rules/index.js";
import type { ActiveRules, Rule } from "../rules/rule.js";
import type { Invocation } from "../cli/command.js";

/** What the config says about one file. */
export interface FileConfig {
  readonly settings: Readonly<Record<string, unknown>>;
  readonly rules: ActiveRules;
  /** Those of the rules that are errors. */
  readonly errors: ReadonlySet<Rule>;
  /** The names under which the plugin is registered. */
  readonly prefixes: readonly string[];
  readonly hasProcessor: boolean;
  readonly hasDefaultParser: boolean;
  /** Set for a component that ESLint passes over, since no config gives it a parser. */
  readonly lacksParser: boolean;
}

interface ComputedConfig extends Pick<Linter.Config, "plugins" | "processor" | "settings"> {
  readonly rules?: Record<string, [severity: number, ...options: unknown[]]>;
  readonly languageOptions?: { readonly parser?: { readonly name?: string } };
}

/** ESLint's own errors are about the user's set-up, so their stacks say nothing. */
export async function orSetupError<Result>(what: string, action: () => Promise<Result>): Promise<Result> {
  try {
    return await action();
  } catch (error) {
    const { name, message = String(error), stack } = error as Error;
    throw new SetupError(
      name === "LayerBoundariesSetupError" ? stack!.replace(`${NAMESPACE}: `, "") : `${what}: ${message}`,
    );
  }
}

function loadEslint(folder: string): typeof ESLint {
  for (const from of [childOf(folder, "index.js"), import.meta.url]) {
    try {
      return (createRequire(from)("eslint") as { ESLint: typeof ESLint }).ESLint;
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      // Node reads the nearest package.json first, and says so if that is broken.
      if (code !== "MODULE_NOT_FOUND") throw new SetupError(`cannot load ESLint: ${message}`);
    }
  }
  throw new SetupError("ESLint is not installed. Run: npm install --save-dev eslint");
}

export class Host {
  readonly project: Project;
  readonly cwd: string;
  /** Where the whole project starts. */
  readonly folder: string;
  /** The names under which any config so far has registered the plugin. */
  readonly prefixes: Set<string> = new Set();
  /** The one config for all files, if --config names it. */
  readonly namedConfig: string | undefined;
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

  constructor({ cwd, config }: Pick<Invocation, "cwd" | "config">, project: Project = new Project()) {
    this.project = project;
    this.cwd = cwd;
    this.namedConfig = config === undefined ? undefined : resolvePath(cwd, config);
    if (this.namedConfig !== undefined && !project.disk.isFile(this.namedConfig)) {
      throw new SetupError(`there is no ESLint config at ${this.namedConfig}. Correct the path after --config.`);
    }
    const folder = config === undefined ? project.configFolderAbove(cwd) : cwd;
    if (folder === undefined) {
      const written = project.disk.nearestAbove(cwd, LAYERS_FILE);
      const advice = written
        ? `Pass --config ${relativePath(cwd, written)}.`
        : "Run `layer-boundaries init` to write one, or pass --config.";
      throw new SetupError(`there is no eslint.config.* in ${cwd} or above it. ${advice}`);
    }
    this.folder = folder;
    this.#ESLint = loadEslint(cwd);
    if (Number.parseInt(this.#ESLint.version) < 9)
      throw new SetupError(`ESLint ${this.#ESLint.version} is too old. Install ESLint 9 or 10.`);
    this.#searching = this.newEslint({});
    // ESLint 10 searches upward from each folder for its config, which takes a second for a thousand folders.
    const own = config === undefined && folder === cwd ? project.configFileIn(folder) : undefined;
    this.#own = own === undefined ? this.#searching : this.newEslint({ overrideConfigFile: own });
  }

  /** What a command adds to the settings of each file. */
  get settings(): Record<string, unknown> {
    return { [NAMED_CONFIG_SETTING]: this.namedConfig ?? null };
  }

  newEslint(options: ESLint.Options): ESLint {
    return new this.#ESLint({ cwd: this.cwd, overrideConfigFile: this.namedConfig, ...options });
  }

  /** Undefined for a file that ESLint ignores, or that holds no code to it. */
  async configFor(file: string): Promise<FileConfig | undefined> {
    const hasOtherConfig = this.project.configFolderAbove(parentOf(file)) !== this.folder;
    const own = await this.#configBy(this.#own, file, { lacksParser: false });
    if (own) this.#knownToOwn.add(file);
    const config = hasOtherConfig ? await this.#configBy(this.#searching, file, { lacksParser: false }) : own;
    if (config || !isComponent(file)) return config;
    this.#withComponents ??= this.newEslint({
      overrideConfig: { files: COMPONENT_EXTENSIONS.map((each) => `**/*.${each}`) },
    });
    return this.#configBy(this.#withComponents, file, { lacksParser: true });
  }

  async #configBy(
    eslint: ESLint,
    file: string,
    facts: Pick<FileConfig, "lacksParser">,
  ): Promise<FileConfig | undefined> {
    const config: ComputedConfig | undefined = await orSetupError("ESLint cannot load its config", () =>
      eslint.calculateConfigForFile(file),
    );
    return config && getOrAdd(this.#fileConfigs, config, () => ({ ...this.#read(config), ...facts }));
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
    const outer = this.project.configFolderAbove(parentOf(folder));
    if (this.namedConfig !== undefined || outer === undefined || this.#ESLint.version.startsWith("9.")) return true;
    const eslint = this.newEslint({ cwd: outer, overrideConfigFile: this.project.configFileIn(outer) });
    const ignored = await orSetupError("ESLint cannot load its config", () =>
      Promise.all(["index.js", "index.ts"].map((name) => eslint.isPathIgnored(childOf(folder, name)))),
    );
    return ignored.includes(false);
  }

  #read(config: ComputedConfig): Omit<FileConfig, "lacksParser"> {
    const prefixes = Object.entries(config.plugins ?? {}).flatMap(([name, plugin]) =>
      plugin.meta?.name === PACKAGE_NAME ? name : [],
    );
    const rules = new Map<Rule, unknown[]>();
    const errors = new Set<Rule>();
    for (const prefix of prefixes) {
      this.prefixes.add(prefix);
      for (const rule of RULES) {
        const [severity = 0, ...options] = config.rules?.[`${prefix}/${rule.name}`] ?? [];
        if (severity > 0) rules.set(rule, options);
        if (severity > 1) errors.add(rule);
      }
    }
    const hasDefaultParser = config.languageOptions?.parser?.name === "espree";
    const hasProcessor = Boolean(config.processor);
    return {
      settings: { ...config.settings, ...this.settings },
      rules,
      errors,
      prefixes,
      hasProcessor,
      hasDefaultParser,
    };
  }

  /** The plugin's rule behind an id, if it is one. */
  ruleOf(id: string | null): Rule | undefined {
    const slash = id?.lastIndexOf("/") ?? -1;
    return slash > 0 && this.prefixes.has(id!.slice(0, slash))
      ? RULES.find(({ name }) => name === id!.slice(slash + 1))
      : undefined;
  }
}
