import type { ESLint } from "eslint";
import { isEslintConfig } from "../base/file-kinds.js";
import { isInside, normalizePath, relativePath, resolvePath } from "../base/paths.js";
import { once } from "../base/maps.js";
import type { BaselineRecord } from "../config/baseline-format.js";
import type { Memo } from "../disk/cache.js";
import { breachesOnDiskFor } from "../check/check-file.js";
import type { FileToCheck } from "../check/file-to-check.js";
import type { Architecture } from "../architecture/architecture.js";
import { isOfOtherConfig } from "../architecture/running-config.js";
import { isPartialCheckout, mayBeLeftOut, mayRestOnLeftOut } from "../architecture/left-out.js";
import { restsOnOtherFiles } from "../rules/index.js";
import { staleAmong } from "../rules/valid-config/stale-records.js";
import { whyUnjudged } from "../rules/valid-config/unjudged.js";
import type { LintedFile } from "../host/files.js";
import type { Host } from "../host/host.js";

/** A run may miss a breach, as in a file that it cannot parse. This picks the unused records that must stay. */
export class RecordKeeper {
  /** From a file to why its records stay, where ESLint does not show that fault itself. */
  readonly reasons: Map<string, string> = new Map();
  readonly #host: Host;
  readonly #checked: ReadonlyMap<string, FileToCheck>;
  /** The files with a parse error, or a fault in their set-up. */
  readonly #faulty: ReadonlySet<string>;
  /** Cached by path, since a file may have many records. */
  readonly #whyUnjudged: Memo<string | undefined, FileToCheck>;
  /** The files whose records `recordsToKeep` could not judge. */
  readonly #unjudged: Set<string> = new Set();
  readonly #anyFaultyFile: () => FileToCheck | undefined = once(() =>
    [...this.#checked.values()].find(
      (file) => !isEslintConfig(file.path) && (this.#faulty.has(file.path) || this.#whyUnjudged(file) !== undefined),
    ),
  );

  constructor(host: Host, files: readonly LintedFile[], faults: readonly ESLint.LintResult[]) {
    this.#host = host;
    this.#checked = new Map(files.flatMap(({ toCheck }) => (toCheck ? [[toCheck.path, toCheck]] : [])));
    this.#faulty = new Set(faults.map(({ filePath }) => host.project.disk.realPath(normalizePath(filePath))));
    this.#whyUnjudged = host.project.disk.cache.brief(
      (file: FileToCheck) =>
        whyUnjudged(file.architectures, breachesOnDiskFor(file.architectures, file.rules), file.path),
      ({ path }) => path,
    );
  }

  /** Of `records` that hide nothing, those that stay. `architecture` must have the root of their baseline. */
  recordsToKeep(architecture: Architecture, records: readonly BaselineRecord[]): BaselineRecord[] {
    const { folder } = this.#host;
    const { root, disk } = architecture;
    const kept: BaselineRecord[] = [];
    const unchecked: BaselineRecord[] = [];
    for (const record of records) {
      const path = resolvePath(root, record.file);
      const file = this.#checked.get(path);
      const sharesRoot = file?.architectures.all.some((each) => each.root === root);
      const rule = [...(file?.rules.keys() ?? [])].find(({ name }) => name === record.rule);
      if (mayRestOnLeftOut(architecture, record)) kept.push(record);
      else if (file && sharesRoot && rule) {
        const needsOtherFiles = file.architectures
          .applyingTo(path)
          .some(({ policy }) => restsOnOtherFiles(rule, policy));
        if (this.#noteIfUnjudged(file) || (needsOtherFiles && this.#noteIfAnyFileIsFaulty(path))) kept.push(record);
      } else if (!isInside(disk.realFolder(folder), path)) kept.push(record);
      else if (disk.isFile(path)) unchecked.push(record);
    }
    // ESLint ignores these files, or the rule is off for them. A record goes only if `valid-config` calls it stale.
    const breachesOnDisk = breachesOnDiskFor(architecture.peers);
    const stale = new Set(staleAmong(architecture, breachesOnDisk, unchecked));
    return [...kept, ...unchecked.filter((record) => !stale.has(record))];
  }

  /** The architectures that apply may differ from file to file, so those of the record's own file are asked. */
  isOfOtherConfig(architecture: Architecture, record: BaselineRecord): boolean {
    const { root } = architecture;
    const own = this.#checked.get(resolvePath(root, record.file))?.architectures.all;
    return isOfOtherConfig(own?.find((each) => each.root === root) ?? architecture, record);
  }

  /**
   * Whether a file may get new records. It may not if a fault could be causing its breaches: `recordsToKeep` could not
   * judge its old records, or it imports what a sparse checkout leaves out.
   */
  mayAddTo(architecture: Architecture, file: string): boolean {
    const path = resolvePath(architecture.root, file);
    if (this.#unjudged.has(path)) return false;
    const targets = isPartialCheckout(architecture) ? architecture.targetsOfFile(path) : [];
    return !targets.some((target) => mayBeLeftOut(architecture, target));
  }

  couldFollowAllImportsOf(architecture: Architecture, file: string): boolean {
    const checked = this.#checked.get(resolvePath(architecture.root, file));
    return !checked || (this.mayAddTo(architecture, file) && this.#whyUnjudged(checked) === undefined);
  }

  #noteIfUnjudged(file: FileToCheck): boolean {
    const { path } = file;
    const reason = this.#whyUnjudged(file);
    if (reason !== undefined) this.reasons.set(path, reason);
    const isUnjudged = reason !== undefined || this.#faulty.has(path);
    if (isUnjudged) this.#unjudged.add(path);
    return isUnjudged;
  }

  /** A cycle, a transitive import or a re-exported connection may go through any file that could not be judged. */
  #noteIfAnyFileIsFaulty(path: string): boolean {
    const other = this.#anyFaultyFile();
    if (other)
      this.reasons.set(
        path,
        `They may depend on ${relativePath(this.#host.cwd, other.path)}, which cannot be checked now.`,
      );
    return other !== undefined;
  }
}
