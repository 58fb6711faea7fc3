// A workspace, or the projects of Nx: a few layers, by their tags or else by their folders.
import { orderByRanks, type Weight } from "../../base/import-order.js";
import { countEach, getOrAdd, groupBy, oncePer } from "../../base/maps.js";
import { childOf, nameOf, parentOf, relativePath } from "../../base/paths.js";
import { count, quote } from "../../base/text.js";
import type { ForbidConfig, LayerConfig } from "../../config/types.js";
import type { WorkspaceProject } from "../../resolve/workspace-projects.js";
import {
  below,
  firstNameOf,
  literalPattern,
  oneOrMany,
  placeholderFor,
  uniqueName,
  withBraces,
} from "../pattern-text.js";
import type { RuleSet } from "../plan.js";
import type { SurveyedFile } from "../survey.js";
import type { Tree } from "../tree.js";
import { divide, type App } from "./app.js";
import { nuxtProjectOf } from "./nuxt.js";

/** Nx's usual types of project, top first. Two with the same rank are ordered by their imports. */
const TYPES: readonly (readonly [name: string, rank: number, values: RegExp])[] = [
  ["app", 0, /^(?:app|application|e2e)s?$/],
  ["feature", 1, /^(?:feature|page|shell)s?$/],
  ["ui", 2, /^(?:ui|components?)$/],
  ["data", 2, /^(?:data|data-access|state|store)$/],
  ["util", 3, /^(?:(?:[\w-]+-)?utils?|utility|types?|models?|assets|styles)$/],
];
/** The rank of a folder of packages that are no apps. */
const LIBRARY = 10;
const MIN_TAGGED_SHARE = 0.7;
const MAX_LAYERS = 8;

interface Group {
  readonly layer: LayerConfig;
  readonly projects: readonly WorkspaceProject[];
  readonly rank?: number;
}

/** A layer in which each of `folders` is a module. Those are paths from `base`. */
function projectLayer(
  { project: { disk } }: Tree,
  base: string,
  name: string,
  folders: readonly string[],
): LayerConfig {
  const patterns = folders.map((folder) =>
    folder.includes("/") ? `${literalPattern(firstNameOf(folder))}/<${placeholderFor(name)}>` : literalPattern(folder),
  );
  const markers = ["project.json", "package.json"].filter((file) =>
    folders.some((folder) => disk.isFile(childOf(childOf(base, folder), file))),
  );
  const hasGroups = folders.some((folder) => folder.split("/").length > 2);
  const isMixed = new Set(patterns.map((pattern) => pattern.includes("<"))).size > 1;
  return {
    name,
    // A module without the placeholder would have no siblings, so a mixed layer names every folder instead.
    files: oneOrMany(withBraces(isMixed ? folders.map(literalPattern) : patterns)),
    ...(hasGroups && !isMixed && { markers: oneOrMany(markers) }),
  };
}

/** `root` is the code of the workspace's root, if that is an app. */
export function workspace(
  { tree, folder: start, files }: App,
  projects: readonly WorkspaceProject[],
  root: App | undefined,
): RuleSet {
  const axis = axisOf(projects);
  const tagged = axis === undefined ? [] : byTag(axis, projects);
  const rest = projects.filter((project) => !tagged.some((group) => group.projects.includes(project)));
  const groups = [...tagged, ...(axis === undefined ? byFolder(tree, start, rest) : untagged(tree, rest))];
  const weight = importsBetween(tree, projects, files);

  const names = new Set(["*"]);
  const layers = joinMutual(orderByRanks(groups, weight)).map((group): LayerConfig => {
    const { layer, rank, projects: own } = group;
    const hasModules = own.length > 1 || /<|^tag:/.test(String(layer.files));
    return {
      ...layer,
      name: uniqueName(layer.name, names),
      ...(hasModules && (rank === 0 ? { isolated: true } : { acyclic: true })),
    };
  });
  const ofRoot = root?.folder === start ? divide(root).folders : root ? [root] : [];
  const patterns = withBraces(ofRoot.map(({ folder }) => literalPattern(folder)));
  const own = patterns.length > 0 ? [{ name: uniqueName("root", names), files: oneOrMany(patterns) }] : [];
  const forbid = scopeItems(projects);
  // Nuxt bundles all that an app imports, so its teams list packages as dev dependencies.
  const checkPackages = nuxtProjectOf({ tree, folder: start, files }) ? { allowDev: true } : true;
  return {
    config: { checkPackages, layers: [...own, ...layers], ...(forbid.length > 0 && { forbid }) },
    why: `The workspace has ${count(projects.length, "project")}, so there is a layer for each ${axis === undefined ? "top-level folder" : `kind of ${axis && `${quote(axis)} `}tag`}. With \`checkPackages\`, a project may import only what its package.json lists, and only what another project exports.`,
  };
}

/**
 * Joins two neighbouring folders of libraries if a package in the lower depends on one in the higher. The team then
 * does not mean them as an order.
 */
