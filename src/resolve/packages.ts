import { childOf, isInside, parentOf, resolvePath } from "../base/paths.js";
import type { Memo } from "../disk/cache.js";
import type { Disk } from "../disk/disk.js";
import type { Landmarks } from "./landmarks.js";
import type { Manifest, Manifests } from "./manifests.js";
import { registryName, splitPackage, typesPackageOf } from "./specifier.js";
import type { Workspaces } from "./workspaces.js";

/** What a package's name stands for: a folder of project code, a package under its real name, or a lost workspace. */
export type PackageHome =
  | { readonly kind: "project"; readonly folder: string }
  | { readonly kind: "external"; readonly name: string }
  | { readonly kind: "lost"; readonly version: string };

/** Tells project packages from installed and declared ones. */
export class Packages {
  readonly #disk: Disk;
  readonly #manifests: Manifests;
  readonly #workspaces: Workspaces;
  readonly #installRoots: Memo<readonly string[]>;

  constructor(disk: Disk, landmarks: Landmarks, manifests: Manifests, workspaces: Workspaces) {
    this.#disk = disk;
    this.#manifests = manifests;
    this.#workspaces = workspaces;
    this.#installRoots = landmarks.upward((folder) => {
      const root = childOf(folder, "node_modules");
      return disk.isFolder(root) ? root : undefined;
    });
  }

  /** The folder of a package, wherever it is. */
  folderOf(from: string, name: string): string | undefined {
    return this.#installed(from, name) ?? this.#workspaces.memberNamed(from, name)?.folder;
  }

  homeOf(from: string, name: string): PackageHome | undefined {
    const manifests = this.#manifests.above(from);
    const own = this.#manifests.packageOf(from);
    if (own?.name === name && own.json.exports !== undefined) return { kind: "project", folder: own.folder };

    const declaring = manifests.find(({ dependencies }) => dependencies.has(name));
    const version = declaring?.dependencies.get(name) ?? "";
    const named = declaring && this.#namedByVersion(declaring, name, version);
    if (named) return named;

    const member = this.#workspaces.memberNamed(from, name);
    const installed = this.#installed(from, name);
    if (member && !this.#isOtherRelease(installed, member, version)) return { kind: "project", folder: member.folder };
    if (installed !== undefined) {
      const top = manifests.at(-1)?.folder ?? parentOf(this.#installRoots(from).at(-1)!);
      const isLinked =
        !installed.includes("/node_modules/") && (isInside(top, installed) || version.startsWith("workspace:"));
      if (isLinked) return { kind: "project", folder: installed };
    }
    if (version.startsWith("workspace:")) return { kind: "lost", version };
    const types = typesPackageOf(name);
    const isKnown =
      declaring ??
      installed ??
      manifests.find(({ dependencies }) => dependencies.has(types)) ??
      this.#installed(from, types);
    if (isKnown) return { kind: "external", name };
    return own?.name === name ? { kind: "project", folder: own.folder } : undefined;
  }

  /** A version such as `npm:pg@8`, `file:../kit` or `workspace:kit@*` says what the name stands for. */
  #namedByVersion(declaring: Manifest, name: string, version: string): PackageHome | undefined {
    const real = registryName(version);
    if (real) return { kind: "external", name: splitPackage(real)[0] };
    const path = /^(?:file:|link:|portal:|(?:workspace:)?(?=\.\.?[\\/]))(.*)$/.exec(version)?.[1];
    if (path !== undefined) {
      if (/\.(?:tgz|tar|tar\.gz)$/.test(path)) return { kind: "external", name };
      return { kind: "project", folder: this.#disk.realFolder(resolvePath(declaring.folder, path)) };
    }
    const alias = /^workspace:(.+)@/.exec(version)?.[1];
    const member = alias === undefined ? undefined : this.#workspaces.memberNamed(declaring.folder, alias);
    return member && { kind: "project", folder: member.folder };
  }

  /** A workspace may also depend on a published release of one of its own packages. */
  #isOtherRelease(installed: string | undefined, member: Manifest, version: string): boolean {
    if (!installed?.includes("/node_modules/") || !/^[\^~<>=\d]/.test(version)) return false;
    return this.#manifests.in(installed)?.json.version !== member.json.version;
  }

  #installed(from: string, name: string): string | undefined {
    if (name === "" || name.endsWith("/") || (name.startsWith("@") && !name.includes("/"))) return undefined;
    const folder = this.#installRoots(from)
      .map((root) => childOf(root, name))
      .find((path) => this.#disk.isFolder(path));
    return folder && this.#disk.realFolder(folder);
  }
}
