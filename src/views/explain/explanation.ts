// What `explain` says. It is also the JSON output, so the keys must not change.
import { relativePath } from "../../base/paths.js";
import { nameOfConfig } from "../../config/settings.js";
import type { ForbidConfig, LayerConfig } from "../../config/types.js";
import { importCheckerFor } from "../../check/check-file.js";
import type { FileToCheck } from "../../check/file-to-check.js";
import type { Architecture } from "../../architecture/architecture.js";
import { isJudged } from "../../architecture/bans.js";
import { isBelowRoot, type PlacedFile } from "../../architecture/placed.js";
import { candidatesFor } from "../../layers/placement.js";
import { whyRestricted } from "../../rules/restrictions.js";
import { mayUseDatabase } from "../../dependencies/connections.js";
import type { Reference } from "../../syntax/reference.js";
import { isInSomeLayer } from "../../host/planned-file.js";
import { describeReach, reachesAmong, type ReachedView } from "../reached.js";

export interface Explanation {
  readonly version: 1;
  readonly file: string;
  /** Set if `file` is a folder. The rest then holds for a new file in it. */
  readonly isFolder: boolean;
  readonly exists: boolean;
  /** False if ESLint leaves the file alone. */
  readonly linted: boolean;
  /** The reports on the file as a whole, and on the set-up. */
  readonly problems: readonly { readonly rule: string; readonly message: string }[];
  readonly specifier: string | null;
  /** Null without a specifier. */
  readonly allowed: boolean | null;
  /** What to know about a specifier that leads to no file. */
  readonly note: string | null;
  readonly configs: readonly ArchitectureExplanation[];
}

export interface ArchitectureExplanation {
  readonly name: string;
  /** Whether the architecture has a rule for the file, or for the import. */
  readonly applies: boolean;
  readonly status: "checked" | "ignored" | "test";
  readonly layer: string | null;
  readonly module: string | null;
  readonly placeholders: Readonly<Record<string, string>>;
  /** Every pattern that covers the file, the winner first. */
  readonly matches: readonly {
    readonly layer: string;
    readonly pattern: string;
    readonly outcome: "wins" | "less deep" | "less literal" | "listed later";
  }[];
  /** The layer as it is declared. */
  readonly declaration: LayerConfig | null;
  readonly mayImport: readonly string[];
  readonly mayUseDatabase: boolean;
  /** The packages and globals that other layers own. */
  readonly ownedElsewhere: readonly { readonly name: string; readonly layer: string }[];
  /** The project that the file belongs to, in an architecture with tags or `checkPackages`. */
  readonly project: { readonly folder: string; readonly tags: readonly string[] } | null;
  /** The items of `forbid` that hold for the file. */
  readonly forbid: readonly ForbidConfig[];
  /** Whether `checkPackages` holds for the file. */
  readonly checkPackages: boolean;
  readonly reaches: readonly ReachedView[];
}

/**
 * `isJudging` is false for an architecture that does not check this import. What it reaches is then shown without
 * breaches.
 */
export function explainIn(
  architecture: Architecture,
  file: FileToCheck,
  references: readonly Reference[],
  isJudging: boolean,
): ArchitectureExplanation {
  const { policy } = architecture;
  const from = architecture.file(file.path);
  const { place, project } = from;
  const checker = importCheckerFor(file, architecture);
  const reaches = references
    .flatMap((reference) => reachesAmong(checker, checker.dependenciesOf(reference)))
    .map(({ dependency, breach }) => describeReach(architecture, dependency, isJudging ? breach : undefined));
  const missesLayer = policy.scope.covers(from) && !isInSomeLayer(file);
  return {
    name: nameOfConfig(policy.config),
    applies: isJudged(architecture, from) || missesLayer || reaches.some(({ breach }) => breach),
    status: from.isIgnored ? "ignored" : from.isUncheckedTest ? "test" : "checked",
    layer: place?.layer.name ?? null,
    module: place?.module ?? null,
    placeholders: Object.fromEntries(place?.placeholders ?? []),
    matches: matchesOf(architecture, from),
    declaration: place?.layer.config ?? null,
    mayImport: [...(place?.layer.mayImport ?? [])],
    mayUseDatabase: mayUseDatabase(architecture, from.absolute),
    ownedElsewhere: ownedElsewhere(architecture, from),
    project: project ? { folder: relativePath(architecture.root, project.folder) || ".", tags: project.tags } : null,
    forbid: [...new Set(architecture.bans.on(from).map(({ item }) => item.config))],
    checkPackages: policy.checkPackages && isBelowRoot(from),
    reaches,
  };
}

function matchesOf({ policy }: Architecture, from: PlacedFile): ArchitectureExplanation["matches"] {
  return candidatesFor(policy.layers, from).map(({ layer, pattern, depth }, index, [winner = { depth, pattern }]) => {
    const lost =
      depth < winner.depth
        ? "less deep"
        : pattern.literalLength < winner.pattern.literalLength
          ? "less literal"
          : "listed later";
    return { layer: layer.name, pattern: pattern.text, outcome: index === 0 ? "wins" : lost };
  });
}

function ownedElsewhere({ policy }: Architecture, { place }: PlacedFile): ArchitectureExplanation["ownedElsewhere"] {
  return policy.layers.flatMap((layer) =>
    (["packages", "globals"] as const).flatMap((kind) =>
      layer[kind].own.listed
        .filter(({ name }) => place && whyRestricted(policy, place.layer, kind, name) && layer !== place.layer)
        .map(({ name }) => ({ name, layer: layer.name })),
    ),
  );
}
