import type { ESLint } from "eslint";
import { isEslintConfig } from "../base/file-kinds.js";
import { isInside, normalizePath, relativePath, resolvePath } from "../base/paths.js";
import type { BaselineEntry } from "../config/baseline-format.js";
import type { Memo } from "../disk/cache.js";
import type { FileToCheck } from "../check/check-file.js";
import type { Architecture } from "../graph/architecture.js";
import { isOfOtherConfig } from "../rules/valid-config/entry-owners.js";
import { isPartialCheckout, mayBeLeftOut, mayRestOnLeftOut } from "../rules/valid-config/left-out.js";
import { staleAmong } from "../rules/valid-config/stale-entries.js";
import { whyUnjudged } from "../rules/valid-config/unjudged.js";
import type { LintedFile } from "../host/files.js";
import type { Host } from "../host/host.js";

/** Of the entries for which a run found no breach, picks those that may still have one. */
export class EntryKeeper {
  /** The files whose entries stay because of a fault that ESLint does not show, each with that fault. */
  readonly reasons: Map<string, string> = new Map();
  readonly #host: Host;
  readonly #checked: ReadonlyMap<string, FileToCheck>;
  /** The files with a parse error, or a fault in their set-up. */
  readonly #faulty: ReadonlySet<string>;
  /** Cached by path, since a file may have many entries. */
  readonly #whyUnjudged: Memo<string | undefined, FileToCheck>;
  readonly #waiting: Set<string> = new Set();
  #anyFault: { readonly reason: string | undefined } | undefined;

  constructor(host: Host, files: readonly LintedFile[], faults: readonly ESLint.LintResult[]) {
    this.#host = host;
    this.#checked = new Map(files.flatMap(({ toCheck }) => (toCheck ? [[toCheck.path, toCheck]] : [])));
    this.#faulty = new Set(faults.map(({ filePath }) => host.project.disk.realPath(normalizePath(filePath))));
    this.#whyUnjudged = host.project.disk.cache.brief((path, { project, architectures }: FileToCheck) =>
      whyUnjudged(project, architectures, path),
    );
  }

  /** `architecture` is any call with the root of the entries' baseline. */
  entriesToKeep(architecture: Architecture, entries: readonly BaselineEntry[]): BaselineEntry[] {
    const { project, folder } = this.#host;
    const { root, disk } = architecture;
    const kept: BaselineEntry[] = [];
    const unchecked: BaselineEntry[] = [];
    for (const entry of entries) {
      const path = resolvePath(root, entry.file);
      const file = this.#checked.get(path);
      const sharesRoot = file?.architectures[0]!.peers.all.some((each) => each.root === root);
      const rule = [...(file?.rules.keys() ?? [])].find(({ name }) => name === entry.rule);
      if (mayRestOnLeftOut(architecture, entry)) kept.push(entry);
      else if (file && sharesRoot && rule) {
        const looksFar = file.architectures.some(({ policy }) => rule.restsOnOtherFiles?.(policy));
        if (this.#isUnjudged(file) || (looksFar && this.#restsOnFault(path))) kept.push(entry);
      } else if (!isInside(disk.realFolder(folder), path)) kept.push(entry);
      else if (disk.isFile(path)) unchecked.push(entry);
    }
    // ESLint ignores the file, or the rule is off for it. The entry goes only if `valid-config` asks for that.
    const stale = new Set(staleAmong(project, architecture, unchecked));
    return [...kept, ...unchecked.filter((entry) => !stale.has(entry))];
  }

  /** The calls that apply may differ from file to file, so those of the entry's own file are asked. */
  isOfOtherConfig(architecture: Architecture, entry: BaselineEntry): boolean {
    const { root } = architecture;
    const calls = this.#checked.get(resolvePath(root, entry.file))?.architectures[0]!.peers.all;
    return isOfOtherConfig(this.#host.project, calls?.find((each) => each.root === root) ?? architecture, entry);
  }

  /**
   * False where a new breach may only be the fault that is in the way: `entriesToKeep` could not judge the file's old
   * entries, or it imports what a sparse checkout leaves out.
   */
  mayAddTo(architecture: Architecture, file: string): boolean {
    const path = resolvePath(architecture.root, file);
    return (
      !this.#waiting.has(path) &&
      !(
        isPartialCheckout(architecture) &&
        architecture.targetsOfFile(path).some((target) => mayBeLeftOut(architecture, target))
      )
    );
  }

  /** Whether every import of a file could be followed. */
  seesAllOf(architecture: Architecture, file: string): boolean {
    const checked = this.#checked.get(resolvePath(architecture.root, file));
    return !checked || (this.mayAddTo(architecture, file) && this.#whyUnjudged(checked.path, checked) === undefined);
  }

  #isUnjudged(file: FileToCheck): boolean {
    const { path } = file;
    const reason = this.#whyUnjudged(path, file);
    if (reason !== undefined) this.reasons.set(path, reason);
    const isUnjudged = reason !== undefined || this.#faulty.has(path);
    if (isUnjudged) this.#waiting.add(path);
    return isUnjudged;
  }

  /** A cycle, a chain of loads, or a connection that is passed on, may go through any file that could not be judged. */
  #restsOnFault(path: string): boolean {
    const isFaulty = (file: FileToCheck): boolean =>
      !isEslintConfig(file.path) && (this.#faulty.has(file.path) || this.#whyUnjudged(file.path, file) !== undefined);
    if (!this.#anyFault) {
      const other = [...this.#checked.values()].find(isFaulty);
      this.#anyFault = {
        reason: other && `They may rest on ${relativePath(this.#host.cwd, other.path)}, which cannot be checked now.`,
      };
    }
    if (this.#anyFault.reason !== undefined) this.reasons.set(path, this.#anyFault.reason);
    return this.#anyFault.reason !== undefined;
  }
}
