import { Minimatch } from "minimatch";
import { childOf, parentOf, resolvePath, withSlashes } from "../base/paths.js";
import type { Memo } from "../disk/cache.js";
import type { Disk, Unreadable } from "../disk/disk.js";
import type { ConfigFolders } from "./config-folders.js";
import type { Manifest, Manifests } from "./manifests.js";
import { readWorkspace, type Workspace } from "./workspace-files.js";

/** The workspaces around a folder, and their packages. */
export class Workspaces {
  /** Nearest first. */
  readonly above: Memo<readonly Workspace[]>;
  /** For the root of a workspace: the folders of the packages that it lists. */
  readonly foldersOfMembers: Memo<ReadonlySet<string>>;
  /** For the root of a workspace: its packages, by name. */
  readonly #membersOf: Memo<ReadonlyMap<string, Manifest>>;
  readonly #disk: Disk;
  readonly #manifests: Manifests;
  readonly #listed: Memo<readonly Manifest[]>;
  readonly #in: Memo<Workspace | undefined>;

  constructor(disk: Disk, configFolders: ConfigFolders, manifests: Manifests) {
    this.#disk = disk;
    this.#manifests = manifests;
    this.#in = disk.cache.lasting((folder) => readWorkspace(disk, folder, manifests.in(folder)?.json));
    this.#listed = disk.cache.lasting((folder) => [...this.#listedBy(folder)]);
    this.foldersOfMembers = disk.cache.lasting((root) => new Set(this.#listed(root).map(({ folder }) => folder)));
    this.#membersOf = disk.cache.lasting((folder) => this.#findMembers(folder));
    this.above = configFolders.upward(this.#in);
  }

  memberNamed(folder: string, name: string): Manifest | undefined {
    for (const workspace of this.above(folder)) {
      const member = this.#membersOf(workspace.folder).get(name);
      if (member) return member;
    }
    return undefined;
  }

  /** Whether a workspace lists the package in a folder, with a name or without. */
  isMember(folder: string): boolean {
    const outer = parentOf(folder) === folder ? [] : this.above(parentOf(folder));
    return outer.some((workspace) => this.foldersOfMembers(workspace.folder).has(folder));
  }

  /** Whether a folder is the top of a package, in a workspace or not. */
  isPackage(folder: string): boolean {
    if (!this.#disk.isFile(childOf(folder, "package.json"))) return false;
    return this.#manifests.packagesAbove(folder)[0]?.folder === folder || this.isMember(folder);
  }

  /** A package.json of the workspace that cannot be read. Its package may then be taken for one from the registry. */
  brokenMember(folder: string): Unreadable | undefined {
    return this.above(folder)
      .map((workspace) => this.#listed(workspace.folder).find(({ unreadable }) => unreadable)?.unreadable)
      .find(Boolean);
  }

  /** The package at the root of a workspace is no member, but Yarn and pnpm let members depend on it. */
  rootNamed(folder: string, name: string): Manifest | undefined {
    return this.above(folder)
      .map((workspace) => this.#manifests.in(workspace.folder))
      .find((manifest) => manifest?.name === name);
  }

  /** The version that a manifest gives a dependency, looked up in its catalog, unless an override links it. */
  versionOf({ folder, dependencies }: Manifest, name: string): string {
    const linked = this.above(folder)
      .map(({ overrides }) => String(overrides[name]))
      .find((each) => each.startsWith("workspace:"));
    const written = linked ?? dependencies.get(name) ?? "";
    if (!written.startsWith("catalog:")) return written;
    const catalog = written.slice("catalog:".length).trim() || "default";
    const versions = this.above(folder).map(({ catalogs }) => catalogs.get(catalog)?.[name]);
    // YAML reads `2` as a number.
    return String(versions.find((version) => version !== undefined) ?? "");
  }

  /** Yarn lets a member be a workspace in turn, whose packages are members too. */
  #findMembers(top: string): Map<string, Manifest> {
    const members = new Map<string, Manifest>();
    const roots = new Set([top]);
    for (const root of roots) {
      for (const manifest of this.#listed(root)) {
        if (manifest.name !== undefined && !members.has(manifest.name)) members.set(manifest.name, manifest);
        if (manifest.json.workspaces !== undefined) roots.add(manifest.folder);
      }
    }
    return members;
  }

  *#listedBy(root: string): Generator<Manifest> {
    const globs = (this.#in(root)?.globs ?? []).map((glob) =>
      withSlashes(glob)
        .replace(/^(!?)\.\//, "$1")
        .replace(/\/+$/, ""),
    );
    const exclusions = globs
      .filter((glob) => glob.startsWith("!"))
      .map((glob) => new Minimatch(glob.slice(1), { dot: true }));
    for (const glob of globs.filter((each) => !each.startsWith("!"))) {
      for (const path of this.#foldersMatching(root, glob)) {
        if (exclusions.some((exclusion) => exclusion.match(path) || exclusion.match(`${path}/`))) continue;
        const manifest = this.#manifests.in(this.#disk.realFolder(resolvePath(root, path)));
        if (!manifest) continue;
        // A glob may also match a folder within a package.
        const isInMember = (): boolean => this.#manifests.packagesAbove(manifest.folder)[0]?.folder !== root;
        if (!manifest.onlySetsType || !(glob.includes("**") || isInMember())) yield manifest;
      }
    }
  }

  #foldersMatching(root: string, glob: string): string[] {
    if (!/[*?{[(]/.test(glob)) return [glob];
    const matcher = new Minimatch(glob, { nocomment: true });
    const maxDepth = glob.includes("**") ? Infinity : glob.split("/").length;
    const found: string[] = [];
    // A glob such as "../libs/*" starts above the root.
    const pending = [glob.replace(/^((?:\.\.\/)*).*/s, "$1")];
    for (const prefix of pending) {
      for (const [name, kind] of this.#disk.list(resolvePath(root, prefix)).children) {
        const path = prefix + name;
        if (kind === "file" || name === "node_modules" || !matcher.match(path, true)) continue;
        if (matcher.match(path)) found.push(path);
        if (kind === "folder" && path.split("/").length < maxDepth) pending.push(`${path}/`);
      }
    }
    return found;
  }
}
