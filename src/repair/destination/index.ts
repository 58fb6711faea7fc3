// Where a file should move, so that all its importers may use it. Messages and `plan` both ask here, and so agree.
import type { Architecture } from "../../architecture/architecture.js";
import type { PlacedFile } from "../../architecture/placed.js";
import { routerPlaceOf } from "../../architecture/routes.js";
import { isDeclaration } from "../../base/file-kinds.js";
import { isNonEmpty, type NonEmpty } from "../../base/lists.js";
import { groupBy, oncePer } from "../../base/maps.js";
import { childOf, isAbsolute, nameOf } from "../../base/paths.js";
import type { Layer } from "../../config/policy.js";
import { cyclesOf } from "../../dependencies/cycles.js";
import type { Dependency } from "../../dependencies/dependency.js";
import { sourcePathOf } from "../../graph/target.js";
import { closedSiblings } from "../../layers/siblings.js";
import { isFixed } from "../../layers/pattern.js";
import type { Breach } from "../../rules/rule.js";
import { argumentsFor, isUsablePath, type MoveArguments } from "./arguments.js";
import { foldersFor } from "./folders.js";
import { layersFitFor } from "./layers.js";
import { ORDER_RULES, Trial } from "./trial.js";
import { declarersOfName, usesOfFile, type Use } from "./users.js";

export interface Destination extends MoveArguments {
  readonly layer: Layer;
  /** The file, and then the helpers that must go along. All paths here are real ones. */
  readonly files: NonEmpty<string>;
}

/**
 * Why a file has no destination. "no layer": its importers share no lower layer that they may import. "does not fit":
 * there is one, but the file cannot move there.
 */
type Obstacle = "no layer" | "does not fit";

/**
 * Whether moving the target down could clear a breach. It cannot if `mayImport` leaves a lower layer out on purpose.
 */
export function asksForMove({ rule, message, dependency }: Breach): boolean {
  return ORDER_RULES.includes(rule) && dependency?.to.kind === "file" && message.messageId !== "notListed";
}

/** The real paths of the project files that declare what a dependency takes. */
export function declarersBehind({ graph }: Architecture, { to, names }: Dependency): string[] {
  if (to.kind !== "file") return [];
  const path = sourcePathOf(to);
  if (path === undefined || typeof names === "string") return [to.absolute];
  const declarers = names.map(({ name }) => declarersOfName(graph, path, name).filter(isAbsolute));
  return [...new Set(declarers.flatMap((each) => (each.length > 0 ? each : path)))];
}

/** The declaring files that the importer may not use. It could import the other ones directly. */
export function filesToMove(architecture: Architecture, dependency: Dependency): string[] {
  const { from, to } = dependency;
  return declarersBehind(architecture, dependency).filter(
    (path) => (to.kind === "file" && path === to.absolute) || !mayImport(architecture, from, architecture.file(path)),
  );
}

const finderFor = oncePer((architecture: Architecture) => {
  const { cache } = architecture.disk;
  const savedUsesOf = cache.brief((path) => usesOfFile(architecture, path));
  const ofSaved = cache.brief((path) => find(architecture, path, savedUsesOf(path), savedUsesOf));
  return (path: string, use: Use): Destination | Obstacle => {
    const saved = savedUsesOf(path);
    const isSaved = saved.some(({ importer }) => importer === use.importer);
    return isSaved ? ofSaved(path) : find(architecture, path, [use, ...saved], savedUsesOf);
  };
});

/** `path` is one of `filesToMove` for the dependency. The importer may be an editor's unsaved text. */
export function destinationOf(
  architecture: Architecture,
  path: string,
  dependency: Dependency,
): Destination | Obstacle {
  const { from, reference, names, typeOnly } = dependency;
  return finderFor(architecture)(path, { importer: from.absolute, reference: { ...reference, names, typeOnly } });
}

function find(
  architecture: Architecture,
  path: string,
  uses: readonly Use[],
  savedUsesOf: (path: string) => readonly Use[],
): Destination | Obstacle {
  const file = architecture.file(path);
  const users = [...new Set(uses.map(({ importer }) => architecture.file(importer)))];
  const inBreach = uses.filter(({ importer }) => !mayImport(architecture, architecture.file(importer), file));
  const needing = new Set(inBreach.flatMap(({ importer }) => architecture.file(importer).place?.layer ?? []));
  const importers = new Set(inBreach.map(({ importer }) => importer));
  const onePerModule = [...groupBy(inBreach, ({ importer }) => architecture.file(importer).place?.module).values()].map(
    ([first]) => first,
  );
  const lower = architecture.policy.layers.filter(
    (layer) =>
      rankOf(file) < layer.rank && [...needing].every((each) => each === layer || each.mayImport.has(layer.name)),
  );
  // A declaration file only describes code, and is no reason to move that.
  if (lower.length === 0 || [...importers].every(isDeclaration)) return "no layer";
  if (!mayMove(architecture, file)) return "does not fit";

  const fit = layersFitFor(architecture, file, lower, needing, importers);
  let obstacle: Obstacle = fit.length === 0 ? "does not fit" : "no layer";
  for (const layer of fit) {
    const mayHelp = (helper: string): boolean => {
      const placed = architecture.file(helper);
      const isAbove = placed.place ? placed.place.layer.rank < layer.rank : !file.place;
      // If two files import each other, a person has to untangle them. Moving both would only hide that.
      return isAbove && !importers.has(helper) && architecture.disk.isFile(helper) && mayMove(architecture, placed);
    };
    for (const folder of foldersFor(architecture, file, layer, users)) {
      const trial = new Trial(architecture, path, folder);
      if (!isUsablePath(architecture, childOf(folder, nameOf(path)), layer) || !trial.suits(path, onePerModule))
        continue;
      obstacle = "does not fit";
      const outcome = trial.addHelpers(mayHelp);
      if (outcome === "too many") break;
      const files = outcome === "done" ? [...trial.files] : [];
      if (!isNonEmpty(files) || !files.every((each) => trial.suits(each, each === path ? uses : savedUsesOf(each))))
        continue;
      const moveArguments = argumentsFor(architecture, files, layer, folder);
      if (moveArguments) return { layer, files, ...moveArguments };
    }
  }
  return obstacle;
}

function rankOf({ place }: PlacedFile): number {
  return place?.layer.rank ?? -1;
}

/** Judges only by the order of the layers, `isolated` and `acyclic`. */
function mayImport(architecture: Architecture, from: PlacedFile, to: PlacedFile): boolean {
  const [own, other] = [from.place, to.place];
  if (!own || !other) return !own?.layer.leaf;
  if (
    own.layer === other.layer &&
    own.layer.acyclic &&
    cyclesOf(architecture).ofModules(own.layer).has(own.module, other.module)
  )
    return false;
  const isOpen = own.layer === other.layer || own.layer.mayImport.has(other.layer.name);
  return isOpen && !closedSiblings({ ...from, place: own }, { ...to, place: other });
}

/** False for a file that something finds by its path: a router, a package.json, or a pattern that names it alone. */
function mayMove(architecture: Architecture, { absolute, path, place, folder, isChecked }: PlacedFile): boolean {
  const { resolver } = architecture;
  const manifest = resolver.manifests.packageOf(folder.absolute);
  return (
    isChecked &&
    !isDeclaration(path) &&
    !(place && isFixed(place.pattern) && place.module === path) &&
    !(manifest?.name !== undefined && resolver.mainSourcesOf(manifest).includes(absolute)) &&
    routerPlaceOf(architecture, absolute)?.route === undefined
  );
}
