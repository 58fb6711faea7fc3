// Works out the folder that a rule set's patterns start from. It is that of the running ESLint config, but ESLint does
// not tell a rule which config that is.
import { lowest, mapNonEmpty, type NonEmpty } from "../base/lists.js";
import { childOf, isInside, parentOf } from "../base/paths.js";
import { judgedPatternsOf } from "../config/policy.js";
import type { Architecture, Architectures, Definition, Definitions } from "./architecture.js";
import { isMadeFrom, readConfigCode } from "./config-code.js";
import type { Project } from "./project.js";

/** What is known about how ESLint came to lint a file. */
export interface LintContext extends Pick<Definitions, "namedConfig" | "refusedRecords"> {
  /** Each with the base path of its `files`, if that is known. */
  readonly definitions: NonEmpty<Definition>;
  readonly cwd: string;
  /** The nearest `eslint.config.*` above the file. ESLint 9 and `--config` may pass over it. */
  readonly nearestConfig: string | undefined;
}

export function locateArchitectures(project: Project, context: LintContext): Architectures {
  const configFolder = project.disk.realFolder(configFolderOf(project, context));
  const all = mapNonEmpty(context.definitions, ({ config, caller, basePath }): Definition => {
    const base = basePath && project.disk.realFolder(basePath);
    const mayUseBasePath = base !== undefined && base !== configFolder && config.root === undefined;
    const usesBasePath =
      mayUseBasePath && startsAtBasePath(project, context, project.architectureOf(config, configFolder), base);
    return { config, caller, basePath: usesBasePath ? base : undefined };
  });
  const { namedConfig, refusedRecords } = context;
  return project.architecturesOf({ all, configFolder, namedConfig, refusedRecords });
}

function configFolderOf(project: Project, { definitions, cwd, nearestConfig }: LintContext): string {
  const { disk, eslintConfigs } = project;
  const { basePath } = lowest(definitions, (each) => each.basePath?.length ?? Infinity);
  const start = basePath ?? cwd;
  const startConfig = eslintConfigs.nearest(start);
  const outer = startConfig ? parentOf(startConfig) : isInside(cwd, start) ? cwd : start;
  if (nearestConfig === undefined || nearestConfig === startConfig) return outer;

  const nearer = parentOf(nearestConfig);
  const architectures = mapNonEmpty(definitions, ({ config }) =>
    project.architectureOf(config, disk.realFolder(nearer)),
  );
  const { graph } = architectures[0];
  const callers = definitions.flatMap(({ caller }) => caller ?? []);
  const declaresRuleSets = (config: string): boolean =>
    callers.length === 0
      ? basePath === undefined || readConfigCode(graph, config).declarers.length > 0
      : callers.some((caller) => isMadeFrom(graph, disk.realPath(config), caller));
  if (!declaresRuleSets(nearestConfig)) return outer;
  if (basePath === undefined) return nearer;
  // `--config app/eslint.config.js` may be the config of a project in `app`, or one for the whole repository.
  const isNamed = startConfig === undefined || !declaresRuleSets(startConfig);
  return isNamed && architectures.some(liesInConfigFolder) ? nearer : outer;
}

function liesInConfigFolder(architecture: Architecture): boolean {
  const { policy, disk, configFolder } = architecture;
  const startsThere = judgedPatternsOf(policy).some((each) => isInside(configFolder, architecture.startOf(each)));
  const isProject = policy.layers.length > 0 || disk.isFile(childOf(configFolder, "package.json"));
  return startsThere && isProject && architecture.fitsItsRoot();
}

/** Under `basePath: "app"`, the pattern "src/ui" starts at app, but "app/src/ui" at the config's folder. */
function startsAtBasePath(project: Project, { cwd }: LintContext, atConfig: Architecture, base: string): boolean {
  const { policy, graph, eslintConfigs, disk, configFolder } = atConfig;
  const config = eslintConfigs.in(configFolder);
  // `--config` also makes the working folder the base path, and that must not move the patterns.
  if (base === disk.realFolder(cwd) && config && !readConfigCode(graph, config).text.includes("basePath")) return false;
  const lists = [...policy.layers.map(({ files }) => files), ...policy.forbid.flatMap(({ from, to }) => [from, to])];
  const starts = lists
    .flatMap((list) => list?.included ?? [])
    .filter(({ fixed }) => fixed.length > 0)
    .map((pattern) => atConfig.startOf(pattern));
  const leadThere = starts.some((start) => isInside(start, base) || isInside(base, start));
  return starts.length > 0 && !leadThere && project.architectureOf(policy.config, base).fitsItsRoot();
}
