import type satisfiesType from "semver/functions/satisfies.js";
import type validRangeType from "semver/ranges/valid.js";
import { childOf, isInside, resolvePath } from "../base/paths.js";
import type { Memo } from "../disk/cache.js";
import type { Disk } from "../disk/disk.js";
import { lazyPackage } from "../disk/load-package.js";
import type { ConfigFolders } from "./config-folders.js";
import type { Manifest, Manifests } from "./manifests.js";
import { registryName, splitPackage, typesPackageOf } from "./specifier.js";
import type { Workspaces } from "./workspaces.js";

const loadSatisfies = lazyPackage<typeof satisfiesType>("semver/functions/satisfies.js");
const loadValidRange = lazyPackage<typeof validRangeType>("semver/ranges/valid.js");
const LENIENT = { includePrerelease: true, loose: true };

const loadPnp = lazyPackage<{ resolveToUnqualified(name: string, issuer: string): string | null }>("pnpapi");

/** Yarn PnP has no node_modules, and makes its archives readable as folders. */
function folderUnderPnp(from: string, name: string): string | undefined {
  try {
    const folder = process.versions.pnp && loadPnp().resolveToUnqualified(name, childOf(from, ""));
    return folder ? resolvePath(from, folder) : undefined;
  } catch {
    // It throws for a package that the importer does not depend on.
    return undefined;
  }
}

/**
 * What a package's name stands for: a folder of project code, or an external package under its real name. "lost" is a
 * `workspace:` version that no package of the workspace answers to.
 */
type PackageHome =
  | { readonly kind: "project"; readonly folder: string }
  | { readonly kind: "external"; readonly name: string }
  | { readonly kind: "lost"; readonly version: string };

/** Tells project packages from installed and declared ones. */
export class Packages {
  readonly #disk: Disk;
  readonly #manifests: Manifests;
  readonly #workspaces: Workspaces;
  /** The folders that hold a node_modules, nearest first. */
  readonly #installRoots: Memo<readonly string[]>;

  constructor(disk: Disk, configFolders: ConfigFolders, manifests: Manifests, workspaces: Workspaces) {
    this.#disk = disk;
    this.#manifests = manifests;
    this.#workspaces = workspaces;
    this.#installRoots = configFolders.upward((folder) =>
      disk.isFolder(childOf(folder, "node_modules")) ? folder : undefined,
    );
  }

  /** The folder of a package, wherever it is. */
  folderOf(from: string, name: string): string | undefined {
    return (
      this.#installed(from, name) ?? this.#workspaces.memberNamed(from, name)?.folder ?? folderUnderPnp(from, name)
    );
  }

  homeOf(from: string, name: string): PackageHome | undefined {
    const manifests = this.#manifests.above(from);
    const own = this.#manifests.packageOf(from);
    if (own?.name === name && own.json.exports !== undefined) return { kind: "project", folder: own.folder };

    const declaring = manifests.find(({ dependencies }) => dependencies.has(name));
    const version = declaring ? this.#workspaces.versionOf(declaring, name) : "";
    const named = declaring && this.#namedByVersion(declaring, name, version);
    if (named) return named;

    const member = this.#workspaces.memberNamed(from, name) ?? this.#rootDependedOn(from, name, version);
    const installed = this.#installed(from, name);
    if (member && !this.#isOtherRelease(installed, member, version)) return { kind: "project", folder: member.folder };
    if (installed !== undefined) {
      const top = manifests.at(-1)?.folder ?? this.#installRoots(from).at(-1);
      const isInProject = top !== undefined && isInside(top, installed);
      const isLinked = !installed.includes("/node_modules/") && (isInProject || version.startsWith("workspace:"));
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

  /** The names of a manifest's dependencies, with the real name in place of an alias. */
  realNamesIn(manifest: Manifest): string[] {
    return [...manifest.dependencies.keys()].map(
      (name) => registryName(this.#workspaces.versionOf(manifest, name)) ?? name,
    );
  }

  /** A root often has the name of an npm package that its members use, so it counts only where the version points at it. */
  #rootDependedOn(from: string, name: string, version: string): Manifest | undefined {
    const root = version === "" ? undefined : this.#workspaces.rootNamed(from, name);
    return root?.json.version !== undefined || /^(?:workspace:|\*$)/.test(version) ? root : undefined;
  }

  /** A version such as `npm:pg@8`, `file:../kit` or `workspace:kit@*` says what the name stands for. */
  #namedByVersion(declaring: Manifest, name: string, version: string): PackageHome | undefined {
    const real = registryName(version);
    if (real) return this.#aliased(declaring, name, splitPackage(real)[0], version);
    const path = /^(?:file:|link:|portal:|(?:workspace:)?(?=\.\.?[\\/]))(.*)$/.exec(version)?.[1];
    if (path !== undefined) {
      if (/\.(?:tgz|tar|tar\.gz)$/.test(path)) return { kind: "external", name };
      return { kind: "project", folder: this.#disk.realFolder(resolvePath(declaring.folder, path)) };
    }
    const alias = /^workspace:(.+)@/.exec(version)?.[1];
    if (alias === undefined) return undefined;
    const { folder } = declaring;
    const member = this.#workspaces.memberNamed(folder, alias) ?? this.#workspaces.rootNamed(folder, alias);
    return member && { kind: "project", folder: member.folder };
  }

  /** pnpm links an alias such as `"ui": "npm:@shop/ui@^1"` to the workspace's own package, if that meets the version. */
  #aliased({ folder }: Manifest, alias: string, name: string, version: string): PackageHome {
    const member = this.#workspaces.memberNamed(folder, name);
    if (!member) return { kind: "external", name };
    const installed = this.#installed(folder, alias);
    const range = version.slice(version.indexOf(name, "npm:".length) + name.length + 1);
    const isLinked =
      installed === undefined
        ? this.#disk.nearestAbove(folder, "pnpm-workspace.yaml") && !this.#isOtherRelease(undefined, member, range)
        : installed === member.folder;
    return isLinked ? { kind: "project", folder: member.folder } : { kind: "external", name };
  }

  /** A workspace may also depend on a published release of one of its own packages. */
  #isOtherRelease(installed: string | undefined, member: Manifest, version: string): boolean {
    if (installed === member.folder || /^(?:workspace:|\*?$)/.test(version)) return false;
    const range = version.replace(/^npm:/, "");
    const own = member.json.version;
    const isRange = loadValidRange()(range) !== null;
    // A URL or a repository is fetched, while a tag such as "latest" may mean either.
    if (!isRange && /[:/]/.test(range)) return true;
    // A private package without a version satisfies no range.
    if (isRange && typeof own !== "string" && member.json.private) return true;
    if (isRange && typeof own === "string" && !loadSatisfies()(own, range, LENIENT)) return true;
    if (!installed?.includes("/node_modules/")) return false;
    return this.#manifests.in(installed)?.json.version !== own;
  }

  #installed(from: string, name: string): string | undefined {
    if (name === "" || name.endsWith("/") || (name.startsWith("@") && !name.includes("/"))) return undefined;
    const folder = this.#installRoots(from)
      .map((root) => childOf(root, `node_modules/${name}`))
      .find((path) => this.#disk.isFolder(path));
    return folder && this.#disk.realFolder(folder);
  }
}
