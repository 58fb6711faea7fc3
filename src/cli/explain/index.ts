import { isSource } from "../../base/file-kinds.js";
import { nameOf, parentOf, relativePath, resolvePath } from "../../base/paths.js";
import { SetupError } from "../../base/setup-error.js";
import { quote } from "../../base/text.js";
import { isUnreadable } from "../../disk/disk.js";
import { groupIntoReports, messageOf } from "../../engine/breaches.js";
import { checkFile, type FileToCheck } from "../../engine/check-file.js";
import { relativeSpecifier } from "../../resolve/specifier.js";
import { wholeFile, type Reference } from "../../syntax/reference.js";
import { chooseFormat, CLEAN, PROBLEMS, type Command } from "../command.js";
import { requireSoundBaseline } from "../files.js";
import { Host } from "../host.js";
import { adviceForMissingPath } from "../missing-path.js";
import { lintedFileAt, newFileIn, unlintedFileAt } from "../planned-file.js";
import { isWarning } from "../reached.js";
import { print } from "../terminal.js";
import { explainIn, type ConfigExplanation, type Explanation } from "./explanation.js";
import { explanationText } from "./text.js";

export const explain: Command = async (invocation) => {
  const format = chooseFormat(invocation.format ?? "text", ["text", "json"]);
  const host = new Host(invocation);
  const { disk } = host.project;
  const [typed, specifier] = invocation.positionals as [string, string?];
  const named = resolvePath(host.cwd, typed);
  const exists = disk.isFile(named) || disk.isFolder(named);
  const isFolder = exists ? disk.isFolder(named) : /[\\/]$/.test(typed) || !nameOf(named).includes(".");
  const path = isFolder ? await newFileIn(host, named) : named;
  const linted = await lintedFileAt(host, path);
  const file = linted ?? (await unlintedFileAt(host, path));
  const { peers, configFolder } = file.architectures[0]!;
  for (const { root } of peers.all) requireSoundBaseline(host, root);

  const references = specifier === undefined ? [] : referencesTo(file, specifier);
  const judged = new Map(peers.judging(file.path, references));
  const configs = peers.all.map((architecture) => explainIn(architecture, file, references, judged.has(architecture)));
  if (!exists && !isProvidedFor(configs, disk.isFolder(parentOf(path)))) {
    const advice = adviceForMissingPath(host, named);
    throw new SetupError(`${quote(typed)} names nothing: it is not on disk, and no layer would cover it. ${advice}`);
  }
  const allowed = !configs.some(({ reaches }) =>
    reaches.some(({ breach }) => breach?.state === "open" && !isWarning(breach)),
  );
  const target = references[0] && lookAtTarget(file, references[0]);
  if (allowed && target === "nothing")
    throw new SetupError(
      `${quote(specifier!)} names nothing: it leads to no file, and no layer would cover one there.`,
    );

  const reports = linted ? groupIntoReports(checkFile(file, { references: [] })) : [];
  const explanation: Explanation = {
    version: 1,
    file: relativePath(configFolder, isFolder ? parentOf(file.path) : file.path) || ".",
    isFolder,
    exists,
    linted: linted !== undefined,
    problems: reports.map(([breach]) => ({ rule: breach!.rule.name, message: messageOf(breach!) })),
    specifier: specifier ?? null,
    allowed: specifier === undefined ? null : allowed,
    configs,
  };
  const note = target && noteOnTarget(host, file, specifier!, target);
  print(format === "json" ? JSON.stringify(explanation, null, 2) : explanationText(explanation, note));
  return allowed ? CLEAN : PROBLEMS;
};

/** The file's own imports of a specifier or, if it has none, an import of the whole target. */
function referencesTo({ project: { disk, sources }, path }: FileToCheck, specifier: string): Reference[] {
  const onDisk = disk.isFile(path) && isSource(path) ? sources.references(path) : [];
  const written = isUnreadable(onDisk) ? [] : onDisk.filter((reference) => reference.specifier === specifier);
  return written.length > 0 ? written : [wholeFile(specifier)];
}

/** Whether the config has a place for a path that is not on disk. If not, it is more likely a slip than a plan. */
function isProvidedFor(configs: readonly ConfigExplanation[], isInExistingFolder: boolean): boolean {
  return configs.some(
    ({ layer, forbid, applies }) =>
      layer !== null || forbid.some(({ from }) => from !== undefined) || (applies && isInExistingFolder),
  );
}

/** A "planned" file is missing, but would be in a layer. */
type TargetState = "found" | "planned" | "nothing" | "unresolved";

function lookAtTarget({ path, architectures }: FileToCheck, reference: Reference): TargetState {
  const targets = architectures[0]!.peers
    .judging(path, [reference])
    .flatMap(([architecture]) => architecture.targetsFrom(architecture.file(path))(reference));
  if (targets.some(({ kind }) => kind === "unresolved")) return "unresolved";
  const missing = targets.flatMap((target) => (target.kind === "file" && !target.exists ? target.file : []));
  if (missing.length < targets.length || reference.fileSet) return "found";
  return missing.some(({ place }) => place) ? "planned" : "nothing";
}

function noteOnTarget(host: Host, file: FileToCheck, specifier: string, state: TargetState): string | undefined {
  if (state === "found") return undefined;
  const { disk } = host.project;
  const asPath = resolvePath(host.cwd, specifier);
  if (disk.isFile(asPath)) {
    const meant = relativeSpecifier(file.path, disk.realPath(asPath));
    return `It is read as an import would be. To ask about the file of that path, pass ${quote(meant)}.`;
  }
  return state === "unresolved" ? undefined : "It leads to no file yet, so it is judged by where that file would be.";
}
