// ESLint's `--cache` reuses a file's result while that file and its config stay the same. A digest of the files that
// steer every verdict goes into the config, so that a change to one of them counts too.
import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { isTsconfigName } from "../base/file-kinds.js";
import { childOf, nameOf, normalizePath, parentOf, relativePath } from "../base/paths.js";
import { BASELINE_FILE } from "../config/baseline-format.js";
import type { Project } from "../engine/project.js";
import { WORKSPACE_FILES } from "../resolve/workspace-files.js";
import { PROJECT_FILES } from "../resolve/workspace-projects.js";

const STEERING_FILES = ["package.json", BASELINE_FILE, ...WORKSPACE_FILES, ...PROJECT_FILES];
const CONFIG_IN_STACK = /(?:\(|at (?:async )?)((?:file:\/\/|[A-Za-z]:)?[\\/].*eslint\.config\.[cm]?[jt]s)(?=[?:])/;

/** The function takes the stack of a call to `defineLayers`, which is told nothing else about the config file. */
export function digesterFor(project: Project): (stack: string | undefined) => string {
  const digestFrom = project.disk.cache.brief((start) => digestOfInputs(project, start));
  return (stack) => {
    project.disk.cache.startFile();
    const caller = CONFIG_IN_STACK.exec(stack ?? "")?.[1];
    if (!caller) return digestFrom(normalizePath(process.cwd()));
    return digestFrom(parentOf(normalizePath(caller.startsWith("file:") ? fileURLToPath(caller) : caller)));
  };
}

function digestOfInputs(project: Project, start: string): string {
  const { disk, resolver } = project;
  const base = project.configFolderAbove(start) ?? start;
  const top = resolver.projects.topAbove(base);

  const found = [...disk.walk(top, (folder) => !nameOf(folder).startsWith("."))].filter(
    (path) => STEERING_FILES.includes(nameOf(path)) || isTsconfigName(nameOf(path)),
  );
  const { tsconfig, manifests } = resolver.importerOf(childOf(top, "index.ts"));
  const paths = new Set([
    ...found.flatMap((path) => (isTsconfigName(nameOf(path)) ? resolver.tsconfigs.read(path).sources : path)),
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
