import { ESLINT_CONFIGS } from "../base/file-kinds.js";
import { getOrAdd } from "../base/maps.js";
import { childOf, isAbsolute, normalizePath, parentOf, resolvePath } from "../base/paths.js";
import { callsIn, NAMESPACE, type Call } from "../config/settings.js";
import type { Memo } from "../disk/cache.js";
import { Disk } from "../disk/disk.js";
import type { Architecture, Readers } from "../graph/architecture.js";
import { Peers } from "../graph/peers.js";
import { Sources } from "../graph/sources.js";
import type { PlacedFile } from "../graph/target.js";
import { Resolver } from "../resolve/resolver.js";
import { EXCEPTABLE_RULE_NAMES, RULES } from "../rules/index.js";
import type { ActiveRules, Breach, ProjectQueries, Rule } from "../rules/rule.js";
import { Baseline } from "./baseline.js";
import { checkFile, isChecked, type FileToCheck } from "./check-file.js";
import { LayerChecks } from "./layer-checks.js";
import { readContents } from "./read-contents.js";

const MAX_CONFIGS_KEPT = 64;

/** Owns every cache. The plugin has one for its process, and each command has one. */
export class Project implements Readers, ProjectQueries {
  readonly disk: Disk = new Disk();
  readonly resolver: Resolver = new Resolver(this.disk);
  readonly sources: Sources = new Sources(this.disk);
  /** A command sets it before it places any file. */
  planned: string | undefined;
  readonly baselineAt: Memo<Baseline> = this.disk.cache.lasting((root) => new Baseline(this.disk, root));
  readonly configFolderAbove: Memo<string | undefined> = this.disk.cache.brief((folder) => {
    if (this.configFileIn(folder) !== undefined) return folder;
    return parentOf(folder) === folder ? undefined : this.configFolderAbove(parentOf(folder));
  });
  /** For a folder as ESLint or a user spells it: the real paths of itself and of the nearest config's folder. */
  readonly #lintedFolder: Memo<{ real: string; configFolder: string | undefined }> = this.disk.cache.brief((typed) => {
    const folder = resolvePath("/", typed);
    const configFolder = this.configFolderAbove(folder);
    return { real: this.disk.realFolder(folder), configFolder: configFolder && this.disk.realFolder(configFolder) };
  });
  /** ESLint gives most files the same settings object, so few have to be validated and compared by content. */
  readonly #bySetting: WeakMap<object, Peers> = new WeakMap();
  readonly #byContent: Map<string, Peers> = new Map();
  readonly #checks: WeakMap<ActiveRules, WeakMap<object, LayerChecks>> = new WeakMap();

  configFileIn(folder: string): string | undefined {
    const { entries } = this.disk.list(folder);
    return ESLINT_CONFIGS.filter((name) => entries.has(name))
      .map((name) => childOf(folder, name))
      .find((path) => this.disk.isFile(path));
  }

  /** `settings` are as ESLint has merged them for the file. */
  fileToCheck(
    filename: string,
    cwd: string,
    settings: Readonly<Record<string, unknown>>,
    rules: ActiveRules,
  ): FileToCheck {
    const setting = settings[NAMESPACE];
    const slash = Math.max(filename.lastIndexOf("/"), filename.lastIndexOf("\\")) + 1;
    const typed = filename.slice(0, slash);
    const folder = this.#lintedFolder(isAbsolute(typed) ? typed : resolvePath(normalizePath(cwd), typed));
    const configFolder = folder.configFolder ?? this.disk.realFolder(normalizePath(cwd));
    let peers = this.#bySetting.get(setting as object);
    if (peers?.all[0]!.configFolder !== configFolder) {
      peers = this.peersFor(callsIn(settings, EXCEPTABLE_RULE_NAMES), configFolder);
      this.#bySetting.set(setting as object, peers);
    }
    const path = this.disk.realPathIn(folder.real, filename.slice(slash));
    return { project: this, path, architectures: peers.near(path), rules };
  }

  peersFor(calls: readonly Call[], configFolder: string): Peers {
    // An editor that stays open sees a new config with each edit of it.
    if (this.#byContent.size > MAX_CONFIGS_KEPT) this.#byContent.delete(this.#byContent.keys().next().value!);
    return getOrAdd(this.#byContent, JSON.stringify([configFolder, calls]), () => new Peers(this, calls, configFolder));
  }

  /** The checks for the layer of a file. Files share them if they are given the same `rules` object. */
  checksFor(architecture: Architecture, { place }: PlacedFile, rules: ActiveRules): LayerChecks {
    const byLayer = getOrAdd(this.#checks, rules, () => new WeakMap());
    return getOrAdd(
      byLayer,
      place?.layer ?? architecture,
      () => new LayerChecks(this, architecture, place?.layer, rules),
    );
  }

  breachesOnDisk(
    path: string,
    architectures: readonly Architecture[],
    includes: (rule: Rule) => boolean,
  ): Breach[] | undefined {
    if (!isChecked({ path, architectures })) return [];
    const chosen = RULES.filter((rule) => !rule.reportsOnSetup && includes(rule));
    const rules = new Map(chosen.map((rule) => [rule, rule.strictestOptions ?? []]));
    const file = { project: this, path, architectures, rules };
    const contents = readContents(file);
    return contents && checkFile(file, contents);
  }
}
