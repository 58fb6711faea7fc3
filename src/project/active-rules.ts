import type { RuleName } from "../checks/finding.js";
import type { CycleSearch } from "./verdicts.js";

/** The rules that are on for a file. */
export class ActiveRules {
  cycles: CycleSearch = "none";
  readonly #names: Set<RuleName> = new Set();

  add(rule: RuleName, options: readonly unknown[]): void {
    this.#names.add(rule);
    if (rule === "no-cycle") this.cycles = (options[0] as { files?: boolean } | undefined)?.files ? "files" : "modules";
  }

  get isEmpty(): boolean {
    return this.#names.size === 0;
  }

  has(rule: RuleName): boolean {
    return this.#names.has(rule);
  }
}
