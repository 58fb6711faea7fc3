import { describeCycle, linkedModule } from "../checks/cycle.js";
import { type Dependency, type LayeredFile, type PlacedFile } from "../checks/finding.js";
import { Graph } from "../checks/graph.js";
import { exceptionsFor } from "../checks/permissions.js";
import type { Layer } from "../config/policy.js";
import type { Memo } from "../disk/cache.js";
import type { Reference } from "../imports/reference.js";
import { isDeclaration } from "../layers/file-kinds.js";
import type { Architecture } from "./architecture.js";
import { onePer } from "./one-per.js";
import { Reach } from "./reach.js";
import { isUnreadable } from "./sources.js";

/**
 * The graphs of modules and of files, each built once. The way back from a target never uses the importer's own
 * imports, so the graph on disk also serves for an unsaved file.
 */
class Cycles {
  readonly #architecture: Architecture;
  readonly #modulesLinkedBy: Memo<readonly string[]>;
  readonly #filesLoadedBy: Memo<readonly string[]>;
  readonly #moduleGraph: Memo<Graph>;
  readonly #fileGraph: Memo<Graph>;

  constructor(architecture: Architecture) {
    const { cache } = architecture.codebase.disk;
    this.#architecture = architecture;
    this.#modulesLinkedBy = cache.lasting((file) =>
      this.#links(file, (dependency) => linkedModule(dependency as Dependency<LayeredFile>)),
    );
    this.#filesLoadedBy = cache.lasting((file) => this.#links(file, loadedFile));
    this.#moduleGraph = cache.lasting((rank) => this.#buildModuleGraph(architecture.policy.layers[Number(rank)]!));
    this.#fileGraph = cache.lasting(() => this.#buildFileGraph());
  }

  /** The message, if a dependency lies on a cycle. */
  check(dependency: Dependency<LayeredFile>, reference: Reference, includeFiles: boolean): string | undefined {
    const { place, path } = dependency.from;
    const module = linkedModule(dependency);
    const modules =
      module === undefined ? undefined : this.#moduleGraph(String(place.layer.rank)).cycleThrough(place.module, module);
    if (modules) return describeCycle(dependency, "modules", modules);
    const file = includeFiles ? loadedFile(dependency, reference) : undefined;
    const files = file === undefined ? undefined : this.#fileGraph("").cycleThrough(path, file);
    return files && describeCycle(dependency, "files", files);
  }

  /** One entry for each import of a file that makes a link. An exception takes its import out of the graph. */
  #links(file: string, linkOf: (dependency: Dependency, reference: Reference) => string | undefined): string[] {
    const from = this.#architecture.file(file);
    const references =
      from.isUncheckedTest || !from.isSource ? [] : this.#architecture.codebase.sources.references(file);
    if (isUnreadable(references)) return [];
    const reach = new Reach(this.#architecture, from);
    return references.flatMap((reference) => {
      const links = new Set<string>();
      for (const dependency of reach.of(reference, false)) {
        const link = linkOf(dependency, reference);
        if (link !== undefined && exceptionsFor(dependency).length === 0) links.add(link);
      }
      return [...links];
    });
  }

  #buildModuleGraph(layer: Layer): Graph {
    const links = new Map<string, string[]>();
    for (const { absolute, place } of this.#architecture.filesOf(layer)) {
      const targets = links.get(place.module) ?? [];
      targets.push(...this.#modulesLinkedBy(absolute));
      links.set(place.module, targets);
    }
    return new Graph(links);
  }

  #buildFileGraph(): Graph {
    const architecture = this.#architecture;
    const files = new Map<string, PlacedFile>();
    for (const layer of architecture.policy.layers)
      for (const file of architecture.filesOf(layer)) files.set(file.path, file);
    const links = new Map<string, readonly string[]>();
    for (const { path, absolute } of files.values()) {
      links.set(path, this.#filesLoadedBy(absolute));
      for (const target of links.get(path)!) if (!files.has(target)) files.set(target, architecture.fileAt(target));
    }
    return new Graph(links);
  }
}

/** The file that a dependency runs while its importer loads. */
function loadedFile({ from, to, first }: Dependency, { eager }: Reference): string | undefined {
  return eager && to === first && to.kind === "file" && !isDeclaration(from.path) ? to.file.path : undefined;
}

export const cyclesOf: (architecture: Architecture) => Cycles = onePer((architecture) => new Cycles(architecture));
