// The files of a project that has no layers yet.
import { isSource } from "../base/file-kinds.js";
import { childOf, isInside, nameOf, parentOf, relativePath } from "../base/paths.js";
import type { LayersConfig } from "../config/types.js";
import { trackedFiles } from "../disk/git.js";
import { gitIgnores } from "../disk/gitignore.js";
import type { Project } from "../architecture/project.js";
import type { Architecture } from "../architecture/architecture.js";

const OUTPUT_FOLDERS =
  /^(?:dist|build|out|coverage|storybook-static|\.(?:next|nuxt|output|svelte-kit|astro|angular|turbo|nx|yarn))$/;

export class Tree {
  readonly project: Project;
  readonly root: string;
  /** The absolute path of each file that is not generated. */
  readonly paths: readonly string[];
  /** The folders that have a package.json. */
  readonly manifestFolders: readonly string[];
  /** The folders that hold generated code and no source that git tracks, from the root. */
  readonly generated: readonly string[];
  /** The folders with a name such as `build` or `dist` in which git tracks source files. */
  readonly trackedOutput: readonly string[];

  constructor(project: Project, root: string) {
    const { disk, resolver } = project;
    const isGitIgnored = gitIgnores(disk, root);
    const tracked = foldersWithTrackedSource(root);
    const generated: string[] = [];
    const trackedOutput: string[] = [];
    const enters = (folder: string): boolean => {
      const parent = parentOf(folder);
      const isOutput =
        OUTPUT_FOLDERS.test(nameOf(folder)) &&
        (parent === root || resolver.manifests.packageOf(parent)?.folder === parent);
      if (isOutput && tracked.has(folder)) trackedOutput.push(folder);
      const isSkipped = !tracked.has(folder) && (isOutput || isGitIgnored(`${folder}/`));
      if (isSkipped) generated.push(relativePath(root, folder));
      return !isSkipped;
    };
    this.project = project;
    this.root = root;
    this.paths = [...disk.walk(root, enters)];
    this.manifestFolders = this.paths.filter((path) => nameOf(path) === "package.json").map(parentOf);
    // Nuxt's output folders count even before the first `nuxt prepare` or build has made them.
    const ofNuxt = this.manifestFolders
      .flatMap((folder) => resolver.nuxt.in(folder) ?? [])
      .flatMap(({ folder, build }) => [build, childOf(folder, ".output")]);
    this.generated = [...new Set([...generated, ...ofNuxt.map((folder) => relativePath(root, folder))])];
    this.trackedOutput = trackedOutput;
  }

  /** The architecture that a rule set would give in an ESLint config in `folder`. */
  architectureOf(config: LayersConfig, folder: string = this.root): Architecture {
    return this.project.architectureOf(config, folder);
  }

  /** An architecture that only serves to resolve imports. */
  asOneLayer(aliases?: LayersConfig["aliases"]): Architecture {
    return this.architectureOf({ layers: [{ name: "all", files: "." }], aliases });
  }

  /** The `root` setting of a rule set whose patterns start at `base`. */
  rootSettingFor(base: string): Pick<LayersConfig, "root"> {
    return base === this.root ? {} : { root: relativePath(this.root, base) };
  }

  /** The nearest folder with a package.json, from `folder` up to the root. Tools are run there. */
  packageFolderOf(folder: string): string {
    const own = this.project.resolver.manifests.packagesAbove(folder)[0]?.folder;
    return own !== undefined && isInside(this.root, own) ? own : this.root;
  }
}

function foldersWithTrackedSource(root: string): Set<string> {
  const folders = new Set([root]);
  for (const path of trackedFiles(root).filter(isSource))
    for (let folder = parentOf(path); !folders.has(folder); folder = parentOf(folder)) folders.add(folder);
  return folders;
}
