// What `graph` draws. Most of it is also the JSON output, so the keys that json.ts keeps must not change.
import type { ForbidConfig, LayerConfig } from "../../config/types.js";
import type { PlanView } from "../plan/format.js";
import type { ReachedView } from "../reached.js";
import type { PseudoLayer } from "./page-format.js";

export interface GraphModel {
  readonly projectName: string;
  /** The real path of the ESLint config's folder. */
  readonly folder: string;
  /** One for each architecture. */
  readonly configs: readonly ArchitectureGraph[];
  /** Only the HTML page has it. */
  readonly plan?: PlanView;
}

export interface ArchitectureGraph {
  readonly name: string;
  /** From the ESLint config's folder. Every other path starts here. */
  readonly root: string;
  /** Top first. */
  readonly layers: readonly LayerNode[];
  /** As it is declared. */
  readonly forbid: readonly ForbidConfig[];
  readonly checkPackages: boolean;
  /** Every pair of layers with an import between them. An edge from a layer to itself has those between its modules. */
  readonly edges: readonly LayerEdge[];
  /** Breaches that lie on no edge: of packages, of files in no layer, and within one module. */
  readonly otherBreaches: readonly ImportView[];
  /** The imports that lie on no edge and are no breach, except those within one module. */
  readonly otherImports: readonly ImportView[];
  /** The files that `no-unassigned-file` reports. */
  readonly unassigned: readonly string[];
  readonly unusedPermissions: readonly Permission[];
  /** Files whose imports are missing here, and why. */
  readonly unread: readonly { readonly file: string; readonly problem: string }[];
  /** Whether the config gives the `name`. If not, one is made up. */
  readonly hasOwnName: boolean;
  readonly coverage: Coverage;
}

/** The files whose imports an architecture's graph shows. */
export interface Coverage {
  /** The files that the architecture judges, by their real paths. */
  readonly files: ReadonlyMap<string, CoveredFile>;
  /** Whether imports of its layers are shown even where they are in a file outside `files`. */
  readonly readsOthers: boolean;
  /** The layer and module of a file outside `files`, given the real path of its folder. */
  endIn(folder: string): ImportEnd;
}

export interface CoveredFile {
  readonly end: ImportEnd;
  /**
   * "followed": its imports are shown. "read": only its breaches and its imports of a layer are. "skipped": it is
   * ignored, or does not parse. "test": it is a test that is not checked.
   */
  readonly state: "followed" | "read" | "skipped" | "test";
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

export interface LayerEdge {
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
  /** What it takes of the target, with "*" for all of it. Only the HTML page needs this, and `ends`. */
  readonly names: readonly string[];
  readonly ends: { readonly from: ImportEnd; readonly to: ImportEnd };
}

/** Where an import starts or ends. */
export interface ImportEnd {
  /** The rank of a declared layer, or a pseudo-layer. */
  readonly layer: number | PseudoLayer;
  /** For a file in no layer: its project's folder, or else its own, two levels deep. */
  readonly module: string;
}

/** One thing that the config allows, such as a name in a layer's `mayImport`. */
export interface Permission {
  /** Null for an exception. */
  readonly layer: string | null;
  readonly key: "mayImport" | "mayImportTypes" | "packages.allow" | "isolated.except" | "database" | "exceptions";
  /** As the config has it. For an exception it is its `from` and `to`. */
  readonly value: string;
}
