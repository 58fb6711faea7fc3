import { isInside, relativePath, resolvePath } from "../base/paths.js";
import { SetupError } from "../base/setup-error.js";
import { count } from "../base/text.js";
import { validateConfig } from "../config/validate.js";
import { createFiles } from "../disk/write.js";
import { Project } from "../architecture/project.js";
import { EXCEPTABLE_RULE_NAMES } from "../rules/index.js";
import { CLEAN, type Command } from "./command.js";
import { withCounterparts } from "../adopt/convert/counterparts.js";
import { withScopes } from "../adopt/convert/scopes.js";
import { convert, type Conversion } from "../adopt/convert/index.js";
import { findSources, type Sources } from "../adopt/convert/sources.js";
import { countReports } from "../adopt/count.js";
import { describeCall, describeCount } from "../adopt/describe.js";
import { findLinted } from "../adopt/linted.js";
import { withUniqueNames, type Plan } from "../adopt/plan.js";
import { recognise } from "../adopt/recognise/index.js";
import { Setup } from "../adopt/setup.js";
import { survey, type Survey } from "../adopt/survey.js";
import { Tree } from "../adopt/tree.js";

export const init: Command = async ({ cwd: typed, from }, terminal) => {
  const project = new Project();
  const cwd = project.disk.realFolder(typed);
  const root = project.eslintConfigs.nearestFolder(cwd) ?? cwd;
  const home = project.resolver.manifests.packageOf(cwd)?.folder;
  const start = home !== undefined && isInside(root, home) ? home : root;
  const tree = new Tree(project, root);
  const setup = new Setup(tree);

  const old = await oldRules(tree, cwd, from);
  const { sources, unloaded, withLayers } = await findLinted(tree, { obeysConfigs: setup.joinsConfigs });
  const surveyed = survey(tree, start, sources);
  if (surveyed.files.length === 0)
    throw new SetupError(`there are no source files under ${start}. Run init in the project's folder.`);
  const conversion = convert(tree, old, surveyed);
  const plan = planFor(tree, relativePath(root, start), surveyed, conversion);
  const { files, steps, toInstall } = setup.write(plan, sources, cwd);
  await createFiles(files);

  const reports = countReports(root, plan, [...sources, ...files.keys()], toInstall);
  const { flag } = setup;
  const names = (paths: readonly string[]): string => paths.map((path) => relativePath(cwd, path)).join(", ");
  const paragraphs = [
    `Read ${count(sources.length, "file")}.`,
    ...conversion.report,
    ...plan.calls.flatMap((call) => describeCall(tree, call, sources)),

    describeCount(reports),
    unloaded.length > 0 &&
      `ESLint cannot load ${names(unloaded)} yet, so that count takes in any file that it ignores.`,
    ...steps,
    withLayers.length > 0 &&
      `${names(withLayers)} declares layers already. Calls add up, so replace that one unless you want both.`,
    reports.reports.size > 0
      ? `Then \`layer-boundaries check${flag}\` lists the breaches, and \`layer-boundaries baseline${flag}\` records them so that only new ones fail.`
      : `Then \`layer-boundaries check${flag}\` or \`eslint .${flag}\` holds the code to it.`,
  ];
  terminal.print(paragraphs.filter(Boolean).join("\n\n"));
  return CLEAN;
};

async function oldRules(tree: Tree, cwd: string, from: string | undefined): Promise<Sources> {
  if (from === "none") return { sources: [], unread: [] };
  const named = from === undefined ? undefined : resolvePath(cwd, from);
  if (named !== undefined && !tree.project.disk.isFile(named))
    throw new SetupError(`there is no file at ${named}. Correct the path after --from, or pass --from none.`);
  const found = await findSources(tree, named);
  if (named !== undefined && found.sources.length === 0) {
    const cause = found.unread.length > 0 ? ` They may be in ${found.unread.join(", ")}: install that.` : "";
    throw new SetupError(
      `${named} has no rules that init converts.${cause} \`init --from none\` proposes layers instead.`,
    );
  }
  return found;
}

/** Old rules on cycles and manifests alone say nothing of the architecture, so that is then recognised. */
function planFor(
  tree: Tree,
  start: string,
  { files, packages }: Survey,
  { calls: converted, counterparts }: Conversion,
): Plan {
  const isConverted = converted.length > 0;
  const plan = withCounterparts(tree, isConverted ? converted : recognise(tree, start, files), counterparts);
  const calls = withUniqueNames(isConverted ? withScopes(tree, plan.calls) : plan.calls);
  for (const { config } of calls) validateConfig(config, "the config that init made", EXCEPTABLE_RULE_NAMES);
  // Any layer without `database` refuses drivers, which no old rule asked for.
  const refusesDrivers = calls.some(({ config }) => {
    const architecture = tree.architectureOf(config);
    return config.layers.length > 0 && packages.installed.some((name) => architecture.isDriverPackage(name));
  });
  return { calls, rules: { ...plan.rules, ...(isConverted && refusesDrivers && { "no-direct-db": ["off"] }) } };
}
