// ESLint's `--cache` reuses a file's result while that file and its config stay the same. A digest of the files that
// steer every verdict goes into the config, so that a change to one of them counts too.
import { createHash } from "node:crypto";
import { isEslintConfig, isTsconfigName } from "../base/file-kinds.js";
import { childOf, nameOf, normalizePath, parentOf, relativePath } from "../base/paths.js";
import { BASELINE_FILE } from "../config/baseline-format.js";
import type { Project } from "../check/project.js";
import { WORKSPACE_FILES } from "../resolve/workspace-files.js";
import { PROJECT_FILES } from "../resolve/workspace-projects.js";

const STEERING_FILES = ["package.json", BASELINE_FILE, ...WORKSPACE_FILES, ...PROJECT_FILES];

/** The function takes the files in the stack of a call to `defineLayers`, which is told nothing else about the config file. */
export function digesterFor(project: Project): (callers: readonly string[]) => string {
  const digestFrom = project.disk.cache.brief((start) => digestOfInputs(project, start));
  return (callers) => {
    project.disk.cache.startFile();
    const config = callers.find(isEslintConfig);
    return digestFrom(config === undefined ? normalizePath(process.cwd()) : parentOf(config));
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
