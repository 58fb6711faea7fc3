// The project's own ESLint, which knows its config, ignores, severities, disable comments and formatters.
import { createRequire } from "node:module";
import type { ESLint, Linter } from "eslint";
import { LAYERS_FILE } from "../base/file-kinds.js";
import { getOrAdd } from "../base/maps.js";
import { childOf, parentOf, relativePath, resolvePath } from "../base/paths.js";
import { SetupError } from "../base/setup-error.js";
import { NAMESPACE, PACKAGE_NAME } from "../config/settings.js";
import { Project } from "../engine/project.js";
import { RULES } from "../rules/index.js";
import type { ActiveRules, Rule } from "../rules/rule.js";
import type { Invocation } from "./command.js";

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
  readonly eslint: ESLint;
  /** The names under which any config so far has registered the plugin. */
  readonly prefixes: Set<string> = new Set();
  readonly #ESLint: typeof ESLint;
  readonly #searching: ESLint;
  readonly #configFile: string | undefined;
  /** ESLint gives files with the same config the same object. */
  readonly #fileConfigs: WeakMap<ComputedConfig, FileConfig> = new WeakMap();

  constructor({ cwd, config }: Pick<Invocation, "cwd" | "config">, project: Project = new Project()) {
    this.project = project;
    this.cwd = cwd;
    this.#configFile = config === undefined ? undefined : resolvePath(cwd, config);
    if (this.#configFile !== undefined && !project.disk.isFile(this.#configFile)) {
      throw new SetupError(`there is no ESLint config at ${this.#configFile}. Correct the path after --config.`);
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
    this.eslint = own === undefined ? this.#searching : this.newEslint({ overrideConfigFile: own });
  }

  /** Whether --config names the one config for all files. */
  get hasNamedConfig(): boolean {
    return this.#configFile !== undefined;
  }

  newEslint(options: ESLint.Options): ESLint {
    return new this.#ESLint({ cwd: this.cwd, overrideConfigFile: this.#configFile, ...options });
  }

  /** The nearest folder with bulk suppressions of the plugin's rules, if ESLint can apply them here. Before 10.1, only its command line does. */
  suppressionsFolder(): string | undefined {
    const [major = 0, minor = 0] = this.#ESLint.version.split(".").map(Number);
    if (major < 10 || (major === 10 && minor < 1)) return undefined;
    const file = this.project.disk.nearestAbove(this.cwd, "eslint-suppressions.json");
    if (file === undefined) return undefined;
    const text = this.project.disk.readText(file);
    // Most have only other rules. ESLint says what is wrong with one that cannot be read.
    if (typeof text === "string" && ![...this.prefixes].some((prefix) => text.includes(`"${prefix}/`)))
      return undefined;
    const folder = parentOf(file);
    // The patterns of a config that --config names start at the working folder, so that must stay.
    return folder === this.cwd || !this.hasNamedConfig ? folder : undefined;
  }

  /** Undefined for a file that ESLint does not lint. */
  async configFor(file: string): Promise<FileConfig | undefined> {
    const hasOtherConfig = this.project.configFolderAbove(parentOf(file)) !== this.folder;
    const config = (await orSetupError("ESLint cannot load its config", async () => {
      // A formatter accepts only results for files that its own instance has seen.
      const own: unknown = await this.eslint.calculateConfigForFile(file);
      return hasOtherConfig ? this.#searching.calculateConfigForFile(file) : own;
    })) as ComputedConfig | undefined;
    return config && getOrAdd(this.#fileConfigs, config, () => this.#read(config));
  }

  /** ESLint 10 obeys a config in a subfolder, unless the config above it ignores that whole folder. */
  async entersFolder(folder: string): Promise<boolean> {
    const outer = this.project.configFolderAbove(parentOf(folder));
    if (this.#configFile !== undefined || outer === undefined || this.#ESLint.version.startsWith("9.")) return true;
    const eslint = this.newEslint({ cwd: outer, overrideConfigFile: this.project.configFileIn(outer) });
    const ignored = await orSetupError("ESLint cannot load its config", () =>
      Promise.all(["index.js", "index.ts"].map((name) => eslint.isPathIgnored(childOf(folder, name)))),
    );
    return ignored.includes(false);
  }

  #read(config: ComputedConfig): FileConfig {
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
    return { settings: config.settings ?? {}, rules, errors, prefixes, hasProcessor, hasDefaultParser };
  }

  /** The plugin's rule behind an id, if it is one. */
  ruleOf(id: string | null): Rule | undefined {
    const slash = id?.lastIndexOf("/") ?? -1;
    return slash > 0 && this.prefixes.has(id!.slice(0, slash))
      ? RULES.find(({ name }) => name === id!.slice(slash + 1))
      : undefined;
  }
}
