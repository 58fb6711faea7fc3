import { isSource } from "../base/file-kinds.js";
import { childOf, nameOf, parentOf, relativePath, resolvePath } from "../base/paths.js";
import { SetupError } from "../base/setup-error.js";
import { quote } from "../base/text.js";
import { isUnreadable } from "../disk/disk.js";
import { labelledMessageOf } from "../report/advice.js";
import { checkFile } from "../check/check-file.js";
import type { FileToCheck } from "../check/file-to-check.js";
import { groupIntoReports } from "../report/reports.js";
import { noUnresolvedImport } from "../rules/no-unresolved-import.js";
import { wholeFile, type Reference } from "../syntax/reference.js";
import { chooseFormat, CLEAN, PROBLEMS, type Command } from "./command.js";
import { requireSoundBaseline } from "../host/files.js";
import { Host } from "../host/host.js";
import { guessAtPath, withItsExtension } from "../views/missing-path.js";
import { lintedFileAt, NEW_FILE, newFilesIn, unlintedFileAt } from "../host/planned-file.js";
import { explainIn, type ArchitectureExplanation, type Explanation } from "../views/explain/explanation.js";
import { missingTargetOf } from "../views/explain/target.js";
import { explanationText } from "../views/explain/text.js";

export const explain: Command = async (invocation, terminal) => {
  const format = chooseFormat(invocation.format ?? "text", ["text", "json"]);
  const host = new Host(invocation);
  const { disk } = host.project;
  const [typed, specifier] = invocation.positionals as [string, string?];
  const { path, exists, isFolder } = pathNamedBy(host, typed);
  if (!exists) host.project.planned = disk.realPath(path) + (isFolder ? "/" : "");
  const linted = isFolder ? (await newFilesIn(host, path))[0] : await lintedFileAt(host, path);
  const file = linted ?? (await unlintedFileAt(host, isFolder ? childOf(path, `${NEW_FILE}.js`) : path));
  const { architectures } = file;
  for (const { root } of architectures.all) requireSoundBaseline(host, root);

  const references = specifier === undefined ? [] : referencesTo(file, specifier);
  const judged = new Map(architectures.judging(file.path, references));
  const configs = architectures.all.map((architecture) =>
    explainIn(architecture, file, references, judged.has(architecture)),
  );
  const guess = exists ? undefined : guessAtPath(host, path);
  if (!exists && !isProvidedFor(configs, disk.isFolder(parentOf(file.path)))) {
    const advice = guess ?? `Correct the path, which starts at ${host.cwd}.`;
    throw new SetupError(`${quote(typed)} is not on disk, and no layer would cover it. ${advice}`);
  }
  const refusing = configs
    .flatMap(({ reaches }) => reaches)
    .flatMap(({ breach }) => (breach?.state === "open" && !file.warnings.includes(breach.rule) ? breach.rule : []));
  const allowed = refusing.length === 0;
  const target = references[0] && missingTargetOf(host, file, references[0]);
  if (specifier !== undefined && target?.namesNothing && refusing.every((rule) => rule === noUnresolvedImport.name)) {
    const advice = target.note ?? `A relative import path starts at ${parentOf(file.path)}.`;
    throw new SetupError(`${quote(specifier)} leads to no file, and no layer would cover one. ${advice}`);
  }

  const reports = linted ? groupIntoReports(checkFile(file, { references: [] })) : [];
  const explanation: Explanation = {
    version: 1,
    file: relativePath(architectures.definitions.configFolder, isFolder ? parentOf(file.path) : file.path) || ".",
    isFolder,
    exists,
    linted: linted !== undefined,
    problems: reports.map(([breach]) => ({ rule: breach.rule.name, message: labelledMessageOf(breach) })),
    specifier: specifier ?? null,
    allowed: specifier === undefined ? null : allowed,
    note: target?.note ?? null,
    configs,
  };
  terminal.print(
    format === "json" ? JSON.stringify(explanation, null, 2) : explanationText(explanation, file.warnings, guess),
  );
  return allowed ? CLEAN : PROBLEMS;
};

/** As in an import, a file's extension may be left out. What is not on disk is a folder unless it has an extension. */
function pathNamedBy(
  { project: { disk }, cwd }: Host,
  typed: string,
): { path: string; exists: boolean; isFolder: boolean } {
  const named = resolvePath(cwd, typed);
  const hasSlash = /[\\/]$/.test(typed);
  const path =
    disk.isFile(named) || disk.isFolder(named) || hasSlash ? named : (withItsExtension(disk, named) ?? named);
  const exists = disk.isFile(path) || disk.isFolder(path);
  return { path, exists, isFolder: exists ? disk.isFolder(path) : hasSlash || !nameOf(path).includes(".") };
}

/** The file's own imports of a specifier, or of an auto-imported name, or, if it has none, an import of the whole target. */
function referencesTo({ architectures, path }: FileToCheck, specifier: string): Reference[] {
  const [{ disk, sources }] = architectures.all;
  const onDisk = disk.isFile(path) && isSource(path) ? sources.references(path) : [];
  const written = isUnreadable(onDisk)
    ? []
    : onDisk.filter((reference) => (reference.autoImport?.name ?? reference.specifier) === specifier);
  return written.length > 0 ? written : [wholeFile(specifier)];
}

/** Whether the config has a place for a path that is not on disk. If not, it is more likely a slip than a plan. */
function isProvidedFor(configs: readonly ArchitectureExplanation[], isInExistingFolder: boolean): boolean {
  return configs.some(
    ({ layer, forbid, applies }) =>
      layer !== null || forbid.some(({ from }) => from !== undefined) || (applies && isInExistingFolder),
  );
}
