import { oncePer } from "../base/maps.js";
import { childOf } from "../base/paths.js";
import type { PolicyOnDisk } from "./placed.js";

/** Whether a folder is a package, or has an Nx project.json. */
export function isTopOfProject({ disk, resolver }: PolicyOnDisk, folder: string): boolean {
  return resolver.workspaces.isPackage(folder) || disk.isFile(childOf(folder, "project.json"));
}

/** The top of the project that holds a folder, or else the root. */
export function projectAround(context: PolicyOnDisk, folder: string): string {
  return projectFinderFor(context)(folder) ?? context.root;
}

const projectFinderFor = oncePer((context: PolicyOnDisk) =>
  context.disk.searchUpward((folder) => (isTopOfProject(context, folder) ? folder : undefined)),
);
