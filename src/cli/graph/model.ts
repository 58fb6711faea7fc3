// What `graph` draws. It is also the JSON output, so names here are a promise.
import { isSource } from "../../base/file-kinds.js";
import { getOrAdd } from "../../base/maps.js";
import { relativePath } from "../../base/paths.js";
import { compareText } from "../../base/text.js";
import { listOf } from "../../config/policy.js";
import { nameOfConfig } from "../../config/settings.js";
import type { ForbidConfig, LayerConfig } from "../../config/types.js";
import { isUnreadable, type Unreadable } from "../../disk/disk.js";
import type { FileToCheck } from "../../engine/check-file.js";
import { ImportChecker } from "../../engine/import-checker.js";
import type { Architecture } from "../../graph/architecture.js";
import { isJudged } from "../../graph/bans.js";
import { isLayered } from "../../graph/target.js";
import type { Reference } from "../../syntax/reference.js";
import { peersOf, type LintedFile } from "../files.js";
import { describeReach, type ReachedView } from "../reached.js";
import { withProgress } from "../terminal.js";
import { GENERATOR } from "./signature.js";

export interface GraphModel {
  readonly version: 1;
  readonly generator: typeof GENERATOR;
  /** One for each call of `defineLayers`. */
  readonly configs: readonly ConfigGraph[];
}

export interface ConfigGraph {
  readonly name: string;
  /** From the ESLint config's folder. Every other path starts here. */
  readonly root: string;
  /** Top first. */
  readonly layers: readonly LayerNode[];
  /** As it is declared. */
  readonly forbid: readonly ForbidConfig[];
  readonly checkPackages: boolean;
  /** Every pair of layers with an import between them. An edge from a layer to itself has those between its modules. */
  readonly edges: readonly Edge[];
  /** Breaches that lie on no edge: of packages, of files in no layer, and within one module. */
  readonly otherBreaches: readonly ImportView[];
  /** Files whose imports are missing here, and why. */
  readonly unread: readonly { readonly file: string; readonly problem: string }[];
}

export interface LayerNode {
  readonly name: string;
  readonly patterns: readonly string[];
  readonly declaration: LayerConfig;
  /** The layers whose values it may import, whether or not it does. */
  readonly mayImport: readonly string[];
  readonly files: number;
  readonly modules: readonly { readonly name: string; readonly files: number }[];
}

export interface Edge {
  readonly from: string;
  readonly to: string;
  /** Whether the order of the layers allows it. Single imports on it may still be breaches. */
  readonly declared: boolean;
  readonly imports: readonly ImportView[];
}

export interface ImportView extends ReachedView {
  readonly file: string;
  readonly line: number;
  readonly fromLayer: string | null;
  readonly fromModule: string | null;
  readonly specifier: string;
}

export function buildGraph(files: readonly LintedFile[], folder: string): GraphModel {
  // Files under different sets of calls have their own copy of a call that they share.
  const builders = new Map<string, GraphBuilder>();
  const byCall = new Map<Architecture, GraphBuilder>();
  const checked = files.flatMap(({ toCheck }) => toCheck ?? []);
  for (const { all } of peersOf(files)) {
    for (const each of all)
      byCall.set(
        each,
        getOrAdd(builders, each.root + JSON.stringify(each.policy.config), () => new GraphBuilder(each)),
      );
  }
  for (const file of withProgress("Reading", checked)) {
    const [first] = file.architectures as [Architecture];
    const references = isSource(file.path) ? first.referencesIn(file.path) : [];
    for (const [architecture, own] of first.peers.judging(file.path, isUnreadable(references) ? [] : references))
      byCall.get(architecture)!.add(architecture, file, isUnreadable(references) ? references : own);
  }
  const configs = [...builders.values()].map((builder) => builder.finish(folder));
  return { version: 1, generator: GENERATOR, configs: configs.sort((a, b) => compareText(a.root, b.root)) };
}

class GraphBuilder {
  readonly #architecture: Architecture;
  readonly #seen: Set<string> = new Set();
  readonly #modules: Map<string, number>[];
  readonly #imports: ImportView[] = [];
  readonly #unread: { file: string; problem: string }[] = [];

  constructor(architecture: Architecture) {
    this.#architecture = architecture;
    this.#modules = architecture.policy.layers.map(() => new Map());
  }

  add(architecture: Architecture, file: FileToCheck, references: readonly Reference[] | Unreadable): void {
    const from = architecture.file(file.path);
    if (!from.isSource || !from.isChecked || this.#seen.has(from.path)) return;
    this.#seen.add(from.path);
    if (isLayered(from)) {
      const modules = this.#modules[from.place.layer.rank]!;
      modules.set(from.place.module, (modules.get(from.place.module) ?? 0) + 1);
    }
    const script = architecture.sources.script(from.absolute);
    if (isUnreadable(references) && isJudged(architecture, from))
      this.#unread.push({ file: from.path, problem: references.problem });
    if (isUnreadable(references) || isUnreadable(script)) return;
    const checker = new ImportChecker(file, architecture);
    const origin = {
      file: from.path,
      fromLayer: from.place?.layer.name ?? null,
      fromModule: from.place?.module ?? null,
    };
    let [line, position] = [1, 0];
    for (const reference of references) {
      for (; position < reference.span[0]; position++) if (script.code[position] === "\n") line++;
      for (const reached of describeReach(checker, checker.dependenciesOf(reference))) {
        const view = { ...origin, line, specifier: reference.specifier, ...reached };
        if (view.breach || isOnEdge(view)) this.#imports.push(view);
      }
    }
  }

  finish(folder: string): ConfigGraph {
    const { policy, root, disk } = this.#architecture;
    const layers = policy.layers.map(({ name, rank, mayImport }): LayerNode => {
      const declaration = policy.config.layers[rank]!;
      const modules = [...this.#modules[rank]!]
        .sort(([a], [b]) => compareText(a, b))
        .map(([module, files]) => ({ name: module, files }));
      const files = modules.reduce((sum, module) => sum + module.files, 0);
      return { name, patterns: listOf(declaration.files), declaration, mayImport: [...mayImport], files, modules };
    });
    const edges = policy.layers.flatMap((from) => {
      const leaving = this.#imports.filter((view) => view.fromLayer === from.name && isOnEdge(view));
      return policy.layers.map((to): Edge => ({
        from: from.name,
        to: to.name,
        declared: from === to || from.mayImport.has(to.name),
        imports: leaving.filter(({ layer }) => layer === to.name),
      }));
    });
    return {
      name: nameOfConfig(policy.config),
      root: relativePath(disk.realFolder(folder), root) || ".",
      layers,
      forbid: policy.config.forbid ?? [],
      checkPackages: policy.checkPackages,
      edges: edges.filter(({ imports }) => imports.length > 0),
      otherBreaches: this.#imports.filter((view) => !isOnEdge(view)),
      unread: this.#unread,
    };
  }
}

function isOnEdge({ fromLayer, fromModule, layer, module }: ImportView): boolean {
  return fromLayer !== null && layer !== null && (fromLayer !== layer || fromModule !== module);
}
