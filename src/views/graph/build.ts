// Reads the project's imports into the model that every format draws.
import { isSource } from "../../base/file-kinds.js";
import { countEach, getOrAdd, groupBy, oncePer } from "../../base/maps.js";
import { nameOf, relativePath } from "../../base/paths.js";
import { compareText } from "../../base/text.js";
import { listOf, type Layer } from "../../config/policy.js";
import { nameOfConfig } from "../../config/settings.js";
import { isUnreadable, type Unreadable } from "../../disk/disk.js";
import { checkFile, importCheckerFor } from "../../check/check-file.js";
import type { FileToCheck } from "../../check/file-to-check.js";
import type { Architecture } from "../../architecture/architecture.js";
import { isJudged } from "../../architecture/bans.js";
import { layeredFileOf, type PlacedFile, type PlacedTarget } from "../../architecture/placed.js";
import type { Place } from "../../layers/placement.js";
import { noUnassignedFile } from "../../rules/no-unassigned-file.js";
import type { ActiveRules } from "../../rules/rule.js";
import { mayImportInMarkup } from "../../syntax/import-signs.js";
import type { Reference, Taken } from "../../syntax/reference.js";
import { architecturesOf, type LintedFile } from "../../host/files.js";
import type { Host } from "../../host/host.js";
import type { UnknownAutoImports } from "../../resolve/auto-imports/index.js";
import { splitPackage } from "../../resolve/specifier.js";
import { describeReach, reachesAmong } from "../reached.js";
import { withProgress } from "../../host/progress.js";
import type {
  ArchitectureGraph,
  Coverage,
  CoveredFile,
  LayerEdge,
  GraphModel,
  ImportEnd,
  ImportView,
  LayerNode,
} from "./model.js";
import { PermissionUses } from "./permissions.js";

const ONLY_UNASSIGNED: ActiveRules = new Map([[noUnassignedFile, []]]);

export function buildGraph(host: Host, files: readonly LintedFile[]): GraphModel {
  // Two files may have separate `Architecture` objects for one rule set, if their other rule sets differ. Those share a
  // builder.
  const builders = new Map<string, GraphBuilder>();
  const builderOf = oncePer((each: Architecture) =>
    getOrAdd(builders, each.root + JSON.stringify(each.policy.config), () => new GraphBuilder(each)),
  );
  const sets = [...architecturesOf(files)].map(({ all }) => new Set(all.map(builderOf)));
  const { sources } = host.project;
  for (const file of withProgress(
    "Reading",
    files.flatMap(({ toCheck }) => toCheck ?? []),
  )) {
    const references = isSource(file.path) ? (sources.problemIn(file.path) ?? sources.references(file.path)) : [];
    for (const [architecture, own] of file.architectures.judging(file.path, isUnreadable(references) ? [] : references))
      builderOf(architecture).add(architecture, file, isUnreadable(references) ? references : own);
  }
  return {
    projectName: host.project.resolver.manifests.in(host.folder)?.name || nameOf(host.folder),
    folder: host.project.disk.realFolder(host.folder),
    configs: [...builders.values()]
      .map((builder) => builder.finish(host, { readsOthers: sets.every((set) => set.has(builder)) }))
      .sort((a, b) => compareText(a.root, b.root)),
  };
}

class GraphBuilder {
  readonly #architecture: Architecture;
  readonly #permissions: PermissionUses;
  readonly #seen: Set<string> = new Set();
  readonly #covered: Map<string, CoveredFile> = new Map();
  readonly #places: Place<Layer>[] = [];
  readonly #imports: ImportView[] = [];
  readonly #unassigned: string[] = [];
  readonly #unread: { file: string; problem: string }[] = [];

  constructor(architecture: Architecture) {
    this.#architecture = architecture;
    this.#permissions = new PermissionUses(architecture);
  }

