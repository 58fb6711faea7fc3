// For the HTML page: which files' imports each architecture shows, which it leaves out, and which other architecture
// shows those. An architecture follows a file if it shows all the file's imports.
import { getOrAdd, groupBy } from "../../base/maps.js";
import { parentOf, relativePath } from "../../base/paths.js";
import { distinctNamer } from "./escape.js";
import type { ArchitectureGraph, Coverage, GraphModel, ImportEnd } from "./model.js";
import type { Elsewhere, LeftOut } from "./page-format.js";
import { architectureTitle } from "./wording.js";

const MAX_NAMED = 3;

export interface PageCoverage {
  readonly graph: ArchitectureGraph;
  readonly name: string;
  readonly label: string;
  /** How many files it follows. */
  readonly files: number;
  readonly leftOut: LeftOut | undefined;
  /** What is left out of a layer, or of one of its modules. */
  leftOutOf(layer: ImportEnd["layer"], module?: string): LeftOut | undefined;
}

/** A file that some architecture reads. */
interface ProjectFile {
  readonly folder: string;
  readonly followers: Elsewhere[];
}

interface LeftOutFile {
  readonly end: ImportEnd;
  readonly isRead: boolean;
  readonly followers: ProjectFile["followers"];
}

/** One at a time, since each may leave out nearly every file of a large workspace. */
export function* pageCoverages({ configs, folder }: GraphModel): Generator<PageCoverage> {
  const [nameFor, labelFor] = [distinctNamer(), distinctNamer()];
  const project = new Map<string, ProjectFile>();
  const all = configs.map((graph) => {
    const read = [...graph.coverage.files].filter(([, { state }]) => state === "followed" || state === "read");
    const followed = read.filter(([, { state }]) => state === "followed");
    const area = commonFolder(followed.map(([path]) => relativePath(folder, parentOf(path))));
    const [name, label] = [nameFor(architectureTitle(graph)), labelFor(labelOf(graph, area))];
    for (const [path, { end, state }] of read) {
      const { followers } = getOrAdd(project, path, () => ({ folder: parentOf(path), followers: [] }));
      if (state === "followed") followers.push({ name, label, end });
    }
    return { graph, name, label, followed: followed.map(([, file]) => file) };
  });
  for (const { followed, ...each } of all) {
    const left = filesLeftOut(each.graph.coverage, project);
    const [followedAt, leftAt] = [byPart(followed), byPart(left)];
    const leftOutOf: PageCoverage["leftOutOf"] = (layer, module) => {
      if (layer === "packages" || layer === "unresolved") return undefined;
      const own = leftAt(layer, module);
      // If a layer has followed files, any others are left out on purpose, by `ignore`, and need no notice.
      const isWhole = followedAt(layer, module).length > 0 && (own.length === 0 || layer !== "unlayered");
      return isWhole ? undefined : summarize(own);
    };
    yield { ...each, files: followed.length, leftOut: left.length > 0 ? summarize(left) : undefined, leftOutOf };
  }
}

/** Such as "Layers pages, features, shared in apps/web". */
function labelOf({ name, hasOwnName, layers, forbid }: ArchitectureGraph, area: string): string {
  const names = layers.map((layer) => layer.name);
  const listed =
    names.length > MAX_NAMED ? `${names.slice(0, 2).join(", ")} and ${names.length - 2} more` : names.join(", ");
  const withLayers = `${names.length > 1 ? "Layers" : "Layer"} ${listed}`;
  const without = forbid.length > 0 ? "Forbidden imports" : "Dependencies of packages";
  return `${hasOwnName ? name : names.length > 0 ? withLayers : without}${area && ` in ${area}`}`;
}

function commonFolder(folders: readonly string[]): string {
  const [first = [], ...others] = [...new Set(folders)].map((folder) => folder.split("/"));
  const end = first.findIndex((name, depth) => others.some((other) => other[depth] !== name));
  return (end < 0 ? first : first.slice(0, end)).join("/");
}

function filesLeftOut(coverage: Coverage, project: ReadonlyMap<string, ProjectFile>): LeftOutFile[] {
  const ends = new Map<string, ImportEnd>();
  const left: LeftOutFile[] = [];
  for (const [path, { folder, followers }] of project) {
    const own = coverage.files.get(path);
    if (own?.state === "followed" || own?.state === "test") continue;
    const end = own?.end ?? getOrAdd(ends, folder, () => coverage.endIn(folder));
    left.push({ end, isRead: own ? own.state === "read" : coverage.readsOthers, followers });
  }
  return left;
}

/** Gives a function that finds the files of a layer, or of one of its modules. */
function byPart<File extends { readonly end: ImportEnd }>(
  files: readonly File[],
): (layer: ImportEnd["layer"], module: string | undefined) => readonly File[] {
  const byLayer = groupBy(files, ({ end }) => end.layer);
  const byModule = new Map([...byLayer].map(([layer, own]) => [layer, groupBy(own, ({ end }) => end.module)]));
  return (layer, module) => (module === undefined ? byLayer.get(layer) : byModule.get(layer)?.get(module)) ?? [];
}

function summarize(files: readonly LeftOutFile[]): LeftOut {
  const all = files.flatMap(({ followers }) => followers);
  const followedIn = [...groupBy(all, ({ name }) => name).values()]
    .sort((a, b) => b.length - a.length)
    .slice(0, MAX_NAMED)
    .map(([first, ...others]) => {
      const isOneModule = others.every(
        ({ end }) => end?.layer === first.end?.layer && end?.module === first.end?.module,
      );
      return isOneModule ? first : { ...first, end: undefined };
    });
  return { files: files.length, isRead: files.length > 0 && files.every(({ isRead }) => isRead), followedIn };
}
