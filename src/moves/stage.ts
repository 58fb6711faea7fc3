// The project as it would be after some moves. Nothing is written: the engine reads an overlay in place of the disk.
import type { Architecture, Architectures } from "../architecture/architecture.js";
import { isSource } from "../base/file-kinds.js";
import { itemAt } from "../base/lists.js";
import { groupBy } from "../base/maps.js";
import { isInside, relativePath } from "../base/paths.js";
import { compareText } from "../base/text.js";
import type { Memo } from "../disk/cache.js";
import type { Disk, Overlay } from "../disk/disk.js";
import { repositoryOf } from "../disk/git.js";
import { gitIgnores } from "../disk/gitignore.js";
import { overlayWith, type OverlayFile } from "../disk/overlay.js";
import { architecturesOf, isCheckedFile, lintedFile, type CheckedFile, type LintedFile } from "../host/files.js";
import type { Host } from "../host/host.js";
import { Source, type Edit } from "../repair/source.js";
import type { Breach } from "../rules/rule.js";
import type { Renames } from "./renames.js";
import { breachesOf, faultsOfSetUp, openReportsOf, type StagedReport } from "./reports.js";

/** An edit of the file with this real path. */
export interface FileEdit extends Edit {
  readonly path: string;
}

interface FileResult {
  readonly breaches: readonly Breach[];
  readonly reports: readonly StagedReport[];
}

interface State {
  readonly overlay: Overlay;
  readonly paths: readonly string[];
  readonly checked: ReadonlyMap<string, CheckedFile>;
  readonly reports: readonly StagedReport[];
}

export class Stage {
  readonly host: Host;
  readonly disk: Disk;
  /** The folder of the workspace, below which any file may name one that moves. */
  readonly top: string;
  /** Each distinct combination of rule sets that ESLint's config gives to some file. */
  readonly setUps: readonly Architectures[];
  /** A real path as users see it. */
  readonly show: (path: string) => string;
  readonly #resultOf: Memo<FileResult, CheckedFile>;
  readonly #faults: Memo<readonly string[], void>;
  #state: State;

