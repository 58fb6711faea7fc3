// ESLint's `--cache` reuses a file's result while that file and its config stay the same. A digest of the files that
// steer every verdict goes into the config, so that a change to one of them counts too.
import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { childOf, nameOf, normalizePath, parentOf, relativePath } from "../base/paths.js";
import type { Project } from "../engine/project.js";

const STEERING_FILE = /^(?:[jt]sconfig.*\.json|package\.json|pnpm-workspace\.yaml|layers-baseline\.json)$/;
const CONFIG_IN_STACK = /(?:\(|at (?:async )?)((?:file:\/\/|[A-Za-z]:)?[\\/].*eslint\.config\.[cm]?[jt]s)(?=[?:])/;

/** `stack` is that of the call to `defineLayers`, which is told nothing else about the config file. */
export function digestOfInputs(project: Project, stack: string | undefined): string {
  const { disk, resolver } = project;
  disk.cache.startFile();
  const caller = CONFIG_IN_STACK.exec(stack ?? "")?.[1];
  const start = caller
    ? parentOf(normalizePath(caller.startsWith("file:") ? fileURLToPath(caller) : caller))
    : normalizePath(process.cwd());
  const base = project.configFolderAbove(start) ?? start;
  const top = resolver.workspaces.above(base).at(-1)?.folder ?? base;

  const found = [...disk.walk(top, (folder) => !nameOf(folder).startsWith("."))].filter((path) =>
    STEERING_FILE.test(nameOf(path)),
  );
  const { tsconfig, manifests } = resolver.importerOf(childOf(top, "index.ts"));
  const paths = new Set([
    ...found.flatMap((path) => (nameOf(path).includes("sconfig") ? resolver.tsconfigs.read(path).sources : path)),
    ...(tsconfig?.sources ?? []),
    ...manifests.map(({ folder }) => childOf(folder, "package.json")),
  ]);
  const hash = createHash("sha256");
  for (const path of paths) {
    const text = disk.readText(path);
    hash.update(JSON.stringify([relativePath(top, path), typeof text === "string" ? text : null]));
  }
  return hash.digest("hex");
}
