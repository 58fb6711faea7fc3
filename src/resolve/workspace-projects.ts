// The projects of a monorepo, and their tags. A project is a workspace package, or a folder with an Nx project.json.
import { NX_ROOT } from "../base/file-kinds.js";
import { objectIn, strings } from "../base/json-values.js";
import { childOf, parentOf } from "../base/paths.js";
import type { Memo } from "../disk/cache.js";
import type { Disk, Unreadable } from "../disk/disk.js";
import { readJson, type JsonFile } from "../disk/json.js";
import type { Manifest, Manifests } from "./manifests.js";
import { impliedTagsOf } from "./nx-tags.js";
import type { Workspaces } from "./workspaces.js";

const NX_PROJECT = "project.json";
const TURBO_FILES = ["turbo.json", "turbo.jsonc"];
const NX_KEYS = ["tags", "targets", "projectType", "sourceRoot", "implicitDependencies", "namedInputs"];

export interface WorkspaceProject {
  readonly folder: string;
  readonly tags: readonly string[];
  /** In an Nx workspace, those that follow from what it is, such as "npm:private". */
  readonly impliedTags: readonly string[];
  /** The package.json in its own folder. */
  readonly manifest: Manifest | undefined;
  /** The name that others import it by. It has none unless a workspace lists it. */
  readonly packageName: string | undefined;
  /** Whether it has an Nx project.json. */
  readonly isNx: boolean;
  /** The files from which its tags cannot be read. */
  readonly unreadable: readonly Unreadable[];
}

export class WorkspaceProjects {
  /** The nearest project, from a folder upward. */
  readonly around: Memo<WorkspaceProject | undefined>;
  readonly #disk: Disk;
  readonly #manifests: Manifests;
  readonly #workspaces: Workspaces;

  constructor(disk: Disk, manifests: Manifests, workspaces: Workspaces) {
    this.#disk = disk;
    this.#manifests = manifests;
    this.#workspaces = workspaces;
    this.around = disk.searchUpward((folder) => this.#read(folder));
  }

  /** The root of the outermost workspace around a folder, else the folder itself. */
  topAbove(folder: string): string {
    const nxFile = this.#disk.nearestAbove(folder, NX_ROOT);
    return this.#workspaces.above(folder).at(-1)?.folder ?? (nxFile === undefined ? folder : parentOf(nxFile));
  }

  /** Whether a folder is the root of a workspace, a nested one too. */
  isRoot(folder: string): boolean {
    return this.#workspaces.above(folder)[0]?.folder === folder || this.#disk.list(folder).children.has(NX_ROOT);
  }

  #read(folder: string): WorkspaceProject | undefined {
    const { children } = this.#disk.list(folder);
    const read = (name: string): TagFile[] => {
      const path = childOf(folder, name);
      return children.has(name) && this.#disk.isFile(path)
        ? [{ path, ...readJson(this.#disk, path, { comments: true }) }]
        : [];
    };
    const manifest = children.has("package.json") ? this.#manifests.in(folder) : undefined;
    const isPackage = manifest !== undefined && this.#workspaces.isMember(folder);
    const nxFiles = read(NX_PROJECT).filter(isNxProject);
    if (!isPackage && (nxFiles.length === 0 || this.isRoot(folder))) return undefined;

    const inManifest = {
      path: childOf(folder, "package.json"),
      json: objectIn(manifest?.json.nx),
      unreadable: manifest?.unreadable,
    };
    const files = [...nxFiles, ...TURBO_FILES.flatMap(read), inManifest];
    const tags = [...new Set(files.flatMap(({ json }) => strings(json.tags)))];
    const packageName = isPackage ? manifest.name : undefined;
    const isInNx = this.#disk.nearestAbove(folder, NX_ROOT) !== undefined;
    const impliedTags = isInNx ? impliedTagsOf(this.#disk, folder, nxFiles[0]?.json ?? {}, manifest?.json) : [];
    return {
      folder,
      tags,
      impliedTags,
      manifest,
      packageName,
      isNx: nxFiles.length > 0,
      unreadable: files.flatMap(faultsOf),
    };
  }
}

/** An object that may have `tags`, and the file that it is in. */
interface TagFile extends JsonFile {
  readonly path: string;
}

/** Translations and fixtures may be named project.json too. One that cannot be read is reported, so it counts. */
function isNxProject({ json, unreadable }: JsonFile): boolean {
  if (unreadable || strings(json.$schema).some((path) => /\bnx\b/.test(path))) return true;
  const keys = Object.keys(json).filter((key) => key !== "name" && !key.startsWith("//"));
  return keys.length === 0 || keys.some((key) => NX_KEYS.includes(key));
}

function faultsOf({ path, json, unreadable }: TagFile): Unreadable[] {
  if (unreadable) return [unreadable];
  const areTexts = [json.tags ?? []].flat().every((tag) => typeof tag === "string");
  return areTexts ? [] : [{ path, problem: 'has "tags" that are not a list of strings' }];
}