  /** `files` are those of the whole project, and `base` is the folder from which paths are shown. */
  constructor(host: Host, files: readonly LintedFile[], base: string = host.cwd) {
    const { disk } = host.project;
    this.host = host;
    this.disk = disk;
    this.show = (path): string => relativePath(disk.realFolder(base), path) || ".";
    disk.useOverlay(new Map());
    this.setUps = architecturesOf(files);
    this.top = topOf(host, this.setUps);
    const checked = new Map(files.filter(isCheckedFile).map((file) => [file.toCheck.path, file]));
    const paths = new Set([...pathsBelow(disk, this.top), ...checked.keys()]);
    this.#state = { overlay: disk.overlay, paths: [...paths].sort(), checked, reports: [] };
    this.#resultOf = disk.cache.lasting(
      (file: CheckedFile): FileResult => {
        const breaches = breachesOf(file);
        return { breaches, reports: openReportsOf(host, file, breaches) };
      },
      ({ toCheck }) => toCheck.path,
    );
    this.#faults = disk.cache.lasting<readonly string[], void>(() => faultsOfSetUp(host, this.setUps));
    this.recheck();
  }

  /** The real path of every file, of any kind, outside the folders that git ignores. */
  get paths(): readonly string[] {
    return this.#state.paths;
  }

  get sources(): string[] {
    return this.paths.filter(isSource);
  }

  /** Undefined where ESLint runs none of the rules. */
  checked(path: string): CheckedFile | undefined {
    return this.#state.checked.get(path);
  }

  /** The architecture whose aliases are used to resolve a file's imports. */
  architectureFor(path: string): Architecture {
    return (this.checked(path)?.toCheck.architectures ?? itemAt(this.setUps, 0)).applyingTo(path)[0];
  }

  /** What `check` would report if there were no baseline, as of the last `recheck` of each file. */
  get reports(): readonly StagedReport[] {
    return this.#state.reports;
  }

  /** Every breach in a file as it is now, hidden or not. After a `recheck` of the file, it comes from the cache. */
  breachesIn(path: string): readonly Breach[] {
    const file = this.checked(path);
    return file ? this.#resultOf(file).breaches : [];
  }

  /** What `valid-config` says of the config. */
  get faults(): readonly string[] {
    return this.#faults();
  }

  /** Checks the given files again, by default all, and returns their reports. */
  recheck(paths: Iterable<string> = this.#state.checked.keys()): StagedReport[] {
    const counted = new Set(paths);
    const fresh = [...counted]
      .flatMap((path) => this.checked(path) ?? [])
      .flatMap((file) => this.#resultOf(file).reports);
    const others = this.reports.filter(({ path }) => !counted.has(path) && this.checked(path));
    this.#state = { ...this.#state, reports: [...others, ...fresh].sort((a, b) => compareText(a.path, b.path)) };
    return fresh;
  }

  /** Returns a function that lists the paths that have changed since this call. */
  trackChanges(): () => string[] {
    const { overlay } = this.#state;
    return () => [...this.#state.overlay].flatMap(([path, now]) => (now === overlay.get(path) ? [] : path));
  }

  /** Returns a function that undoes every change made after this call. */
  checkpoint(): () => void {
    const state = this.#state;
    return () => this.#enter(state);
  }

  async rename(renames: Renames): Promise<void> {
    const { overlay, paths } = this.#state;
    const files = new Map<string, OverlayFile | undefined>();
    const checked = new Map(this.#state.checked);
    for (const [from, to] of renames.files) {
      const { source, text } = overlay.get(from) ?? { source: from };
      files.set(to, { source, text }).set(from, undefined);
      checked.delete(from);
    }
    const moved = new Set([...paths.map((path) => renames.newPathOf(path)), ...renames.files.values()]);
    this.#enter({ ...this.#state, overlay: overlayWith(this.disk, files), paths: [...moved].sort(), checked });
    await this.#addChecked([...renames.files.values()]);
  }

  async create(texts: ReadonlyMap<string, string>): Promise<void> {
    const overlay = overlayWith(this.disk, new Map([...texts].map(([path, text]) => [path, { text }])));
    this.#enter({ ...this.#state, overlay, paths: [...this.paths, ...texts.keys()].sort() });
    await this.#addChecked([...texts.keys()]);
  }

  /** The edits of one file must not overlap. */
  edit(edits: readonly FileEdit[]): void {
    const files = [...groupBy(edits, ({ path }) => path)].map(([path, own]): [string, OverlayFile] => {
      const old = this.textOf(path);
      const { range, text } = new Source(old, []).merge(own);
      const { source } = this.#state.overlay.get(path) ?? { source: path };
      return [path, { source, text: old.slice(0, range[0]) + text + old.slice(range[1]) }];
    });
    if (files.length > 0) this.#enter({ ...this.#state, overlay: overlayWith(this.disk, new Map(files)) });
  }

  /** Empty if the file cannot be read. */
  textOf(path: string): string {
    const text = this.disk.readSource(path);
    return typeof text === "string" ? text : "";
  }

  async #addChecked(paths: readonly string[]): Promise<void> {
    const checked = new Map(this.#state.checked);
    for (const path of paths) {
      const file = await lintedFile(this.host, path);
      if (isCheckedFile(file)) checked.set(path, file);
    }
    this.#state = { ...this.#state, checked };
  }

  #enter(state: State): void {
    this.#state = state;
    this.disk.useOverlay(state.overlay);
  }
}

function topOf(host: Host, setUps: readonly Architectures[]): string {
  const { disk, resolver } = host.project;
  const folder = disk.realFolder(host.folder);
  const starts = [
    resolver.manifests.above(folder)[0]?.folder ?? folder,
    ...setUps.flatMap(({ all }) => all.map(({ root }) => root)),
  ];
  return resolver.projects.topAbove(starts.reduce((outer, each) => (isInside(each, outer) ? each : outer)));
}

/** The real paths of the files below `top`, outside the folders that git ignores. */
function pathsBelow(disk: Disk, top: string): string[] {
  const ofRepository = gitIgnores(disk, repositoryOf(top) ?? top);
  // A project may lie in a folder that the repository around it ignores.
  const isIgnored = ofRepository(`${top}/`) ? gitIgnores(disk, top) : ofRepository;
  const paths = [...disk.walk(top, (folder) => !isIgnored(`${folder}/`))].map((path) => disk.realPath(path));
  return paths.filter((path) => isInside(top, path));
}