function joinMutual(ordered: readonly Group[]): Group[] {
  const groups: Group[] = [];
  for (const group of ordered) {
    const above = groups.at(-1);
    const lists = ({ packageName = "" }: WorkspaceProject): boolean =>
      group.projects.some(({ manifest }) => manifest?.dependencies.has(packageName));
    const areAlike = above?.rank === LIBRARY && group.rank === LIBRARY && !above.layer.markers && !group.layer.markers;
    if (!areAlike || !above.projects.some(lists)) groups.push(group);
    else {
      const layer = { name: above.layer.name, files: [above.layer.files, group.layer.files].flat() };
      groups[groups.length - 1] = { ...above, layer, projects: [...above.projects, ...group.projects] };
    }
  }
  return groups;
}

export function projectOf({ project, root }: Tree, path: string): WorkspaceProject | undefined {
  return project.resolver.projects.around(parentOf(childOf(root, path)));
}

/** How often one group imports another. A dependency in a package.json counts too, since tool configs are not surveyed. */
function importsBetween(
  tree: Tree,
  projects: readonly WorkspaceProject[],
  files: readonly SurveyedFile[],
): Weight<Group> {
  const filesByFolder = groupBy(files, ({ path }) => projectOf(tree, path)?.folder);
  const usesOf = oncePer(({ folder, manifest }: WorkspaceProject) => {
    const paths = filesByFolder.get(folder)?.flatMap(({ imports }) => imports) ?? [];
    const imported = paths.flatMap((path) => projectOf(tree, path) ?? []);
    const listed = projects.filter(({ packageName = "" }) => manifest?.dependencies.has(packageName));
    return countEach([...imported, ...listed].map((each) => each.folder).filter((each) => each !== folder));
  });
  return (from, to) => {
    let sum = 0;
    for (const uses of from.projects.map(usesOf)) for (const { folder } of to.projects) sum += uses.get(folder) ?? 0;
    return sum;
  };
}

/**
 * The prefix of the tags that say what kind of project each is, such as "type:". It is "" for tags with no prefix, and
 * undefined if the tags do not say.
 */
function axisOf(projects: readonly WorkspaceProject[]): string | undefined {
  return ["type:", "layer:", "kind:", ""].find((axis) => {
    const values = projects.flatMap((project) => valueOf(axis, project) ?? []);
    const kinds = new Set(values.map((value) => typeOf(value)?.[0] ?? value)).size;
    return values.length >= projects.length * MIN_TAGGED_SHARE && kinds > 1 && kinds <= MAX_LAYERS;
  });
}

function valueOf(axis: string, { tags }: WorkspaceProject): string | undefined {
  return tags.find((tag) => tag.startsWith(axis) && /^[\w-]+$/.test(tag.slice(axis.length)))?.slice(axis.length);
}

function typeOf(value: string): (typeof TYPES)[number] | undefined {
  return TYPES.find(([, , values]) => values.test(value));
}

function byTag(axis: string, projects: readonly WorkspaceProject[]): Group[] {
  const byName = new Map<string, WorkspaceProject[]>();
  for (const project of projects) {
    const value = valueOf(axis, project);
    if (value !== undefined) getOrAdd(byName, typeOf(value)?.[0] ?? value, () => []).push(project);
  }
  return [...byName].map(([name, own]) => ({
    layer: { name, files: oneOrMany([...new Set(own.map((project) => `tag:${axis}${valueOf(axis, project)}`))]) },
    projects: own,
    rank: typeOf(name)?.[1],
  }));
}

function untagged({ root }: Tree, projects: readonly WorkspaceProject[]): Group[] {
  const files = withBraces(projects.map(({ folder }) => literalPattern(relativePath(root, folder))));
  return projects.length > 0 ? [{ layer: { name: "untagged", files: oneOrMany(files) }, projects }] : [];
}

/** A group for each top-level folder. Projects directly in the workspace's root share one, unless they are few. */
function byFolder(tree: Tree, start: string, projects: readonly WorkspaceProject[]): Group[] {
  const base = start === "" ? tree.root : childOf(tree.root, start);
  const pathOf = ({ folder }: WorkspaceProject): string => relativePath(base, folder);
  const isFew = projects.filter((project) => !pathOf(project).includes("/")).length <= MAX_LAYERS / 2;
  const byTop = groupBy(projects, (project) => {
    const path = pathOf(project);
    return path.includes("/") || isFew ? firstNameOf(path) : "packages";
  });
  return [...byTop].map(([top, own]) => {
    const layer = projectLayer(tree, base, nameOf(top).trim() || "packages", own.map(pathOf));
    const files = oneOrMany([layer.files].flat().map((pattern) => below(start && literalPattern(start), pattern)));
    return {
      layer: { ...layer, files },
      projects: own,
      rank: /^(?:apps?|applications)$/.test(top) ? 0 : /^(?:e2e|examples?)$/.test(top) ? undefined : LIBRARY,
    };
  });
}

/** By Nx's convention, a project may use only the projects of its own scope and those with `scope:shared`. */
function scopeItems(projects: readonly WorkspaceProject[]): ForbidConfig[] {
  const scopes = projects.map(({ tags }) => tags.filter((tag) => tag.startsWith("scope:")));
  const distinct = new Set(scopes.flat());
  if (distinct.size < 2 || !distinct.has("scope:shared") || scopes.some((own) => own.length > 1)) return [];
  const to = ["tag:scope:*", "!tag:scope:<scope>", "!tag:scope:shared"];
  return [{ from: "tag:scope:<scope>", to, reason: "Move it to a project with the tag scope:shared." }];
}
