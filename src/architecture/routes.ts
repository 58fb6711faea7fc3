// Routers that make a URL of a file's path, as those of Next.js, Nuxt and SvelteKit do.
import { isSource } from "../base/file-kinds.js";
import { childOf, nameOf, parentOf, relativePath } from "../base/paths.js";
import type { PolicyOnDisk } from "./placed.js";
import { projectAround } from "./project-top.js";

interface Router {
  /** A project has this router if it depends on one of these packages. */
  readonly packages: RegExp;
  /** The folders that it reads, from the top of a project. */
  readonly folders: RegExp;
  /** The files below such a folder that make a route. Without it, all code does. */
  readonly files?: RegExp;
}

const ROUTERS: readonly Router[] = [
  { packages: /^(?:next|astro|gatsby|vike|vite-plugin-pages|unplugin-vue-router)$/, folders: /^(?:src\/)?pages\// },
  {
    packages: /^next$/,
    folders: /^(?:src\/)?app\//,
    files:
      /(?:^|\/)(?:page|route|layout|template|default|loading|(?:global-)?(?:error|not-found)|forbidden|unauthorized|sitemap|robots|manifest|(?:apple-)?icon\d?|(?:opengraph|twitter)-image)\.\w+$/,
  },
  { packages: /^next$/, folders: /^(?:src\/)?(?=(?:middleware|proxy|instrumentation)\.\w+$)/ },
  { packages: /^nuxt$/, folders: /^(?:(?:src|app|layers\/[^/]+(?:\/app)?)\/)?(?:pages|layouts|middleware|plugins)\// },
  { packages: /^nuxt$/, folders: /^(?:(?:src|layers\/[^/]+)\/)?server\/(?:api|routes|middleware|plugins)\// },
  { packages: /^nitro(?:pack)?$/, folders: /^(?:server\/)?(?:api|routes|middleware|plugins)\// },
  { packages: /^@sveltejs\/kit$/, folders: /^src\/routes\//, files: /(?:^|\/)\+[^/]+$/ },
  {
    packages: /^(?:@tanstack\/\w+-(?:router|start)|@solidjs\/start|@builder\.io\/qwik-city|@qwik\.dev\/router)$/,
    folders: /^(?:src\/|app\/)?routes\//,
    files: /^(?!(?:.*\/)?-)/,
  },
  {
    packages: /^(?:@remix-run\/dev|@react-router\/fs-routes)$/,
    folders: /^app\/routes\//,
    files: /^(?:[^/]+|[^/]+\/(?:route|index)\.\w+)$/,
  },
  { packages: /^expo-router$/, folders: /^(?:src\/)?app\// },
];

/** What a file is to the router that reads its folder. */
interface RouterPlace {
  /** The folder that the router reads, with a trailing slash. */
  readonly folder: string;
  /** Set if the file is a route. Two paths with the same URL, as app/(shop)/page.js and app/page.js, have one value. */
  readonly route: string | undefined;
}

/** Undefined if no router reads the folder of a file. The file need not be on disk. */
export function routerPlaceOf(context: PolicyOnDisk, file: string): RouterPlace | undefined {
  const { disk, resolver } = context;
  const top = projectAround(context, parentOf(file));
  const path = relativePath(top, file);
  for (const { packages, folders, files } of ROUTERS) {
    const start = folders.exec(path)?.[0];
    if (start === undefined) continue;
    const listed = resolver.manifests.above(parentOf(file)).flatMap(({ dependencies }) => [...dependencies.keys()]);
    if (!listed.some((name) => packages.test(name))) continue;
    // Next.js passes over src/pages and src/app once a folder of that name lies at the top, as in Feature-Sliced Design.
    const isOfNext = listed.includes("next") && /^src\/(?:pages|app)\/$/.test(start);
    if (isOfNext && disk.isFolder(childOf(top, nameOf(start.slice(0, -1))))) continue;
    const rest = path.slice(start.length);
    const isRoute = (isSource(rest) || /\.mdx?$/.test(rest)) && (files?.test(rest) ?? true);
    // A folder in parentheses only groups routes.
    const route = childOf(top, start + rest.replace(/(?<=^|\/)\([^/.]+\)\//g, ""));
    return { folder: childOf(top, start), route: isRoute ? route : undefined };
  }
  return undefined;
}
