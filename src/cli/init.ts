import { oldRules, planFor } from "../adopt/choose-plan.js";
import { convert } from "../adopt/convert/index.js";
import { countReports } from "../adopt/count.js";
import { describeCall, describeCount } from "../adopt/describe.js";
import { findLinted } from "../adopt/linted.js";
import { Setup } from "../adopt/setup.js";
import { survey } from "../adopt/survey.js";
import { Tree } from "../adopt/tree.js";
import { Project } from "../architecture/project.js";
import { isInside, relativePath } from "../base/paths.js";
import { SetupError } from "../base/setup-error.js";
import { count } from "../base/text.js";
import { createFiles } from "../disk/write.js";
import { CLEAN, type Command } from "./command.js";

export const init: Command = async ({ cwd: typed, from }, terminal) => {
  const project = new Project();
  const cwd = project.disk.realFolder(typed);
  const root = project.eslintConfigs.nearestFolder(cwd) ?? cwd;
  const home = project.resolver.manifests.packageOf(cwd)?.folder;
  const start = home !== undefined && isInside(root, home) ? home : root;
  const tree = new Tree(project, root);
  const setup = new Setup(tree);

  const old = await oldRules(tree, cwd, from);
  const linted = await findLinted(tree, { obeysConfigs: setup.joinsConfigs });
  const { sources, unloaded, withLayers } = linted;
  const surveyed = survey(tree, start, sources);
  if (surveyed.files.length === 0)
    throw new SetupError(`there are no source files under ${start}. Run init in the project's folder.`);
  const conversion = convert(tree, old, surveyed);
  const plan = planFor(tree, relativePath(root, start), surveyed, conversion);
  const { files, steps, toInstall } = setup.write(plan, linted, cwd);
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
