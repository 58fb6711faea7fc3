// The tags that a project of an Nx workspace has without declaring them, such as "npm:private".
import { objectIn, strings, type Json } from "../base/json-values.js";
import { childOf } from "../base/paths.js";
import type { Disk } from "../disk/disk.js";

/** Marks a project that Nx lets no other import: an application that is no remote of Module Federation. */
export const APP_TAG = "nx:app";

/** `settings` is its project.json, and `manifest` its package.json. The `npm:` tags are Nx's own. */
export function impliedTagsOf(disk: Disk, folder: string, settings: Json, manifest: Json | undefined): string[] {
  const npm = manifest ? [manifest.private ? "private" : "public", ...strings(manifest.keywords)] : [];
  const isClosed = isApplication(disk, folder, settings, manifest) && !isRemote(disk, folder);
  return [...npm.map((name) => `npm:${name}`), ...(isClosed ? [APP_TAG] : [])];
}

function isApplication(disk: Disk, folder: string, settings: Json, manifest: Json | undefined): boolean {
  const type = settings.projectType ?? objectIn(manifest?.nx).projectType;
  if (type) return type !== "library";
  const { children } = disk.list(folder);
  if (children.has("tsconfig.lib.json")) return false;
  const hasNoEntry = manifest !== undefined && !["exports", "main", "module", "bin"].some((key) => manifest[key]);
  return children.has("tsconfig.app.json") || hasNoEntry;
}

function isRemote(disk: Disk, folder: string): boolean {
  return ["js", "ts"].some((extension) => {
    const text = disk.readText(childOf(folder, `module-federation.config.${extension}`));
    return typeof text === "string" && /exposes['"]?:/.test(text);
  });
}
