// The words of a breach. Where a file should move depends on all its importers, which a rule does not know, so that
// advice is added here.
import type { Architecture } from "../architecture/architecture.js";
import { isLayered, layeredFileOf } from "../architecture/placed.js";
import { groupBy } from "../base/maps.js";
import { nameOf, parentOf, relativePath } from "../base/paths.js";
import { capitalized, listAll, quote } from "../base/text.js";
import type { Dependency } from "../dependencies/dependency.js";
import { layersBetween } from "../dependencies/permissions.js";
import { isEntry } from "../layers/placement.js";
import {
  asksForMove,
  declarersBehind,
  destinationOf,
  filesToMove,
  type Destination,
} from "../repair/destination/index.js";
import { meetingLayerOf } from "../repair/destination/layers.js";
import { formatIsolation } from "../rules/format-isolation.js";
import type { Breach } from "../rules/rule.js";

/** What happened, what to do, and what the config and the baseline have to add. */
export function messageOf(breach: Breach): string {
  const { text, notes, dependency } = breach;
  const advice = dependency && asksForMove(breach) && adviceFor(breach, dependency);
  return [text, advice, notes].filter(Boolean).join(" ");
}

/** The message, after the `name` of its config if that has one. */
export function labelledMessageOf(breach: Breach): string {
  const { name } = breach.architecture.policy.config;
  return name === undefined ? messageOf(breach) : `[${name}] ${messageOf(breach)}`;
}

function adviceFor({ architecture, rule }: Breach, dependency: Dependency): string {
  const { to, names } = dependency;
  const pathOf = (absolute: string): string => architecture.file(absolute).path;
  const declarers = declarersBehind(architecture, dependency);
  const isDirect = to.kind === "file" && declarers.every((path) => path === to.absolute);
  const declared = isDirect
    ? ""
    : `${names.length > 1 ? "The names are" : "The name is"} declared in ${listAll(declarers.map(pathOf), "and")}. `;
  const files = filesToMove(architecture, dependency);
  if (files.length === 0) {
    const isPublic = declarers.every((path) => isEntry(architecture.file(path)));
    return `${declared}Import ${names.length > 1 ? "them" : "it"} from there${isPublic ? "" : ", through the module's entry"}.`;
  }
  const all = files.length < declarers.length ? undefined : files.length > 1 ? "those files" : "that file";
  const found = files.map((path) => destinationOf(architecture, path, dependency));
  const destinations = found.filter((each) => typeof each !== "string");
  const otherWay = otherWayFor(architecture, dependency, { areSiblings: rule === formatIsolation });

  if (destinations.length === found.length) {
    const groups = [...groupBy(destinations, ({ layer }) => layer).values()];
    const moves = groups.map((group) => describeMove(architecture, group, groups.length > 1 ? undefined : all));
    return `${declared}Move ${moves.join(", and ")}, or ${otherWay ?? "make them one module"}.`;
  }
  if (found.includes("no layer"))
    return otherWay === undefined
      ? `${declared}Make them one module, or add a layer for what they share.`
      : `${declared}${capitalized(otherWay)}${rule === formatIsolation ? ", or make them one module" : ""}.`;
  const stuck = files.filter((_, index) => typeof found[index] === "string");
  const subject = (stuck.length === files.length && all) || listAll(stuck.map(shortNameOf), "and");
  return `${declared}No lower layer can take ${subject} whole. Split off what is needed, or ${otherWay ?? "make them one module"}.`;
}

/** Such as `that file, with icon.ts which it needs, to "shared" (src/shared/ui)`. */
function describeMove(
  { root }: Architecture,
  group: readonly [Destination, ...Destination[]],
  subject: string | undefined,
): string {
  const [{ layer, folder }] = group;
  const own = group.map(({ files }) => files[0]);
  const helpers = [...new Set(group.flatMap(({ files }) => files))].filter((path) => !own.includes(path));
  const what = subject ?? listAll(own.map(shortNameOf), "and");
  const place = group.every((each) => each.folder === folder) ? ` (${relativePath(root, folder) || "."})` : "";
  return `${what}${describeHelpers(own, helpers)} to ${quote(layer.name)}${place}`;
}

/** The name of a file, and for an index that of its folder too. */
export function shortNameOf(path: string): string {
  return nameOf(path).startsWith("index.") ? `${nameOf(parentOf(path))}/${nameOf(path)}` : nameOf(path);
}

/** `, with icon.ts which it needs,` or nothing. */
export function describeHelpers(files: readonly string[], helpers: readonly string[]): string {
  const need = files.length > 1 ? "they need" : "it needs";
  return helpers.length > 0 ? `, with ${listAll(helpers.map(shortNameOf), "and")} which ${need},` : "";
}

/** A way out that moves nothing. Siblings have none without a layer above them. */
function otherWayFor(
  architecture: Architecture,
  { from, to, typeOnly }: Dependency,
  { areSiblings }: { areSiblings: boolean },
): string | undefined {
  const target = layeredFileOf(to);
  if (!isLayered(from) || !target) return "take it as an argument";
  if (typeOnly) return "allow the type with mayImportTypes";
  const [own, other] = [from.place.layer, target.place.layer];
  if (areSiblings) {
    const above = meetingLayerOf(architecture, from, target);
    return above && `have ${quote(above.name)} pass it in`;
  }
  const canPassIn =
    other.mayImport.has(own.name) || layersBetween(architecture.policy, other, own, "mayImport").length > 0;
  return canPassIn ? `have ${quote(other.name)} pass it in` : "take it as an argument";
}
