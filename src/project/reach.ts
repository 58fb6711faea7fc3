import { isDriver } from "../checks/database.js";
import type { Dependency, PlacedFile, Target } from "../checks/finding.js";
import type { Reference } from "../imports/reference.js";
import { isTestSuite } from "../layers/file-kinds.js";
import type { Importer } from "../resolve/importer.js";
import type { Architecture } from "./architecture.js";
import { followable, namesOrWhole, reachedThrough, type Reached } from "./indirect.js";
import { passedDriversOf } from "./passed-drivers.js";
import { sourceFileOf } from "./relays.js";
import { filesOn, type Trail } from "./trail.js";

const DIRECT: readonly PlacedFile[] = [];

/** All that the references of one file reach, under one config. */
export class Reach {
  readonly importer: Importer;
  readonly #architecture: Architecture;
  readonly #from: PlacedFile;
  readonly #mayUseDatabase: boolean;
  readonly #targetsOf: (reference: Reference) => Target[];

  constructor(architecture: Architecture, from: PlacedFile) {
    this.#architecture = architecture;
    this.#from = from;
    this.importer = architecture.codebase.resolver.importerOf(from.absolute);
    this.#mayUseDatabase =
      from.isDriver || (architecture.neighbours.hasDatabase && architecture.neighbours.mayUseDatabase(from.absolute));
    this.#targetsOf = architecture.targetsFrom(from.absolute, this.importer);
  }

  direct(to: Target, typeOnly: boolean): Dependency {
    const { policy } = this.#architecture;
    return {
      policy,
      from: this.#from,
      to,
      first: to,
      typeOnly,
      chain: DIRECT,
      isPassedOn: false,
      mayUseDatabase: this.#mayUseDatabase,
    };
  }

  /** What a reference names, what lies behind files in no layer and, `withDrivers`, the drivers that those pass on. */
  of(reference: Reference, withDrivers: boolean): Dependency[] {
    const architecture = this.#architecture;
    const { checkTypeImports, checkIndirect } = architecture.policy;
    const dependencies: Dependency[] = [];
    if (reference.typeOnly && !checkTypeImports) return dependencies;
    const seeksDrivers = withDrivers && !this.#mayUseDatabase;
    for (const to of this.#targetsOf(reference)) {
      // A template can match the tests beside its real targets, but does not mean them.
      if (reference.fileSet && to.kind === "file" && to.file.isUncheckedTest && isTestSuite(to.name)) continue;
      const direct = this.direct(to, reference.typeOnly);
      dependencies.push(direct);
      if (!this.#from.place) continue;
      if (seeksDrivers) this.#addDrivers(dependencies, direct, reference.names);
      const file = checkIndirect ? followable(architecture, to) : undefined;
      if (!file) continue;
      for (const { name, typeOnly } of namesOrWhole(reference)) {
        for (const reached of reachedThrough(architecture, file, name)) {
          const indirect = this.#behind(direct, reached, typeOnly, false);
          dependencies.push(indirect);
          if (seeksDrivers && !indirect.mayUseDatabase) this.#addDrivers(dependencies, indirect, reached.names);
        }
      }
    }
    return checkTypeImports ? dependencies : dependencies.filter(({ typeOnly }) => !typeOnly);
  }

  #addDrivers(dependencies: Dependency[], dependency: Dependency, names: Reference["names"]): void {
    const { to, typeOnly, policy } = dependency;
    const architecture = this.#architecture;
    if (to.kind !== "file") return;
    if (to.file.place && !architecture.hasDrivers(this.importer) && architecture.answersForItself(to.file)) return;
    const file = names === "none" ? undefined : sourceFileOf(to);
    const drivers = passedDriversOf(this.#architecture);
    if (!file || !drivers.mayPassOn(file) || isDriver(policy, to)) return;
    for (const taken of namesOrWhole({ names, typeOnly })) {
      for (const reached of drivers.behind(file, taken.name))
        dependencies.push(this.#behind(dependency, reached, typeOnly || taken.typeOnly, true));
    }
  }

  #behind(before: Dependency, { to, trail, typeOnly }: Reached, isType: boolean, isPassedOn: boolean): Dependency {
    const { policy, from, first } = before;
    const chainOf = (last: Trail | undefined): PlacedFile[] => [...before.chain, ...filesOn(last)];
    // A file that another config lets use the database keeps its driver to itself, unless it passes it on.
    const mayUseDatabase =
      before.mayUseDatabase ||
      (!isPassedOn && this.#architecture.neighbours.hasDatabase && this.#passesDatabase(trail));
    return {
      policy,
      from,
      to,
      first,
      isPassedOn,
      mayUseDatabase,
      typeOnly: typeOnly || isType,
      // Few chains are ever shown, and a barrel can have thousands.
      get chain(): readonly PlacedFile[] {
        return chainOf(trail);
      },
    };
  }

  #passesDatabase(trail: Trail | undefined): boolean {
    return trail !== undefined && this.#architecture.neighbours.mayUseDatabase(trail.file.absolute);
  }
}
