// The commands that `init` prints must suit the project: `npm install` in a pnpm workspace would damage it.
import { childOf } from "../base/paths.js";
import type { Tree } from "./tree.js";

const LOCK_FILES = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun" } as const;

export function packageManagerOf({ project, root }: Tree): "npm" | "pnpm" | "yarn" | "bun" {
  return Object.entries(LOCK_FILES).find(([name]) => project.disk.nearestAbove(root, name))?.[1] ?? "npm";
}

/** The command that adds dev dependencies to the package.json in the tree's root. */
export function addCommandOf(tree: Tree): string {
  const { project, root } = tree;
  const manager = packageManagerOf(tree);
  if (manager === "npm") return "npm install --save-dev";
  // pnpm and Yarn 1 add to the root of a workspace only with a flag, which later versions of Yarn refuse.
  if (manager === "pnpm") return `pnpm add -D${project.disk.isFile(childOf(root, "pnpm-workspace.yaml")) ? " -w" : ""}`;
  const lock = project.disk.readText(childOf(root, "yarn.lock"));
  const isYarn1 = typeof lock === "string" && lock.includes("# yarn lockfile v1");
  return `${manager} add -D${isYarn1 && project.resolver.manifests.in(root)?.json.workspaces ? " -W" : ""}`;
}
