// Proposes folders in a layer for a file that is to move there.
import type { Architecture } from "../../architecture/architecture.js";
import type { PlacedFile } from "../../architecture/placed.js";
import { isTopOfProject, projectAround } from "../../architecture/project-top.js";
import { isAsset, isSource } from "../../base/file-kinds.js";
import { byFrequency, groupBy, oncePer } from "../../base/maps.js";
import { childOf, isInside, nameOf, parentOf, relativePath, resolvePath } from "../../base/paths.js";
import type { Layer } from "../../config/policy.js";
import { ANY_FOLDERS, fillPattern } from "../../layers/pattern.js";
import { surveyOf } from "./survey.js";

/** A module, or the part of one that lies in one package. */
interface Area {
  /** Its folder, or the "src" in that. */
  readonly top: string;
  /** Its folders that have code in them or below, the shallowest first. */
  readonly folders: readonly string[];
}

const MAX_AREAS = 4;
const COMMON_FOLDERS = ["shared", "common", "lib", "utils"];

/** The folder of a file's module or package, whichever is deeper. */
function areaFolderOf(architecture: Architecture, { place, absolute, folder }: PlacedFile): string {
  const module = resolvePath(architecture.root, place?.module ?? ".");
  const project = projectAround(architecture, folder.absolute);
  return module === absolute ? folder.absolute : isInside(module, project) ? project : module;
}

const areasOf = oncePer((architecture: Architecture) =>
  architecture.disk.cache.brief((layer: Layer): ReadonlyMap<string, Area> => {
    const paths = surveyOf(architecture)().filesIn.get(layer) ?? [];
    const groups = [...groupBy(paths, (path) => areaFolderOf(architecture, architecture.file(path)))];
    return new Map(
      groups
        .sort(([, a], [, b]) => b.length - a.length)
        .map(([start, files]) => {
          const folders = new Set(files.map(parentOf));
          for (const folder of folders) if (folder !== start && isInside(start, folder)) folders.add(parentOf(folder));
          const source = childOf(start, "src");
          const top = folders.has(source) ? source : start;
          return [start, { top, folders: [...folders].sort((a, b) => a.split("/").length - b.split("/").length) }];
        }),
    );
  }),
);

/** The folders of a layer that a file could move to, the best first. `users` are the files that import it. */
export function foldersFor(
  architecture: Architecture,
  file: PlacedFile,
  layer: Layer,
  users: readonly PlacedFile[],
): string[] {
  const areas = areasOf(architecture)(layer);
  const ownArea = areaFolderOf(architecture, file);
  const ownName = nameOf(ownArea);
  // A folder name such as "ui" or "lib" says what kind of code the file is. The innermost counts most.
  const roles = relativePath(ownArea, file.folder.absolute).split("/").reverse();
  const inLayer = (files: readonly PlacedFile[]): PlacedFile[] => files.filter(({ place }) => place?.layer === layer);
  const areasAmong = (files: readonly PlacedFile[]): string[] =>
    byFrequency(inLayer(files).map((each) => areaFolderOf(architecture, each)));
  const importedBy = (files: readonly PlacedFile[]): PlacedFile[] =>
    files.flatMap(({ absolute }) =>
      architecture.targetsOfFile(absolute).flatMap((target) => (target.kind === "file" ? target.file : [])),
    );
  const named = [ownName, ...roles].flatMap((name) =>
    [...areas.keys()].filter((area) => isSameName(nameOf(area), name)),
  );
  const needed = areasAmong(importedBy([file]));
  const related = [
    ...areasAmong(users),
    ...named,
    ...(layer.openToSiblings ? needed : []),
    ...(named.length > 0 ? [] : newModulesIn(architecture, layer, file, ownName, [...areas.keys()])),
    ...needed,
  ];
  const likely = related.length > 0 ? related : areasAmong(importedBy(users));

  const isOneOfMany = file.place !== undefined && file.place.captures.length > 0;
  return [...new Set([...likely, ...areas.keys()])].slice(0, MAX_AREAS).flatMap((start) => {
    const area = areas.get(start);
    if (!area) return start;
    const near = inLayer(users).filter(({ absolute }) => isInside(start, absolute));
    const byRole = roles.flatMap((role) =>
      area.folders.filter((folder) => nameOf(folder) === role && isNearTop(area, folder)),
    );
    const around = area.folders.findLast((folder) => near.every(({ absolute }) => isInside(folder, absolute)));
    // The top of a layer such as "src" holds the other layers, and is no place for code.
    const common = isInside(area.top, file.absolute) ? [layer.name, ...COMMON_FOLDERS] : [];
    const top = common.map((name) => childOf(area.top, name)).find((each) => area.folders.includes(each)) ?? area.top;
    const folder = byRole[0] ?? (near.length > 0 && around && isInside(top, around) ? around : top);
    // Away from its users, "utils.ts" of the module "cart" means little without a folder of that name.
    const below = childOf(folder, ownName);
    return isOneOfMany && near.length === 0 && !isSameName(nameOf(start), ownName) ? [below, folder] : [folder, below];
  });
}

function isSameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** A "lib" within two levels of the top serves the whole area. A deeper one belongs to some part of it. */
function isNearTop({ top }: Area, folder: string): boolean {
  return isInside(top, folder) && relativePath(top, folder).split("/").length <= 2;
}

/**
 * The folders that the layer's patterns give for a new module called `name`. None if its modules are packages, since a
 * new one would need a package.json too.
 */
function newModulesIn(
  architecture: Architecture,
  layer: Layer,
  { place }: PlacedFile,
  name: string,
  existing: readonly string[],
): string[] {
  if (existing.some((area) => area !== architecture.root && isTopOfProject(architecture, area))) return [];
  return layer.files.included.flatMap((pattern) => {
    const { kind, segments } = fillPattern(pattern, place?.placeholders ?? new Map());
    const names = segments.flatMap((segment) => (segment === ANY_FOLDERS ? [] : segment.texts.join(name)));
    const folder = resolvePath(architecture.root, names.join("/") || ".");
    const isFolder = kind === "path" && names.length === segments.length && !isSource(folder) && !isAsset(folder);
    const isNew = existing.length === 0 || pattern.fixed.length < segments.length;
    return isFolder && isNew && !pattern.segments.some((each) => each !== ANY_FOLDERS && each.texts.includes("."))
      ? folder
      : [];
  });
}
