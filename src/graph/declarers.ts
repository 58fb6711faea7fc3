// Which file or package declares a name that a file exports.
import { oncePer } from "../base/maps.js";
import { isUnreadable } from "../disk/disk.js";
import type { Exports } from "../syntax/exports.js";
import { ANY_MEMBER, type MemberPath } from "../syntax/members.js";
import { mayExport, starsToUnknown } from "./export-lookup.js";
import { ExportSearch, type Next } from "./export-search.js";
import type { ImportGraph } from "./import-graph.js";
import { keyOfTarget, sourcePathOf, type Target } from "./target.js";

/** Where the re-exports of a name end. At a "namespace", the name stands for a whole barrel. */
interface End {
  readonly kind: "declarer" | "namespace" | "unknown";
  /** A real path, or a package's name. */
  readonly location: string;
  readonly key: string;
}

function endAt(kind: End["kind"], location: string): End {
  return { kind, location, key: kind + location };
}

const UNKNOWN = endAt("unknown", "");

/** False where a target is sure to declare all that it exports, which spares it a parse. */
function mayReexport({ sources }: ImportGraph, target: Target): boolean {
  const path = sourcePathOf(target);
  return path !== undefined && sources.mayReexport(path);
}

const searchFor = oncePer(
  (graph: ImportGraph) =>
    new ExportSearch<undefined, End>(graph, {
      enters: (target): string | undefined =>
        (target.kind === "file" && target.script) || !mayReexport(graph, target) ? undefined : sourcePathOf(target),
      goalAt({ target }): End | undefined {
        if (target.kind === "unresolved" || (target.kind === "file" && !target.exists)) return UNKNOWN;
        const isPassedOver = target.kind === "file" && target.script !== undefined;
        return isPassedOver || mayReexport(graph, target) ? undefined : endAt("declarer", keyOfTarget(target));
      },
      goalBehind: (): End => UNKNOWN,
      atEnd({ path, name }, exports, declared): Next<undefined, End>[] {
        if (name === undefined && isBarrel(exports)) return [{ goal: endAt("namespace", path) }];
        if (declared || name === undefined || exports.stars.length === 0) return [{ goal: endAt("declarer", path) }];
        // A name that is not found comes by `export *` from a package, or from a file that cannot be read.
        const leads = starsToUnknown(graph, path).map((stars) => ({ stars }));
        return leads.length === 0 && mayExport(graph, path, name) ? [{ goal: UNKNOWN }] : leads;
      },
    }),
);

/**
 * The real paths or package names that declare an export: mostly one, or `ANY_MEMBER` for a barrel that is taken whole.
 * Undefined if a file on the way is missing or unreadable. If the name turns out to be a namespace, as after `export *
 * as name`, `readMembers` says which of its members the importer reads.
 */
export function declarersOf(
  graph: ImportGraph,
  path: string,
  name: string,
  readMembers: () => readonly MemberPath[],
): string[] | undefined {
  if (!graph.sources.mayReexport(path)) return [path];
  if (name === ANY_MEMBER) {
    const exports = graph.sources.exports(path);
    return isUnreadable(exports) ? undefined : [isBarrel(exports) ? ANY_MEMBER : path];
  }
  const declarers = searchFor(graph)
    .from({ path, name, state: undefined })
    .flatMap(({ goal: { kind, location } }) => {
      if (kind !== "namespace") return kind === "declarer" ? location : undefined;
      return readMembers().flatMap(([member = ANY_MEMBER, ...rest]) =>
        declarersOf(graph, location, member, () => [rest]),
      );
    });
  if (!declarers.every((each) => each !== undefined)) return undefined;
  return declarers.length > 0 ? [...new Set(declarers)] : [path];
}

function isBarrel({ stars, named }: Exports): boolean {
  return stars.length > 0 || [...named.values()].some(({ reexport }) => reexport);
}