  add(architecture: Architecture, file: FileToCheck, references: readonly Reference[] | Unreadable): void {
    const from = architecture.file(file.path);
    if (this.#seen.has(from.path)) return;
    const start = endInFile(architecture, from);
    this.#covered.set(from.absolute, { end: start, state: from.isUncheckedTest ? "test" : "skipped" });
    if (!from.isChecked) return;
    const script = from.isSource ? architecture.sources.script(from.absolute) : undefined;
    // Only ESLint sees the imports in a component's markup, and in the code blocks that a processor finds.
    if (!script || isUnreadable(script) || isUnreadable(references) || mayImportInMarkup(script.markup))
      this.#permissions.noteUnread(from);
    if (!script) return;
    this.#seen.add(from.path);
    if (from.place) this.#places.push(from.place);
    if (!from.place && isReportedAsUnassigned(architecture, file)) this.#unassigned.push(from.path);
    const isJudging = isJudged(architecture, from);
    if (isUnreadable(references) && isJudging) this.#unread.push({ file: from.path, problem: references.problem });
    const [unknown] = isJudging ? architecture.resolver.autoImports.unknownIn(from.folder.absolute) : [];
    if (unknown) this.#noteUnknownAutoImports(from, unknown);
    if (isUnreadable(references) || isUnreadable(script)) return;
    this.#covered.set(from.absolute, { end: start, state: isJudging ? "followed" : "read" });
    this.#addImports(architecture, file, references, { text: script.text, start, isJudging });
  }

  /** Of all the files that lack the same list of auto-imports, only the first is listed. */
  #noteUnknownAutoImports(file: PlacedFile, { tool }: UnknownAutoImports): void {
    this.#permissions.noteUnread(file);
    const problem = `and other files have auto-imports that are not shown, since the list of ${tool.name} is missing or out of date`;
    if (!this.#unread.some((each) => each.problem === problem)) this.#unread.push({ file: file.path, problem });
  }

  #addImports(
    architecture: Architecture,
    file: FileToCheck,
    references: readonly Reference[],
    { text, start, isJudging }: { text: string; start: ImportEnd; isJudging: boolean },
  ): void {
    const from = architecture.file(file.path);
    const checker = importCheckerFor(file, architecture);
    const origin = {
      file: from.path,
      fromLayer: from.place?.layer.name ?? null,
      fromModule: from.place?.module ?? null,
    };
    let line = 1;
    let position = 0;
    for (const reference of references) {
      for (; position < reference.span[0]; position++) if (text[position] === "\n") line++;
      const dependencies = checker.dependenciesOf(reference);
      for (const dependency of dependencies) this.#permissions.note(dependency);
      const byTarget = groupBy(dependencies, ({ to }) => to.name);
      for (const { dependency, breach } of reachesAmong(checker, dependencies)) {
        const reached = describeReach(architecture, dependency, breach);
        const end = endInTarget(architecture, dependency.to);
        const isWithinModule = start.layer === end.layer && start.module === end.module;
        const isShown = breach || ((isJudging || reached.layer !== null) && !isWithinModule);
        if (!isShown) continue;
        const names = namesTakenBy(byTarget.get(reached.target) ?? []);
        const ends = { from: start, to: end };
        this.#imports.push({ ...origin, line, specifier: reference.specifier, ...reached, names, ends });
      }
    }
  }

  finish(host: Host, { readsOthers }: Pick<Coverage, "readsOthers">): ArchitectureGraph {
    const { policy, root, disk } = this.#architecture;
    const layers = policy.layers.map(({ name, config: declaration, mayImport }): LayerNode => {
      const modules = [...countEach(this.#places.flatMap(({ layer, module }) => (layer.name === name ? module : [])))]
        .sort(([a], [b]) => compareText(a, b))
        .map(([module, files]) => ({ name: module, files }));
      const files = modules.reduce((sum, module) => sum + module.files, 0);
      return { name, patterns: listOf(declaration.files), declaration, mayImport: [...mayImport], files, modules };
    });
    const byImporter = groupBy(this.#imports.filter(isOnEdge), ({ fromLayer }) => fromLayer);
    const edges = policy.layers.flatMap((from) => {
      const leaving = groupBy(byImporter.get(from.name) ?? [], ({ layer }) => layer);
      return policy.layers.map((to): LayerEdge => ({
        from: from.name,
        to: to.name,
        declared: from === to || from.mayImport.has(to.name),
        imports: leaving.get(to.name) ?? [],
      }));
    });
    const others = this.#imports.filter((view) => !isOnEdge(view));
    return {
      name: nameOfConfig(policy.config),
      root: relativePath(disk.realFolder(host.folder), root) || ".",
      layers,
      forbid: policy.config.forbid ?? [],
      checkPackages: policy.checkPackages,
      edges: edges.filter(({ imports }) => imports.length > 0),
      otherBreaches: others.filter(({ breach }) => breach),
      otherImports: others.filter(({ breach }) => !breach),
      unassigned: this.#unassigned,
      unusedPermissions: this.#permissions.unused(),
      unread: this.#unread,
      hasOwnName: policy.config.name !== undefined,
      coverage: { files: this.#covered, readsOthers, endIn: (folder) => endInFolder(this.#architecture, folder) },
    };
  }
}

/** Joins the names of several dependencies on one target. Through a barrel, each name is a dependency of its own. */
function namesTakenBy(dependencies: readonly Taken[]): string[] {
  const taken = dependencies.flatMap(({ names }) =>
    names === "all" ? "*" : names === "none" ? [] : names.map(({ name }) => name),
  );
  return [...new Set(taken)];
}

function endInFile(architecture: Architecture, { place, folder }: PlacedFile): ImportEnd {
  return place ? { layer: place.layer.rank, module: place.module } : endInFolder(architecture, folder.absolute);
}

function endInFolder({ resolver, root }: Architecture, folder: string): ImportEnd {
  const project = resolver.projects.around(folder)?.folder;
  const module = (project && relativePath(root, project)) || relativePath(root, folder).split("/", 2).join("/");
  return { layer: "unlayered", module };
}

function endInTarget(architecture: Architecture, target: PlacedTarget): ImportEnd {
  if (target.kind === "file") return endInFile(architecture, layeredFileOf(target) ?? target.file);
  if (target.kind === "unresolved") return { layer: "unresolved", module: target.name };
  return { layer: "packages", module: splitPackage(target.name)[0] };
}

function isReportedAsUnassigned(architecture: Architecture, file: FileToCheck): boolean {
  return (
    file.rules.has(noUnassignedFile) &&
    checkFile({ ...file, rules: ONLY_UNASSIGNED }, { references: [] }).some(
      (breach) => breach.architecture === architecture && breach.status === "open",
    )
  );
}

function isOnEdge({ fromLayer, fromModule, layer, module }: ImportView): boolean {
  return fromLayer !== null && layer !== null && (fromLayer !== layer || fromModule !== module);
}
