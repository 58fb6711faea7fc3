// Next.js's App Router.
import { childOf } from "../../base/paths.js";
import type { ForbidConfig } from "../../config/types.js";
import type { SurveyedFile } from "../survey.js";
import type { Tree } from "../tree.js";

const STAYS_ON_THE_SERVER = ["directive:use server", "directive:use cache*"];
const REASON = "This would end up in the browser. Call a server action, or pass the data in.";

/** What `next build` refuses. It allows `import("next/headers")`, which shared code runs only on the server. */
export const NO_SERVER_CODE_IN_CLIENT: readonly ForbidConfig[] = [
  {
    from: "directive:use client",
    packages: "server-only",
    transitive: { except: STAYS_ON_THE_SERVER },
    reason: REASON,
  },
  {
    from: "directive:use client",
    packages: "next/headers",
    transitive: { except: STAYS_ON_THE_SERVER, lazy: true },
    allow: "lazy",
    reason: REASON,
  },
];

/** The `app` folders that the router reads, from the root. */
export function appRouterFolders(tree: Tree, files: readonly SurveyedFile[]): string[] {
  const { disk, resolver } = tree.project;
  const folders = files.flatMap(
    ({ path }) => /^((?:.*?\/)??app)\/(?:.*\/)?(?:page|layout)\.[jt]sx?$/.exec(path)?.[1] ?? [],
  );
  return [...new Set(folders)].filter((folder) => {
    const home = childOf(tree.root, folder).replace(/(?:\/src)?\/app$/, "");
    const names = [...disk.list(home).children.keys()];
    // In an Nx workspace, only the root may have a package.json.
    return (
      names.some((name) => name.startsWith("next.config.")) || resolver.manifests.in(home)?.dependencies.has("next")
    );
  });
}
