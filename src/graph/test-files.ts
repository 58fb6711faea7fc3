// Tells tests, stories and mocks from production code that only has such a name.
import { isSource, isTestName } from "../base/file-kinds.js";
import { childOf, nameOf, parentOf, relativePath, resolvePath } from "../base/paths.js";
import { ANY_FOLDERS, type Segment } from "../layers/pattern.js";
import { candidatesFor } from "../layers/placement.js";
import type { Architecture } from "./architecture.js";

const TEST_FOLDERS: ReadonlySet<string> = new Set(["__tests__", "__mocks__", "test", "tests", "e2e"]);
/** Where a router makes a URL of each folder, from the top of a package. */
const ROUTES_FOLDER = /^(?:src\/|app\/)?(?:pages|routes|app|server\/(?:api|routes))\//;
const ROUTE_FILE = /^(?:(?:page|route|_?layout)\.\w+$|\+\w)/;
/** Routers for which a file of any name is a route, by the folder that they read. */
const ANY_FILE_ROUTERS: Readonly<Record<string, RegExp>> = {
  pages: /^(?:next|nuxt|astro|gatsby|vite-plugin-pages|unplugin-vue-router)$/,
  routes: /^(?:@tanstack\/\w+-(?:router|start)|@solidjs\/start|nuxt|nitro(?:pack)?)$/,
  api: /^(?:nuxt|nitro(?:pack)?)$/,
  app: /^expo-router$/,
};

/** The names of the folders such as `__tests__` in a path from the root. A package or a route named "test" is none. */
export function testFoldersIn(architecture: Architecture, segments: readonly string[]): string[] {
  return segments.filter((name, index) => {
    if (!TEST_FOLDERS.has(name)) return false;
    const folder = resolvePath(architecture.root, segments.slice(0, index + 1).join("/"));
    return !isProject(architecture, folder) && !isRoute(architecture, folder);
  });
}

function isProject({ disk }: Architecture, folder: string): boolean {
  return ["package.json", "project.json"].some((name) => disk.isFile(childOf(folder, name)));
}

function isRoute(architecture: Architecture, folder: string): boolean {
  const { disk, resolver, root } = architecture;
  const manifests = resolver.manifests.above(folder);
  let top = folder;
  while (!isProject(architecture, top) && parentOf(top) !== top) top = parentOf(top);
  const path = relativePath(parentOf(top) === top ? root : top, folder);
  const routes = ROUTES_FOLDER.exec(path)?.[0];
  if (routes === undefined || nameOf(folder).startsWith("_")) return false;
  const isTopRoute = path === routes + nameOf(folder) && !routes.endsWith("app/");
  if (isTopRoute && [...disk.list(folder).entries.keys()].some((name) => name.startsWith("index."))) return true;
  const router = ANY_FILE_ROUTERS[nameOf(parentOf(routes))]!;
  if (manifests.some(({ dependencies }) => [...dependencies.keys()].some((name) => router.test(name)))) return true;
  return [...disk.walk(folder)].some((file) => isSource(file) && ROUTE_FILE.test(nameOf(file)));
}

/** A file is no test for a name that a pattern of its layers spells out, as "src/tests" and "**\/*.stories.tsx" do. */
export function isTest({ policy }: Architecture, segments: readonly string[], testFolders: readonly string[]): boolean {
  const hasTestName = isTestName(segments.at(-1)!);
  if (!hasTestName && testFolders.length === 0) return false;
  const written = candidatesFor(policy.layers, segments)
    .flatMap(({ pattern }) => pattern.segments)
    .filter((segment): segment is Segment => segment !== ANY_FOLDERS)
    .map(({ texts }) => texts.join("*"));
  return (hasTestName && !written.some(isTestName)) || testFolders.some((name) => !written.includes(name));
}
