import { findBundlerAliases } from "../adopt/bundler-aliases.js";
import { oldRules, planFor } from "../adopt/choose-plan.js";
import { convert } from "../adopt/convert/index.js";
import { describeOutcomes, describeRemoval } from "../adopt/convert/outcome.js";
import { countReports } from "../adopt/count.js";
import { describeRuleSet, describeCount, describeLeftOut, describeResolution } from "../adopt/describe.js";
import { findLinted } from "../adopt/linted.js";
import { Setup } from "../adopt/setup.js";
import { survey } from "../adopt/survey.js";
import { Tree } from "../adopt/tree.js";
import { Project } from "../architecture/project.js";
import { isInside, relativePath } from "../base/paths.js";
import { SetupError } from "../base/setup-error.js";
import { count, quoteAll } from "../base/text.js";
import { createFiles } from "../disk/write.js";
import { CLEAN, type Command } from "./command.js";

const ONLY_PROPOSED = "No old rule is about imports between files, so the layers below are only a proposal.";
const NO_ORDER =
  "The old rules do not put your folders in an order. To have layers proposed, delete the new file and run `init --from none`.";
const BEYOND_OLD_RULES =
  "Beyond the old rules, the config counts every kind of import, also require() and mocks, and reports one that it cannot resolve. Disable comments need the new rule names.";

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
  const aliases = findBundlerAliases(tree, sources);
  const surveyed = survey(tree, start, sources, aliases);
  if (surveyed.length === 0)
    throw new SetupError(`there are no source files under ${start}. Run init in the project's folder.`);
  const conversion = convert(tree, old, sources);
  const plan = planFor({ tree, folder: relativePath(root, start), files: surveyed }, conversion, aliases);
  const { files, steps, toInstall } = setup.prepare(plan, linted, await setup.oldParsers(old.answers), cwd);
  await createFiles(files);

  const reports = countReports(root, plan, [...sources, ...files.keys()], toInstall);
  const { flag } = setup;
  const isConverted = conversion.outcomes.length > 0;
  const names = (paths: readonly string[]): string => paths.map((path) => relativePath(cwd, path)).join(", ");
  const otherUnloaded = unloaded.length > 1 ? ` and ${count(unloaded.length - 1, "other config")}` : "";
  const paragraphs = [
    `Read ${count(sources.length, "file")}.`,
    ...describeResolution(tree, surveyed, aliases),
    ...describeOutcomes(conversion.outcomes),
    ...conversion.notes,
    isConverted && (plan.isProposal ? ONLY_PROPOSED : BEYOND_OLD_RULES),
    ...plan.ruleSets.flatMap((ruleSet) =>
      plan.isProposal || ruleSet.config.layers.length > 1 ? describeRuleSet(tree, ruleSet, sources) : [],
    ),
    plan.isProposal && describeLeftOut(tree, plan.ruleSets, surveyed),
    !plan.isProposal && plan.ruleSets.every(({ config }) => config.layers.length < 2) && NO_ORDER,
    describeCount(reports),
    unloaded.length > 0 &&
      `ESLint cannot load ${names(unloaded.slice(0, 1))}${otherUnloaded} yet, so that count includes the files that it ignores.`,
    ...steps,
    withLayers.length > 0 &&
      `${names(withLayers)} declares layers already. Rule sets add up, so remove the old one unless you want both.`,
    reports.reports.size > 0
      ? `Then \`layer-boundaries check${flag}\` lists the breaches, and \`layer-boundaries baseline${flag}\` records them so that only new ones fail.`
      : `Then \`layer-boundaries check${flag}\` reports any new breach.`,
    isConverted
      ? describeRemoval(conversion.outcomes, old.unread)
      : old.unread.length > 0 &&
        `Any rules in ${quoteAll(old.unread, "and")} were not seen. To convert them, install the dependencies, delete the new file, and run init again.`,
  ];
  terminal.print(paragraphs.filter(Boolean).join("\n\n"));
  return CLEAN;
};
