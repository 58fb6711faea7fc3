// Asks the rules what they would say if some files lay in another folder.
import type { Architecture } from "../../architecture/architecture.js";
import { childOf, isAbsolute, nameOf, parentOf } from "../../base/paths.js";
import { importCheckerFor } from "../../check/check-file.js";
import { dependenciesThroughBarrels } from "../../dependencies/barrels.js";
import { sourcePathOf, type Target } from "../../graph/target.js";
import { formatIsolation } from "../../rules/format-isolation.js";
import { FORBID_RULES } from "../../rules/index.js";
import { leafPackage } from "../../rules/leaf-package.js";
import { noDirectDb } from "../../rules/no-direct-db.js";
import { noRestrictedPackage } from "../../rules/no-restricted-package.js";
import { noReverseDependency } from "../../rules/no-reverse-dependency.js";
import { noUndeclaredDependency } from "../../rules/no-undeclared-dependency/index.js";
import type { ActiveRules, Rule } from "../../rules/rule.js";
import type { Reference } from "../../syntax/reference.js";
import { companionsOf } from "../companions.js";
import { declarersOfName, type Use } from "./users.js";

/** A move of more files is a redesign, which a person should think through. */
export const MAX_FILES = 5;

/** The rules whose breaches can be cleared by moving the target down. */
export const ORDER_RULES: readonly Rule[] = [leafPackage, noReverseDependency, formatIsolation];

/**
 * The rules that judge by where two files lie. `no-private-import` is left out, since `move` adds the export to the
 * entry.
 */
const RULES_ON_PLACES: ActiveRules = new Map(
  [...FORBID_RULES, noDirectDb, ...ORDER_RULES, noRestrictedPackage, noUndeclaredDependency].map((rule) => [rule, []]),
);

export class Trial {
  /** The file that is to move, and then its helpers. */
  readonly files: Set<string>;
  readonly #architecture: Architecture;
  readonly #folder: string;
  readonly #companions: Set<string> = new Set();

  constructor(architecture: Architecture, path: string, folder: string) {
    this.#architecture = architecture;
    this.#folder = folder;
    this.files = new Set([path]);
  }

  /**
   * Adds each file that the moving ones could not import from the new folder. "too many" holds for the layer's other
   * folders too.
   */
  addHelpers(mayMove: (path: string) => boolean): "done" | "too many" | "refused" {
    const { disk, graph } = this.#architecture;
    for (const path of this.files) {
      for (const each of companionsOf(disk, path)) this.#companions.add(childOf(parentOf(path), each));
      for (const { reference, target } of graph.importsOf(path)) {
        const needs = this.#isRefused(path, reference, target) ? this.#behind(reference, target) : [];
        for (const [part, needed] of needs) {
          if (!this.#isRefused(path, part, needed)) continue;
          if (needed.kind !== "file" || reference.fileSet || this.#moves(needed.absolute)) return "refused";
          if (!mayMove(needed.absolute)) return "refused";
          if (this.files.add(needed.absolute).size > MAX_FILES) return "too many";
        }
      }
    }
    return "done";
  }

  /** Whether all the `uses` of a file would be legal once it has moved. */
  suits(path: string, uses: readonly Use[]): boolean {
    const target = this.#targetAt(path, path);
    return uses.every(({ importer, reference }) => !this.#isRefused(importer, reference, target));
  }

  #moves(path: string): boolean {
    return this.files.has(path) || this.#companions.has(path);
  }

  /** What an import would name if it skipped the barrels. */
  #behind(reference: Reference, target: Target): (readonly [Reference, Target])[] {
    const path = sourcePathOf(target);
    if (path === undefined || typeof reference.names === "string") return [[reference, target]];
    return reference.names.flatMap((name) => {
      const declarers = declarersOfName(this.#architecture.graph, path, name.name);
      const part = { ...reference, names: [name], typeOnly: reference.typeOnly || name.typeOnly };
      const files = declarers.length > 0 && declarers.every(isAbsolute) ? declarers : [path];
      return files.map((each) => [part, this.#targetAt(path, each)] as const);
    });
  }

  /**
   * Whether an import would break a rule after the move. A breach that it has already counts only for `ORDER_RULES`.
   */
  #isRefused(importer: string, reference: Reference, target: Target): boolean {
    const pathOf = (path: string): string => (this.#moves(path) ? childOf(this.#folder, nameOf(path)) : path);
    const from = pathOf(importer);
    const to = target.kind === "file" ? this.#targetAt(from, pathOf(target.absolute)) : target;
    const rule = this.#ruleBrokenBy(from, reference, to);
    return (
      rule !== undefined && (ORDER_RULES.includes(rule) || rule !== this.#ruleBrokenBy(importer, reference, target))
    );
  }

  #targetAt(importer: string, absolute: string): Target {
    const { manifests } = this.#architecture.resolver;
    const [own, other] = [importer, absolute].map((path) => manifests.packageOf(parentOf(path)));
    return { kind: "file", absolute, exists: true, packageName: own === other ? undefined : other?.name };
  }

  #ruleBrokenBy(path: string, reference: Reference, target: Target): Rule | undefined {
    const architectures = this.#architecture.peers;
    for (const architecture of architectures.applyingTo(path)) {
      const to = architecture.place(target);
      const checker = importCheckerFor({ path, architectures, rules: RULES_ON_PLACES }, architecture);
      const breach = dependenciesThroughBarrels(architecture, architecture.file(path), reference, to ? [to] : [])
        .flatMap((dependency) => checker.addBreaches(dependency))
        .find(({ status }) => status !== "excepted");
      if (breach) return breach.rule;
    }
    return undefined;
  }
}
