// Proposes calls for a project that has no rules to convert.
import { childOf, isInside, nameOf, relativePath } from "../../base/paths.js";
import type { WorkspaceProject } from "../../resolve/workspace-projects.js";
import { partsOf, SIDE_FOLDERS, sourceFolderOf, type Part } from "../infer/parts.js";
import { proposeLayers } from "../infer/propose.js";
import { firstNameOf } from "../patterns/text.js";
import type { Call } from "../plan.js";
import type { SurveyedFile } from "../survey.js";
import type { Tree } from "../tree.js";
import { appRouterFolders, NO_SERVER_CODE_IN_CLIENT } from "./app-router.js";
import { featureSliced } from "./feature-sliced.js";
import { featuresOverShared } from "./features.js";
import { repeatedRoles } from "./roles.js";
import { projectOf, workspace } from "./workspace.js";

const MAX_SHARE_OUTSIDE_APPS = 0.1;
const MAX_APPS = 8;

/** `start` is the folder, from the root, that holds all of `files`. Without `infers`, a layout that is not known gets no call. */
export function recognise(
  tree: Tree,
  start: string,
  files: readonly SurveyedFile[],
  { infers }: { infers: boolean },
): Call[] {
  const routers = appRouterFolders(tree, files);
  const otherwise = (folder: string): Call | undefined => (infers ? inferred(folder, files, routers) : undefined);
  const calls = layerCalls(tree, start, files, otherwise).map((call) => withDatabase(tree, call, files));
  return [...withAppRouter(tree, calls, routers), ...repeatedRoles(files)];
}

/** For a workspace, for several apps side by side, or else for one project. `otherwise` is for a layout that is not known. */
function layerCalls(
  tree: Tree,
  start: string,
  files: readonly SurveyedFile[],
  otherwise: (folder: string) => Call | undefined,
): Call[] {
  const known = (folder: string): Call | undefined => {
    const source = sourceFolderOf(folder, within(folder, files));
    return featureSliced(tree, source.path, source.files) ?? featuresOverShared(source.path, source.files);
  };
  const callFor = (folder: string): Call | undefined => known(folder) ?? otherwise(folder);
  const named = (folder: string, call: Call | undefined): Call[] =>
    call ? [{ ...call, config: { name: nameOf(folder), ...call.config } }] : [];

  const projects = new Map<string, WorkspaceProject>();
  for (const project of files.flatMap(({ path }) => projectOf(tree, path) ?? [])) {
    const folder = relativePath(tree.root, project.folder);
    const isBelowStart = start === "" ? !folder.startsWith("..") : isInside(start, folder);
    if (folder !== start && isBelowStart) projects.set(folder, project);
  }
  if (projects.size > 0) {
    const inner = [...projects.keys()].flatMap((folder) => named(folder, known(folder)));
    return [workspace(tree, start, [...projects.values()], files), ...inner];
  }
  const apps = separateApps(tree, start, files);
  return apps.length > 0 ? apps.flatMap((folder) => named(folder, callFor(folder))) : [callFor(start) ?? []].flat();
}

function inferred(folder: string, files: readonly SurveyedFile[], routers: readonly string[]): Call {
  const source = sourceFolderOf(folder, within(folder, files));
  const parts = partsOf(source.path, source.files).map((part): Part => {
    // Routes import the rest, never the other way round.
    if (routers.includes(part.path)) return { ...part, kind: "folder", rank: 0 };
    return part.kind === "file" ? part : { ...part, rank: 1 };
  });
  const why = `${source.path || "The root"} has no layout that init knows, so its folders are in the order in which the fewest imports point upward.`;
  return proposeLayers(parts, source.files, why);
}

/** Lets each layer that uses a driver go on doing so. That holds for the calls of other axes too. */
function withDatabase(tree: Tree, { config, why, notes }: Call, files: readonly SurveyedFile[]): Call {
  const { file } = tree.architectureOf(config);
  const users = new Set(
    files.flatMap(({ path, usesDriver }) => (usesDriver && file(childOf(tree.root, path)).place?.layer.name) || []),
  );
  const layers = config.layers.map((layer) => (users.has(layer.name) ? { ...layer, database: true } : layer));
  const more = [...users].map((name) => [name, [...(notes?.get(name) ?? []), "database: it uses a driver"]] as const);
  return { config: { ...config, layers }, why, notes: new Map([...(notes ?? []), ...more]) };
}

function within(folder: string, files: readonly SurveyedFile[]): SurveyedFile[] {
  return files.filter(({ path }) => folder === "" || isInside(folder, path));
}

/** The folders with a package.json that no workspace lists, if they hold nearly all the code. */
function separateApps(tree: Tree, start: string, files: readonly SurveyedFile[]): string[] {
  const all = tree.manifestFolders
    .filter((folder) => tree.project.resolver.workspaces.isPackage(folder))
    .map((folder) => relativePath(tree.root, folder))
    .filter((folder) => folder !== start && folder !== "" && within(folder, files).length > 0);
  const apps = all.filter((folder) => !all.some((outer) => outer !== folder && isInside(outer, folder)));
  const outside = files.filter(
    ({ path }) => !apps.some((folder) => isInside(folder, path)) && !SIDE_FOLDERS.test(firstNameOf(path)),
  );
  return apps.length <= MAX_APPS && outside.length <= files.length * MAX_SHARE_OUTSIDE_APPS ? apps : [];
}

/**
 * The items of `forbid` hold for the whole project. They go into the last call that has the routes in a layer, which
 * is the app's own.
 */
function withAppRouter(tree: Tree, calls: readonly Call[], routers: readonly string[]): readonly Call[] {
  if (routers.length === 0) return calls;
  const hasRoutes = ({ config }: Call): boolean =>
    tree.architectureOf(config).file(childOf(tree.root, `${routers[0]}/page.js`)).place !== undefined;
  const home = calls.findLast(hasRoutes) ?? calls[0];
  const withItems = (call: Call): Call => ({
    ...call,
    config: { ...call.config, forbid: [...(call.config.forbid ?? []), ...NO_SERVER_CODE_IN_CLIENT] },
    why: `${call.why} ${routers.join(" and ")} is read by Next.js's App Router, so forbid keeps server code out of client components.`,
  });
  return calls.map((call) => (call === home ? withItems(call) : call));
}
