// Next.js's App Router.
import { childOf } from "../../../base/paths.js";
import type { ForbidConfig } from "../../../config/types.js";
import type { SurveyedFile } from "../survey.js";
import type { Tree } from "../tree.js";

export const NO_SERVER_CODE_IN_CLIENT: ForbidConfig = {
  from: "directive:use client",
  packages: ["server-only", "next/headers"],
  transitive: { except: "directive:use server" },
  allow: "lazy",
  reason: "This would end up in the browser. Call a server action, or pass the data in.",
};

/** The `app` folders that the router reads, from the root. */
export function appRouterFolders(tree: Tree, files: readonly SurveyedFile[]): string[] {
  const { disk, resolver } = tree.project;
  const folders = files.flatMap(
    ({ path }) => /^((?:.*?\/)??app)\/(?:.*\/)?(?:page|layout)\.[jt]sx?$/.exec(path)?.[1] ?? [],
  );
  return [...new Set(folders)].filter((folder) => {
    const home = childOf(tree.root, folder).replace(/(?:\/src)?\/app$/, "");
    const names = [...disk.list(home).entries.keys()];
    // In an Nx workspace, only the root may have a package.json.
    return (
      names.some((name) => name.startsWith("next.config.")) || resolver.manifests.in(home)?.dependencies.has("next")
    );
  });
}
