import { Minimatch } from "minimatch";
import type * as Yaml from "yaml";
import { recordIn, strings } from "../base/json-values.js";
import { childOf, resolvePath, withSlashes } from "../base/paths.js";
import type { Memo } from "../disk/cache.js";
import type { Disk, Unreadable } from "../disk/disk.js";
import { lazyPackage } from "../disk/load-package.js";
import type { Landmarks } from "./landmarks.js";
import type { Manifest, Manifests } from "./manifests.js";

const loadYaml = lazyPackage<typeof Yaml>("yaml");

export interface Workspace {
  readonly folder: string;
  readonly globs: readonly string[];
  readonly unreadable?: Unreadable;
}

/** The npm, Yarn and pnpm workspaces around a folder, and their packages. */
export class Workspaces {
  /** Nearest first. */
  readonly above: Memo<readonly Workspace[]>;
  /** The packages of the workspace whose root is a folder, by name. */
  readonly membersOf: Memo<ReadonlyMap<string, Manifest>>;
  readonly #disk: Disk;
  readonly #manifests: Manifests;
  readonly #in: Memo<Workspace | undefined>;

  constructor(disk: Disk, landmarks: Landmarks, manifests: Manifests) {
    this.#disk = disk;
    this.#manifests = manifests;
    this.#in = disk.cache.lasting((folder) => this.#read(folder));
    this.membersOf = disk.cache.lasting((folder) => this.#findMembers(folder));
    this.above = landmarks.upward(this.#in);
  }

  memberNamed(folder: string, name: string): Manifest | undefined {
    for (const workspace of this.above(folder)) {
      const member = this.membersOf(workspace.folder).get(name);
      if (member) return member;
    }
    return undefined;
  }

  #read(folder: string): Workspace | undefined {
    const field = this.#manifests.in(folder)?.json.workspaces;
    const globs = strings(Array.isArray(field) ? field : recordIn(field).packages);
    const path = childOf(folder, "pnpm-workspace.yaml");
    if (!this.#disk.isFile(path)) return globs.length > 0 ? { folder, globs } : undefined;
    const text = this.#disk.readText(path);
    if (typeof text !== "string") return { folder, globs, unreadable: text };
    const { parse } = loadYaml();
    try {
      const { packages } = recordIn(parse(text, { logLevel: "error" }));
      return { folder, globs: [...globs, ...strings(packages)] };
    } catch (error) {
      const problem = `is not valid YAML (${(error as Error).message.split(/:?\n/)[0]})`;
      return { folder, globs, unreadable: { path, problem } };
    }
  }

  #findMembers(root: string): Map<string, Manifest> {
    const globs = (this.#in(root)?.globs ?? []).map((glob) =>
      withSlashes(glob)
        .replace(/^(!?)\.\//, "$1")
        .replace(/\/+$/, ""),
    );
    const exclusions = globs
      .filter((glob) => glob.startsWith("!"))
      .map((glob) => new Minimatch(glob.slice(1), { dot: true }));
    const members = new Map<string, Manifest>();
    for (const glob of globs.filter((each) => !each.startsWith("!"))) {
      for (const path of this.#foldersMatching(root, glob)) {
        if (exclusions.some((exclusion) => exclusion.match(path) || exclusion.match(`${path}/`))) continue;
        const manifest = this.#manifests.in(this.#disk.realFolder(resolvePath(root, path)));
        if (manifest?.name !== undefined && !members.has(manifest.name)) members.set(manifest.name, manifest);
      }
    }
    return members;
  }

  #foldersMatching(root: string, glob: string): string[] {
    const matcher = new Minimatch(glob, { nocomment: true });
    if (!/[*?{[(]/.test(glob)) return [glob];
    const maxDepth = glob.includes("**") ? Infinity : glob.split("/").length;
    const found: string[] = [];
    const pending = [/^(?:\.\.\/)*/.exec(glob)![0]];
    for (const prefix of pending) {
      for (const [name, kind] of this.#disk.list(resolvePath(root, prefix)).entries) {
        const path = prefix + name;
        if (kind === "file" || name === "node_modules" || !matcher.match(path, true)) continue;
        if (matcher.match(path)) found.push(path);
        if (kind === "folder" && path.split("/").length < maxDepth) pending.push(`${path}/`);
      }
    }
    return found;
  }
}
