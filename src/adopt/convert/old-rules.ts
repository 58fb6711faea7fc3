// Finds the project's old configs, and reads their rules.
import { isEslintConfig, LAYERS_FILE } from "../../base/file-kinds.js";
import { childOf, isInside, nameOf, parentOf, relativePath, resolvePath } from "../../base/paths.js";
import { SetupError } from "../../base/setup-error.js";
import { isLegacyConfig } from "../legacy-config.js";
import { packageManagerOf } from "../package-manager.js";
import type { Tree } from "../tree.js";
import { translateCruiser } from "./dependency-cruiser/index.js";
import { translateUsages } from "./eslint-rules.js";
import { groupUsages } from "./packages-alike.js";
import { readOldConfigs } from "./read/index.js";
import { isCruiserConfigName, MISSING_VALUE, type Answer } from "./read/messages.js";
import { cruiserRunsIn, eslintConfigsIn } from "./scripts.js";
import type { TranslatedRules } from "./translation.js";
import { usagesOf, type ConfigAt } from "./usages.js";

/** Configs in these folders are samples, and may be broken on purpose. */
const NOT_THE_PROJECT = /(?:^|\/)(?:__\w+__|tests?|fixtures?|templates?|\.[^/]+)\//;
/** Packages whose presets turn on none of the rules that `init` converts: ESLint's own, and most plugins. */
const HAS_NO_OLD_RULES =
  /^(?:eslint|globals|typescript-eslint|gts)$|^@(?:typescript-)?eslint\/|(?:^|\/)eslint-(?:plugin(?!-boundaries)|config-prettier)|parser$/;
const NAMES_A_RULE = /no-restricted-(?:paths|imports)|boundaries\/|enforce-module-boundaries/;
const MISSING_IN_JSON = JSON.stringify(MISSING_VALUE).slice(1, -1);

/** Old rules of one tool that are translated together. */
interface OldRuleGroup {
  /** The file that has the rules, from the root. */
  readonly origin: string;
  readonly tool: string;
  /** It may throw a SetupError. */
  translate(): TranslatedRules[];
}

export interface OldRules {
  readonly groups: readonly OldRuleGroup[];
  /** Packages and configs that may hold more rules, and could not be read. */
  readonly unread: readonly string[];
  /** What each old config gave when it was loaded. */
  readonly answers: readonly Answer[];
}

export function cannotConvert(origin: string, problem: string): SetupError {
  return new SetupError(`${origin}${problem} Nothing was written. To ignore the old rules, run \`init --from none\`.`);
}

/** `named` is the only file to read, if it is given. */
export async function findOldRules(tree: Tree, named: string | undefined): Promise<OldRules> {
  const { project, root } = tree;
  const runsIn =
    named === undefined
      ? configsIn(tree)
      : new Map([[named, isInside(root, named) ? tree.packageFolderOf(parentOf(named)) : root]]);
  const answers = await readOldConfigs([...runsIn].map(([path, cwd]) => ({ path, cwd })));

  const groups: OldRuleGroup[] = [];
  const eslintConfigs: ConfigAt[] = [];
  const unread = new Set(answers.flatMap(({ missing }) => missing).filter((name) => !HAS_NO_OLD_RULES.test(name)));
  for (const answer of answers) {
    const { path, config, missing } = answer;
    const origin = relativePath(root, path);
    const folder = isInside(root, path) && hasUsualName(tree, path) ? parentOf(path) : (runsIn.get(path) ?? root);
    const isNeeded =
      named !== undefined ||
      !(isEslintConfig(path) || isLegacyConfig(project, path)) ||
      NAMES_A_RULE.test(String(project.disk.readText(path)));
    // Whatever a config of dependency-cruiser extends holds rules to convert, so none of it may be missing.
    if (JSON.stringify(config ?? "").includes(MISSING_IN_JSON) || (config?.kind === "cruiser" && missing.length > 0))
      throw cannotConvert(origin, ` builds its rules with a package that is not installed. ${adviceFor(tree, answer)}`);
    if (config?.kind === "eslint") eslintConfigs.push({ path, folder, config });
    else if (config) {
      const isOwn = (name: string | undefined): boolean =>
        name === undefined ? isCruiserConfigName(nameOf(path)) : resolvePath(folder, name) === path;
      const runs = cruiserRunsIn(project.resolver.manifests.in(folder)).filter((run) => isOwn(run.config));
      groups.push({
        origin,
        tool: "dependency-cruiser",
        translate: () => translateCruiser(tree, folder, config.json, runs),
      });
    } else if (missing.length > 0 && !isNeeded) unread.add(origin);
    else throw cannotConvert(origin, ` ${answer.problem}. ${adviceFor(tree, answer)}`);
  }
  for (const usages of groupUsages(tree, usagesOf(tree, eslintConfigs))) {
    const [{ origin, tool, use }] = usages;
    const name = tool === "boundaries" ? "eslint-plugin-boundaries" : use.id;
    groups.push({ origin: relativePath(root, origin), tool: name, translate: () => translateUsages(tree, usages) });
  }
  return { groups, unread: [...unread], answers };
}

function hasUsualName({ project }: Tree, path: string): boolean {
  return (
    isCruiserConfigName(nameOf(path)) ||
    project.eslintConfigs.in(parentOf(path)) === path ||
    isLegacyConfig(project, path)
  );
}

/** The configs with a usual name, and those that a script names. It maps each to the folder that its tool runs in. */
function configsIn(tree: Tree): Map<string, string> {
  const { disk, resolver } = tree.project;
  const isOfTheProject = (path: string): boolean => !NOT_THE_PROJECT.test(relativePath(tree.root, path));
  const usual = tree.paths
    .filter((path) => isOfTheProject(path) && hasUsualName(tree, path))
    .map((path) => [path, tree.packageFolderOf(parentOf(path))] as const);
  const inScripts = tree.manifestFolders
    .filter((folder) => isOfTheProject(childOf(folder, "package.json")))
    .flatMap((folder) => {
      const manifest = resolver.manifests.in(folder);
      const hasOwn = usual.some(([path]) => parentOf(path) === folder && !isCruiserConfigName(nameOf(path)));
      const names = [
        ...cruiserRunsIn(manifest).flatMap(({ config }) => config ?? []),
        ...(hasOwn ? [] : eslintConfigsIn(manifest)),
      ];
      return names.map((name) => [resolvePath(folder, name), folder] as const);
    });
  return new Map([...inScripts.filter(([path]) => disk.isFile(path) && nameOf(path) !== LAYERS_FILE), ...usual]);
}

function adviceFor(tree: Tree, { missing }: Answer): string {
  const {
    project: { disk },
    root,
  } = tree;
  if (missing.length === 0) return "Correct the file.";
  if (missing.some((name) => name.includes(".nuxt/")) && disk.isFolder(childOf(root, "node_modules")))
    return "Run `npx nuxt prepare` first.";
  return `It needs ${missing[0]}, so run \`${packageManagerOf(tree)} install\` first.`;
}
