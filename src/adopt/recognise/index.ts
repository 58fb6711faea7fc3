// Proposes rule sets for a project that has no rules to convert.
import { childOf, isInside, nameOf, relativePath } from "../../base/paths.js";
import type { WorkspaceProject } from "../../resolve/workspace-projects.js";
import { below } from "../pattern-text.js";
import type { RuleSet } from "../plan.js";
import type { SurveyedFile } from "../survey.js";
import type { Tree } from "../tree.js";
import { appRouterFolders, NO_SERVER_CODE_IN_CLIENT } from "./app-router.js";
import { isInSideFolder, partOf, pathIn, sourcesOf, type App } from "./app.js";
import { withDatabase, withDatabaseSettings } from "./database.js";
import { toRuleSet, type Draft } from "./draft.js";
import { featureSliced } from "./feature-sliced.js";
import { featuresOverShared } from "./features.js";
import { nestjs } from "./nestjs.js";
import { nuxt, nuxtProjectOf } from "./nuxt.js";
import { repeatedRoles } from "./roles.js";
import { tiers } from "./tiers.js";
import { projectOf, workspace } from "./workspace.js";

type Recogniser = (app: App) => Draft[];

/** The first that knows an app proposes its layers. */
const KNOWN: readonly Recogniser[] = [nuxt, nestjs, featureSliced, featuresOverShared];
const MAX_SHARE_OUTSIDE_APPS = 0.1;
const MAX_APPS = 8;

/** With `infers`, an app that no recogniser knows gets tiers. Without it, such an app gets no rule set. */
export function recognise(whole: App, { infers }: { infers: boolean }): RuleSet[] {
  const { tree, files } = whole;
  const ruleSets = withDatabase(tree, layerRuleSets(whole, infers ? [...KNOWN, tiers] : KNOWN), files);
  // The rule set for Nuxt orders `server` and `shared` already, so those must not count as roles too.
  const isOfNuxt = ({ path }: SurveyedFile): boolean =>
    tree.project.resolver.importerOf(childOf(tree.root, path)).nuxt.length > 0;
  const roles = repeatedRoles({ ...whole, files: files.filter((file) => !isOfNuxt(file)) }).map(toRuleSet);
  return withDatabaseSettings(tree, [...withAppRouter(tree, ruleSets, appRouterFolders(tree, files)), ...roles], files);
}

function ruleSetsFor(app: App, recognisers: readonly Recogniser[]): RuleSet[] {
  for (const recogniser of recognisers) {
    const drafts = recogniser(app);
    if (drafts.length > 0) return drafts.map((draft) => toRuleSet({ ...draft, name: nameFor(draft) }));
  }
  return [];
}

/** Such as "web" for `apps/web/src`, or "web-layers" for a second rule set there. */
function nameFor({ app, name }: Draft): string {
  return [nameOf(app.folder.replace(/(?:^|\/)src$/, "")), name].filter(Boolean).join("-") || "app";
}

/** The rule sets for a workspace, for several apps side by side, or else for one app. */
function layerRuleSets(whole: App, recognisers: readonly Recogniser[]): RuleSet[] {
  const { tree, folder: start, files } = whole;
  // The layers of a Nuxt app belong to it, though they may be packages.
  const ownLayers = nuxtProjectOf(whole)?.extends ?? [];
  const projects = new Map<string, WorkspaceProject>();
  for (const project of files.flatMap(({ path }) => projectOf(tree, path) ?? [])) {
    const folder = relativePath(tree.root, project.folder);
    if (folder !== "" && pathIn(start, folder) !== undefined && !ownLayers.includes(project.folder))
      projects.set(folder, project);
  }
  if (projects.size === 0) {
    const apps = ownLayers.length > 0 ? [] : separateApps(whole);
    return (apps.length > 0 ? apps : [whole]).flatMap((app) => ruleSetsFor(app, recognisers));
  }
  const folders = [...projects.keys()];
  const inNoProject = files.filter(({ path }) => !folders.some((folder) => isInside(folder, path)));
  const root = { ...whole, files: inNoProject.filter(({ path }) => !isInSideFolder(whole, path)) };
  const ofRoot = isApp(root) ? ruleSetsFor(root, recognisers) : [];
  // An app may be a workspace only for the sake of its docs or examples.
  if (ofRoot.length > 0 && folders.every((folder) => isInSideFolder(whole, folder))) return ofRoot;
  const inner = folders.flatMap((folder) =>
    isInSideFolder(whole, folder) ? [] : ruleSetsFor(partOf(whole, folder), KNOWN),
  );
  return [workspace(whole, [...projects.values()], isApp(root) ? sourcesOf(root) : undefined), ...ofRoot, ...inner];
}

/** Whether the code in a workspace's root is more than a few tools. */
function isApp(root: App): boolean {
  const hasFolder = (name: string): boolean => partOf(root, below(root.folder, name)).files.length > 0;
  return ["src", "app", "pages", "server", "lib"].some(hasFolder);
}

/** The folders with a package.json that no workspace lists, if they hold nearly all the code. */
function separateApps(whole: App): App[] {
  const { tree, files } = whole;
  const all = tree.manifestFolders
    .filter((folder) => tree.project.resolver.workspaces.isPackage(folder))
    .map((folder) => partOf(whole, relativePath(tree.root, folder)))
    .filter((app) => app.folder !== "" && pathIn(whole.folder, app.folder) !== undefined && app.files.length > 0);
  const apps = all.filter((app) => !all.some((outer) => outer !== app && isInside(outer.folder, app.folder)));
  const outside = files.filter(
    ({ path }) => !apps.some(({ folder }) => isInside(folder, path)) && !isInSideFolder(whole, path),
  );
  return apps.length <= MAX_APPS && outside.length <= files.length * MAX_SHARE_OUTSIDE_APPS ? apps : [];
}

/**
 * Adds the App Router's items of `forbid`. They apply to the whole project, so one rule set is enough: the last that
 * has the routes in a layer, which is the app's own.
 */
function withAppRouter(tree: Tree, ruleSets: readonly RuleSet[], routers: readonly string[]): readonly RuleSet[] {
  if (routers.length === 0) return ruleSets;
  const hasRoutes = ({ config }: RuleSet): boolean =>
    tree.architectureOf(config).file(childOf(tree.root, `${routers[0]}/page.js`)).place !== undefined;
  const home = ruleSets.findLast(hasRoutes) ?? ruleSets[0];
  const withItems = (ruleSet: RuleSet): RuleSet => ({
    ...ruleSet,
    config: { ...ruleSet.config, forbid: [...(ruleSet.config.forbid ?? []), ...NO_SERVER_CODE_IN_CLIENT] },
    why: `${ruleSet.why} Next.js's App Router reads ${routers.join(" and ")}, so \`forbid\` keeps server code out of client components.`,
  });
  return ruleSets.map((ruleSet) => (ruleSet === home ? withItems(ruleSet) : ruleSet));
}
