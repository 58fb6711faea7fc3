// Proposes calls for a project that has no rules to convert.
import { childOf, isInside, nameOf, parentOf, relativePath } from "../../base/paths.js";
import { partsOf, SIDE_FOLDERS, sourceFolderOf } from "../infer/parts.js";
import { proposeLayers } from "../infer/propose.js";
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

/** `start` is the folder, from the root, that holds all of `files`. */
export function recognise(tree: Tree, start: string, files: readonly SurveyedFile[]): Call[] {
  const routers = appRouterFolders(tree, files);
  const known = (folder: string): Call | undefined => {
    const source = sourceFolderOf(folder, within(folder, files));
    return featureSliced(tree, source.path, source.files) ?? featuresOverShared(source.path, source.files);
  };
  const inferred = (folder: string): Call => {
    const source = sourceFolderOf(folder, within(folder, files));
    // Routes import the rest, never the other way round.
    const parts = partsOf(source.path, source.files).map((part) =>
      routers.includes(part.path)
        ? { ...part, kind: "folder" as const, rank: 0 }
        : part.kind === "file"
          ? part
          : { ...part, rank: 1 },
    );
    const why = `${source.path || "The root"} has no layout that init knows, so its folders are in the order in which the fewest imports point upward.`;
    return proposeLayers(parts, source.files, why);
  };
  const named = (folder: string, call: Call | undefined): Call[] =>
    call ? [{ ...call, config: { name: nameOf(folder), ...call.config } }] : [];

  const byFolder = new Map(
    files
      .flatMap(({ path }) => projectOf(tree, path) ?? [])
      .map((each) => [relativePath(tree.root, each.folder), each]),
  );
  const projects = [...byFolder].filter(
    ([folder]) => folder !== start && !folder.startsWith("..") && within(start, [{ path: folder }]).length > 0,
  );
  const apps = projects.length > 0 ? [] : separateApps(tree, start, files);
  const calls =
    projects.length > 0
      ? [
          workspace(
            tree,
            start,
            projects.map(([, each]) => each),
            files,
          ),
          ...projects.flatMap(([folder]) => named(folder, known(folder))),
        ]
      : apps.length > 0
        ? apps.flatMap((folder) => named(folder, known(folder) ?? inferred(folder)))
        : [known(start) ?? inferred(start)];
  const withDrivers = calls.map((call) => withDatabase(tree, call, files));
  return [...withAppRouter(tree, withDrivers, routers), ...repeatedRoles(files)];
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

function within<File extends { readonly path: string }>(folder: string, files: readonly File[]): File[] {
  return files.filter(({ path }) => folder === "" || isInside(folder, path));
}

/** The folders with a package.json that no workspace lists, if they hold nearly all the code. */
function separateApps(tree: Tree, start: string, files: readonly SurveyedFile[]): string[] {
  const all = tree.paths
    .filter((path) => nameOf(path) === "package.json" && tree.project.resolver.workspaces.isPackage(parentOf(path)))
    .map((path) => relativePath(tree.root, parentOf(path)))
    .filter((folder) => folder !== start && folder !== "" && within(folder, files).length > 0);
  const apps = all.filter((folder) => !all.some((outer) => outer !== folder && isInside(outer, folder)));
  const outside = files.filter(
    ({ path }) => !apps.some((folder) => isInside(folder, path)) && !SIDE_FOLDERS.test(path.split("/")[0]!),
  );
  return apps.length <= MAX_APPS && outside.length <= files.length * MAX_SHARE_OUTSIDE_APPS ? apps : [];
}

/** The entries hold for the whole project. They go into the last call that has the routes in a layer, which is the app's own. */
function withAppRouter(tree: Tree, calls: readonly Call[], routers: readonly string[]): readonly Call[] {
  if (routers.length === 0) return calls;
  const hasRoutes = ({ config }: Call): boolean =>
    tree.architectureOf(config).file(childOf(tree.root, `${routers[0]}/page.js`)).place !== undefined;
  const index = Math.max(calls.findLastIndex(hasRoutes), 0);
  const call = calls[index]!;
  return calls.with(index, {
    ...call,
    config: { ...call.config, forbid: [...(call.config.forbid ?? []), ...NO_SERVER_CODE_IN_CLIENT] },
    why: `${call.why} ${routers.join(" and ")} is read by Next.js's App Router, so forbid keeps server code out of client components.`,
  });
}
