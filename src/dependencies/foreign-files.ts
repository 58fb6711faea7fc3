// With an architecture for each of 300 packages, the other 299 are in no layer to each, and its search goes through them
// all. So what their files lead to is worked out once, and a search skips those that cannot concern its architecture.
import type { Architecture, Architectures } from "../architecture/architecture.js";
import { oncePer } from "../base/maps.js";
import type { Memo } from "../disk/cache.js";
import { ExportSearch, type Guide, type WantedNode } from "../graph/export-search.js";
import type { ImportGraph } from "../graph/import-graph.js";
import { visitsUpTo, type Step } from "../graph/search.js";
import { sourcePathOf, type Target } from "../graph/target.js";

type Node = WantedNode<undefined>;

interface Neighbours {
  readonly steps: readonly Step<Node, unknown>[];
  readonly targets: readonly Target[];
  /** The architectures of the files on its steps. All of them, if one of those is missing or cannot be read. */
  readonly owners: readonly Architecture[];
}

/** What a name leads to where no re-export passes it on. One that is not found may be anything that the file has. */
export const leadsAtEnd: Guide<undefined, never>["atEnd"] = (_, exports, declared) =>
  (declared ? (declared.restsOn ?? exports.used) : exports.references).map((reference) => ({
    reference,
    taken: reference,
    state: undefined,
  }));

const neighboursIn = oncePer((peers: Architectures) =>
  oncePer((graph: ImportGraph): Memo<Neighbours, Node> => {
    const search = new ExportSearch<undefined, { key: string; target?: Target }>(graph, {
      withImplementations: true,
      enters: sourcePathOf,
      goalAt: ({ target }): { key: string; target: Target } => ({ key: "", target }),
      goalBehind: (): { key: string } => ({ key: "" }),
      atEnd: leadsAtEnd,
    });
    const read = (node: Node): Neighbours => {
      const steps = search.stepsFrom(node);
      const targets = steps.flatMap(({ goal }) => goal?.target ?? []);
      const isUnknown = steps.some(
        ({ goal }) => goal && (!goal.target || (goal.target.kind === "file" && !goal.target.exists)),
      );
      const paths = [
        node.path,
        ...steps.flatMap(({ files }) => files),
        ...targets.flatMap((each) => (each.kind === "file" ? each.absolute : [])),
      ];
      return {
        steps,
        targets,
        owners: isUnknown ? peers.all : [...new Set(paths.flatMap((path) => peers.applyingTo(path)))],
      };
    };
    return graph.disk.cache.lasting(read, ({ key }) => key);
  }),
);

/** Steps from a node of a foreign file to the nearest nodes that concern the architecture. Undefined if it is one of those. */
export function shortcutsFrom(
  architecture: Architecture,
  concerns: (target: Target) => boolean,
  start: Node,
): Step<Node, never>[] | undefined {
  type Visit = { readonly node: Node; readonly files: readonly string[]; readonly before?: Visit };
  const neighboursOf = neighboursIn(architecture.peers)(architecture.graph);
  const shortcuts: Step<Node, never>[] = [];
  const visits = new Map<string, Visit>([[start.key, { node: start, files: [] }]]);
  for (const visit of visits.values()) {
    const { steps, targets, owners } = neighboursOf(visit.node);
    if (owners.includes(architecture) || targets.some(concerns)) {
      if (!visit.before) return undefined;
      shortcuts.push({ files: visitsUpTo(visit).flatMap(({ files }) => files), next: visit.node });
    } else {
      for (const { next, files } of steps)
        if (next && !visits.has(next.key)) visits.set(next.key, { node: next, files, before: visit });
    }
  }
  return shortcuts;
}
