// With a rule set for each of 300 packages, each rule set sees the files of the other 299 as barrels in no layer, and
// would search through them all. So what those foreign files lead to is worked out once, and each search skips the ones
// that cannot concern its architecture.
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
  /**
   * The architectures that apply to the files on `steps`. All architectures, if such a file is missing or unreadable.
   */
  readonly owners: readonly Architecture[];
}

/**
 * Where a search goes on if a name is no re-export: to the imports that its declaration may use or, if the file does
 * not declare it, to all the file's imports.
 */
export const leadsAtEnd: Guide<undefined, never>["atEnd"] = (_, exports, declared) =>
  (declared ? (declared.dependsOn ?? exports.used) : exports.references).map((reference) => ({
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

/** Steps from `start` straight to the nearest nodes that concern the architecture. Undefined if `start` does. */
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
