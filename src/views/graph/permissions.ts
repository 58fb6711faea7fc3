// Finds the permissions that a team could remove without getting a new report. In doubt, one counts as used.
import { NameList } from "../../config/name-list.js";
import { listOf, type Layer } from "../../config/policy.js";
import type { Architecture } from "../../architecture/architecture.js";
import { candidatesOf, type Dependency } from "../../dependencies/dependency.js";
import { isLayered, layeredFileOf, type PlacedFile } from "../../architecture/placed.js";
import { packageNameOf } from "../../graph/target.js";
import { PatternList } from "../../layers/pattern-list.js";
import { isOpenSibling } from "../../layers/siblings.js";
import { freesType, isFreeType } from "../../dependencies/permissions.js";
import { driversBehind } from "../../dependencies/connections.js";
import { breachesOnDiskFor } from "../../check/check-file.js";
import { unusedExceptions } from "../../rules/valid-config/unused-exceptions.js";
import type { Permission } from "./model.js";

interface WatchedPermission {
  readonly permission: Permission;
  isUsedBy(dependency: Dependency): boolean;
}

export class PermissionUses {
  readonly #architecture: Architecture;
  /** Those not yet seen in use, by the rank of the layer whose files can use them. */
  readonly #byImporter: WatchedPermission[][];
  /** The same for `isolated.except`, which files of any layer can use, by the rank of the layer that they import. */
  readonly #byTarget: WatchedPermission[][];

  constructor(architecture: Architecture) {
    const { policy } = architecture;
    this.#architecture = architecture;
    this.#byImporter = policy.layers.map((layer) => permissionsOf(layer, architecture));
    this.#byTarget = policy.layers.map((layer) => isolatedExceptOf(layer));
  }

  note(dependency: Dependency): void {
    const [own, other] = [dependency.from.place, layeredFileOf(dependency.to)?.place];
    // An import within a module needs no permission, unless its target is a driver that `database.files` names.
    if (own?.layer === other?.layer && own?.module === other?.module && !dependency.to.isDriver) return;
    const dropUsed = (lists: WatchedPermission[][], file: PlacedFile | undefined, use: Dependency): void => {
      const rank = file?.place?.layer.rank;
      if (rank !== undefined) lists[rank] = lists[rank]?.filter((each) => !each.isUsedBy(use)) ?? [];
    };
    for (const use of [dependency, ...(candidatesOf(dependency) ?? [])]) {
      dropUsed(this.#byImporter, use.from, use);
      dropUsed(this.#byTarget, layeredFileOf(use.to), use);
    }
  }

  /** A file that cannot be read may use any permission of its layer, and any `isolated.except`. */
  noteUnread({ place }: PlacedFile): void {
    if (!place) return;
    this.#byImporter[place.layer.rank] = [];
    this.#byTarget.fill([]);
  }

  unused(): Permission[] {
    const ofLayers = this.#byImporter.flatMap((own, rank) => [...own, ...(this.#byTarget[rank] ?? [])]);
    const breachesOnDisk = breachesOnDiskFor(this.#architecture.peers);
    const exceptions = unusedExceptions(this.#architecture, breachesOnDisk).map(
      ({ config: { from, to } }): Permission => ({
        layer: null,
        key: "exceptions",
        value: `${listOf(from).join(", ")} → ${listOf(to).join(", ")}`,
      }),
    );
    return [...ofLayers.map(({ permission }) => permission), ...exceptions];
  }
}

function watch(
  layer: Layer,
  key: Permission["key"],
  value: string,
  isUsedBy: WatchedPermission["isUsedBy"],
): WatchedPermission {
  return { permission: { layer: layer.name, key, value }, isUsedBy };
}

function permissionsOf(layer: Layer, architecture: Architecture): WatchedPermission[] {
  const { checkCalls } = architecture.policy;
  const { mayImport, mayCall, packages } = layer.config;
  // With `checkCalls`, a method call may be what needs `database`, or `mayImport` if there is no `mayCall`. The graph
  // sees no method calls, so those are not watched.
  const listed =
    mayImport === undefined || listOf(mayImport).includes("*") || (checkCalls && mayCall === undefined)
      ? []
      : [...layer.mayImport];
  return [
    ...listed.map((name) =>
      watch(layer, "mayImport", name, (use) => layeredFileOf(use.to)?.place.layer.name === name && !isFreeType(use)),
    ),
    ...[...layer.mayImportTypes].map((name) => watch(layer, "mayImportTypes", name, (use) => freesType(name, use))),
    ...listOf(packages?.allow).map((name) => {
      const names = NameList.ofPackages(name);
      return watch(layer, "packages.allow", name, ({ to }) => names.find(packageNameOf(to) ?? "") !== undefined);
    }),
    ...(layer.database && !checkCalls && seesAllDrivers(architecture)
      ? [watch(layer, "database", "true", (use) => use.to.isDriver || driversBehind(architecture, use).length > 0)]
      : []),
  ];
}

/** False if another architecture names drivers of its own, since `database: true` in this one allows those too. */
function seesAllDrivers(architecture: Architecture): boolean {
  return architecture.peers.all.every((peer) => peer === architecture || !peer.policy.config.database);
}

function isolatedExceptOf(layer: Layer): WatchedPermission[] {
  const { isolated } = layer.config;
  const patterns = typeof isolated === "object" ? listOf(isolated.except) : [];
  return patterns.flatMap((pattern) => {
    const open = new PatternList([pattern]);
    const isUsedBy = ({ from, to }: Dependency): boolean =>
      isLayered(from) &&
      (to.kind === "file" ? [to.file, to.twin?.file ?? []].flat().filter(isLayered) : []).some((file) =>
        isOpenSibling(from, file, open),
      );
    return open.included.length > 0 ? watch(layer, "isolated.except", pattern, isUsedBy) : [];
  });
}
