import type { Architectures } from "../architecture/architecture.js";
import { isJudged } from "../architecture/bans.js";
import { locateArchitectures, type LintContext } from "../architecture/locate.js";
import type { Project } from "../architecture/project.js";
import { mapNonEmpty } from "../base/lists.js";
import { getOrAdd, oncePer } from "../base/maps.js";
import { isAbsolute, normalizePath, resolvePath } from "../base/paths.js";
import { COMMAND_SETTING, configsIn, type Settings } from "../config/settings.js";
import type { Memo } from "../disk/cache.js";
import { EXCEPTABLE_RULE_NAMES } from "../rules/index.js";
import type { ActiveRules } from "../rules/rule.js";

export interface FileToCheck {
  /** Its real path. It need not be on disk. */
  readonly path: string;
  readonly architectures: Architectures;
  readonly rules: ActiveRules;
  /** Set while the baseline is being written, so that it hides nothing. */
  readonly writesBaseline?: boolean;
  /** Set to get the breach of every rule that an import breaks, and not only that of the first. */
  readonly asksEveryRule?: boolean;
}

type FolderInRun = readonly [folder: string, cwd: string];
/** From a folder, as ESLint spells it, to its real path and its architectures. */
type Locator = Memo<{ readonly realFolder: string; readonly architectures: Architectures }, FolderInRun>;

/** ESLint gives most files the same settings object, so few have to be validated. */
const locatorsOf = oncePer((_: Project) => new WeakMap<Settings, Locator>());

/** `settings` are as ESLint has merged them for the file. */
export function fileToCheck(
  project: Project,
  { filename, cwd, settings }: { filename: string; cwd: string; settings: Settings },
  rules: ActiveRules,
): FileToCheck {
  const slash = Math.max(filename.lastIndexOf("/"), filename.lastIndexOf("\\")) + 1;
  const locate = getOrAdd(locatorsOf(project), settings, () => locatorFor(project, settings));
  const { realFolder, architectures } = locate([filename.slice(0, slash), cwd]);
  return { path: project.disk.realPathIn(realFolder, filename.slice(slash)), architectures, rules };
}

function locatorFor(project: Project, settings: Settings): Locator {
  const { disk, eslintConfigs } = project;
  const configs = configsIn(settings, EXCEPTABLE_RULE_NAMES);
  const { namedConfig, refusedRecords } = (settings[COMMAND_SETTING] ?? {}) as Partial<LintContext>;
  const probes = [...new Set(configs.map(({ basePaths }) => basePaths))];
  const locate = disk.cache.brief(
    ([folder, cwd]: FolderInRun) => {
      const definitions = mapNonEmpty(configs, ({ config, caller, basePaths }) => ({
        config,
        caller: caller && disk.realPath(caller),
        basePath: basePaths?.().get(folder),
      }));
      const nearestConfig = eslintConfigs.nearest(folder);
      return locateArchitectures(project, {
        definitions,
        cwd: normalizePath(cwd),
        nearestConfig,
        namedConfig,
        refusedRecords,
      });
    },
    ([folder, cwd]) => [cwd, eslintConfigs.nearest(folder), ...probes.map((each) => each?.().get(folder))].join("\0"),
  );
  return disk.cache.brief(
    ([spelt, cwd]: FolderInRun) => {
      const folder = resolvePath(isAbsolute(spelt) ? "/" : normalizePath(cwd), spelt);
      return { realFolder: disk.realFolder(folder), architectures: locate([folder, cwd]) };
    },
    ([spelt, cwd]) => `${cwd}\0${spelt}`,
  );
}

/** False for a test, and for a file that `ignore` covers. */
export function isChecked({ path, architectures }: Pick<FileToCheck, "path" | "architectures">): boolean {
  return architectures.applyingTo(path).some((architecture) => architecture.file(path).isChecked);
}

/** False for a test, an ignored file, and a file that no layer, item of `forbid` or `checkPackages` covers. */
export function isJudgedFile({ path, architectures }: Pick<FileToCheck, "path" | "architectures">): boolean {
  return architectures.applyingTo(path).some((architecture) => {
    const file = architecture.file(path);
    return file.isChecked && isJudged(architecture, file);
  });
}
