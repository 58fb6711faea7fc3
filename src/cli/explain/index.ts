import { isSource } from "../../base/file-kinds.js";
import { childOf, relativePath, resolvePath } from "../../base/paths.js";
import { SetupError } from "../../base/setup-error.js";
import { quote } from "../../base/text.js";
import { nameOfConfig } from "../../config/settings.js";
import type { ForbidConfig, LayerConfig } from "../../config/types.js";
import { isUnreadable } from "../../disk/disk.js";
import { groupIntoReports, messageOf } from "../../engine/breaches.js";
import { checkFile, type FileToCheck } from "../../engine/check-file.js";
import { ImportChecker } from "../../engine/import-checker.js";
import type { Architecture } from "../../graph/architecture.js";
import { isBelowRoot } from "../../graph/target.js";
import { candidatesFor } from "../../layers/placement.js";
import { mayUseDatabase } from "../../rules/no-direct-db/index.js";
import { whyRestricted } from "../../rules/common/restrictions.js";
import { wholeFile, type Reference } from "../../syntax/reference.js";
import { chooseFormat, CLEAN, PROBLEMS, type Command } from "../command.js";
import { NO_LAYERS, requireSoundBaseline } from "../files.js";
import { Host } from "../host.js";
import { describeReach, isWarning, type ReachedView } from "../reached.js";
import { print } from "../terminal.js";
import { explanationText } from "./text.js";

/** The JSON output of `explain`. */
export interface Explanation {
  readonly version: 1;
  readonly file: string;
  readonly exists: boolean;
  /** False if ESLint leaves the file alone. */
  readonly linted: boolean;
  /** The reports on the file as a whole, and on the set-up. */
  readonly problems: readonly { readonly rule: string; readonly message: string }[];
  readonly specifier: string | null;
  /** Null without a specifier. */
  readonly allowed: boolean | null;
  readonly configs: readonly ConfigExplanation[];
}

export interface ConfigExplanation {
  readonly name: string;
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
  /** The project that the file belongs to, in a call with tags or `checkPackages`. */
  readonly project: { readonly folder: string; readonly tags: readonly string[] } | null;
  /** The entries of `forbid` that hold for the file. */
  readonly forbid: readonly ForbidConfig[];
  /** Whether `checkPackages` holds for the file. */
  readonly checkPackages: boolean;
  readonly reaches: readonly ReachedView[];
}

export const explain: Command = async (invocation) => {
  const format = chooseFormat(invocation.format ?? "text", ["text", "json"]);
  const host = new Host(invocation);
  const { disk, sources } = host.project;
  const [typed, specifier] = invocation.positionals as [string, string?];
  const path = resolvePath(host.cwd, typed);
  if (disk.isFolder(path))
    throw new SetupError(`${quote(typed)} is a folder. Name a file in it, which need not exist yet.`);

  const own = await host.configFor(path);
  const isLinted = own !== undefined && own.rules.size > 0;
  // A style sheet or an ignored file has a layer too.
  const config = isLinted ? own : await host.configFor(childOf(host.folder, "index.js"));
  if (!config || config.rules.size === 0) throw new SetupError(NO_LAYERS);
  const file = host.project.fileToCheck(path, host.cwd, config.setting, config.rules);
  const { peers } = file.architectures[0]!;
  for (const { root } of peers.all) requireSoundBaseline(host, root);

  const exists = disk.isFile(file.path);
  const onDisk = exists && isSource(path) ? sources.references(file.path) : [];
  const written = isUnreadable(onDisk) ? [] : onDisk.filter((reference) => reference.specifier === specifier);
  const references = specifier === undefined || written.length > 0 ? written : [wholeFile(specifier)];
  const judged = new Map(peers.judging(file.path, references));
  const configs = peers.all.map((architecture) => explainIn(architecture, file, references, judged.has(architecture)));
  const allowed = !configs.some(({ reaches }) =>
    reaches.some(({ breach }) => breach?.state === "open" && !isWarning(breach)),
  );
  const reports = isLinted ? groupIntoReports(checkFile(file, { references: [] })) : [];
  const problems = reports.map(([breach]) => ({ rule: breach!.rule.name, message: messageOf(breach!) }));
  const explanation: Explanation = {
    version: 1,
    file: relativePath(file.architectures[0]!.configFolder, file.path),
    exists,
    linted: isLinted,
    problems,
    specifier: specifier ?? null,
    allowed: specifier === undefined ? null : allowed,
    configs,
  };
  print(format === "json" ? JSON.stringify(explanation, null, 2) : explanationText(explanation));
  return allowed ? CLEAN : PROBLEMS;
};

function explainIn(
  architecture: Architecture,
  file: FileToCheck,
  references: readonly Reference[],
  hasSay: boolean,
): ConfigExplanation {
  const { policy } = architecture;
  const from = architecture.file(file.path);
  const { place, project } = from;
  const checker = new ImportChecker(file, architecture);
  const matches = candidatesFor(policy.layers, from).map(({ layer, pattern, depth }, index, [winner]) => {
    const lost =
      depth < winner!.depth
        ? "less deep"
        : pattern.literalLength < winner!.pattern.literalLength
          ? "less literal"
          : "listed later";
    return { layer: layer.name, pattern: pattern.text, outcome: index === 0 ? "wins" : lost } as const;
  });
  const ownedElsewhere = policy.layers.flatMap((layer) =>
    (["packages", "globals"] as const).flatMap((kind) =>
      layer[kind].own.entries
        .filter(({ name }) => place && whyRestricted(policy, place.layer, kind, name) && layer !== place.layer)
        .map(({ name }) => ({ name, layer: layer.name })),
    ),
  );
  return {
    name: nameOfConfig(policy.config),
    status: from.isIgnored ? "ignored" : from.isUncheckedTest ? "test" : "checked",
    layer: place?.layer.name ?? null,
    module: place?.module ?? null,
    placeholders: Object.fromEntries(place?.placeholders ?? []),
    matches,
    declaration: place ? policy.config.layers[place.layer.rank]! : null,
    mayImport: [...(place?.layer.mayImport ?? [])],
    mayUseDatabase: mayUseDatabase(architecture, from),
    ownedElsewhere,
    project: project ? { folder: relativePath(architecture.root, project.folder) || ".", tags: project.tags } : null,
    forbid: [...new Set(architecture.bans.on(from).map(({ entry }) => entry.config))],
    checkPackages: policy.checkPackages && isBelowRoot(from),
    reaches: references
      .flatMap((reference) => describeReach(checker, reference))
      .map((view) => (hasSay ? view : { ...view, breach: null })),
  };
}
