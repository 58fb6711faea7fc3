import { isRecord } from "../config/json-values.js";
import { configsIn } from "../config/settings.js";
import type { Memo } from "../disk/cache.js";
import { ESLINT_CONFIGS } from "../layers/file-kinds.js";
import { normalizePath, parentOf, resolvePath } from "../layers/paths.js";
import { Codebase } from "./codebase.js";
import { Setup } from "./setup.js";

const MAX_SETUPS = 64;

/** A file to judge, and the configs that apply to it. */
export interface Subject {
  /** Its real path. It need not be on disk. */
  readonly file: string;
  readonly setup: Setup;
}

/** The way in for rules and commands. It owns every cache. */
export class Project {
  readonly codebase: Codebase = new Codebase();
  readonly #lastUsed: WeakMap<object, Setup> = new WeakMap();
  readonly #setups: Map<string, Setup> = new Map();
  readonly #configFolders: Memo<string | undefined> = this.codebase.disk.cache.brief((folder) => {
    if (this.#holdsEslintConfig(folder)) return folder;
    return parentOf(folder) === folder ? undefined : this.#configFolders(parentOf(folder));
  });

  /** The folder of the nearest `eslint.config.*`, from a folder upward. */
  configFolderAbove(folder: string): string | undefined {
    return this.#configFolders(folder);
  }

  /** `setting` is `settings["layer-boundaries"]`, as ESLint has merged it for the file. */
  subject(filename: string, setting: unknown, cwd: string): Subject {
    const { disk } = this.codebase;
    const workingFolder = normalizePath(cwd);
    const given = resolvePath(workingFolder, filename);
    const base = disk.realFolder(this.#configFolders(parentOf(given)) ?? workingFolder);
    return { file: disk.realPath(given), setup: this.#setupFor(setting, base) };
  }

  /** ESLint gives most files the same settings object, so few have to be validated and compared by content. */
  #setupFor(setting: unknown, base: string): Setup {
    const known = isRecord(setting) ? this.#lastUsed.get(setting) : undefined;
    if (known?.base === base) return known;
    const configs = configsIn(setting);
    const key = JSON.stringify([base, configs]);
    const setup = this.#setups.get(key) ?? new Setup(this.codebase, configs, base);
    this.#setups.set(key, setup);
    // An editor that stays open sees a new config with each edit of it.
    if (this.#setups.size > MAX_SETUPS) this.#setups.delete(this.#setups.keys().next().value!);
    this.#lastUsed.set(setting as object, setup);
    return setup;
  }

  #holdsEslintConfig(folder: string): boolean {
    const { entries } = this.codebase.disk.list(folder);
    return ESLINT_CONFIGS.some((name) => entries.has(name));
  }
}
