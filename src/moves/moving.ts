import { lineAt, quote } from "../base/text.js";
import type { ExportedName } from "../graph/origin.js";
import type { Reference } from "../syntax/reference.js";
import type { Renames } from "./renames.js";
import type { Stage } from "./stage.js";

/** An import whose values now come through other barrels. All paths are real ones. */
interface Rerouted {
  readonly importer: string;
  /** The files that declare them. */
  readonly declarers: readonly string[];
  /** The barrels that they no longer come through, and those that they now do. */
  readonly skipped: readonly string[];
  readonly added: readonly string[];
  /** Whether the old import stays too, for other names. */
  readonly keepsOld: boolean;
}

/** One move while it is being worked out. Its steps leave notes here, from which the cautions are written. */
export class Moving {
  readonly stage: Stage;
  readonly renames: Renames;
  /** A sentence for each thing that a person has to fix. */
  readonly manualSteps: string[] = [];
  readonly rerouted: Rerouted[] = [];
  /**
   * For each importer: the files of other packages that it now imports by a relative path, because no alias or package
   * name leads there.
   */
  readonly pathsIntoPackages: Map<string, Set<string>> = new Map();
  /** What barrels no longer export. */
  readonly dropped: ExportedName[] = [];

  constructor(stage: Stage, renames: Renames) {
    this.stage = stage;
    this.renames = renames;
  }

  hasPathIntoPackage(importer: string, path: string): boolean {
    return this.pathsIntoPackages.get(importer)?.has(path) ?? false;
  }

  /** Such as "src/a.ts:12". */
  placeOf(path: string, offset: number): string {
    return `${this.stage.show(path)}:${lineAt(this.stage.textOf(path), offset)}`;
  }

  leaveToUser(path: string, { span, specifier }: Reference, why: string): void {
    this.manualSteps.push(`Fix the import of ${quote(specifier)} at ${this.placeOf(path, span[0])}: ${why}.`);
  }
}
