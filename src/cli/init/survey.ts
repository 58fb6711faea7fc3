// Reads a project that has no layers yet.
import ignore, { type Ignore } from "ignore";
import { isOutputName, isSource } from "../../base/file-kinds.js";
import { childOf, isInside, nameOf, parentOf, relativePath } from "../../base/paths.js";
import { isUnreadable } from "../../disk/disk.js";
import type { Project } from "../../engine/project.js";
import { needsLayer } from "../../graph/needs-layer.js";
import type { Target } from "../../graph/target.js";
import { withProgress } from "../terminal.js";

const REPORT_FOLDERS: ReadonlySet<string> = new Set(["coverage", "storybook-static"]);

export interface SurveyedFile {
  /** From the root. */
  readonly path: string;
  /** The path of each import that leads to a project file. */
  readonly imports: readonly string[];
  readonly usesPackages: boolean;
  readonly usesDriver: boolean;
}

export interface Survey {
  /** The code that layers are for: no tests, declarations or tool configs. */
  readonly files: readonly SurveyedFile[];
  /** Every source file that ESLint is to see, by its absolute path. */
  readonly sources: readonly string[];
  /** The folders that hold generated code, from the root. */
  readonly generated: readonly string[];
}

export async function survey(
  project: Project,
  root: string,
  start: string,
  isLinted: (file: string) => Promise<boolean>,
): Promise<Survey> {
  const { disk } = project;
  const architecture = project.peersFor([{ layers: [{ name: "all", files: "." }] }], root).all[0]!;
  const isGitIgnored = gitIgnores(project, root);
  const generated: string[] = [];
  const enters = (folder: string): boolean => {
    const parent = parentOf(folder);
    const isOutput =
      (isOutputName(nameOf(folder)) || REPORT_FOLDERS.has(nameOf(folder))) &&
      (parent === root || disk.isFile(childOf(parent, "package.json")));
    const isSkipped = isOutput || isGitIgnored(`${folder}/`);
    if (isSkipped) generated.push(relativePath(root, folder));
    return !isSkipped && !nameOf(folder).startsWith(".");
  };
  const sources: string[] = [];
  for (const file of disk.walk(start, enters)) if (isSource(file) && (await isLinted(file))) sources.push(file);

  const files: SurveyedFile[] = [];
  for (const absolute of withProgress("Reading", sources)) {
    const file = architecture.file(absolute);
    if (file.isUncheckedTest || !needsLayer(disk, absolute)) continue;
    const references = project.sources.references(absolute);
    const targets: Target[] = isUnreadable(references) ? [] : references.flatMap(architecture.targetsFrom(file));
    files.push({
      path: file.path,
      imports: targets.flatMap((target) => (target.kind === "file" ? target.file.path : [])),
      usesPackages: targets.some(({ kind }) => kind !== "file" && kind !== "builtin"),
      usesDriver: targets.some(({ isDriver }) => isDriver),
    });
  }
  return { files, sources, generated };
}

function gitIgnores({ disk }: Project, root: string): (path: string) => boolean {
  const listIn = disk.cache.lasting((folder): Ignore => {
    const text = disk.readText(childOf(folder, ".gitignore"));
    return ignore({ allowRelativePaths: true }).add(typeof text === "string" ? text : "");
  });
  return (path) => {
    for (let folder = parentOf(path.slice(0, -1)); isInside(root, folder); folder = parentOf(folder)) {
      if (listIn(folder).ignores(relativePath(folder, path))) return true;
      if (folder === root) break;
    }
    return false;
  };
}
