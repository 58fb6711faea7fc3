import { needsLayer } from "../../../graph/needs-layer.js";
import { Selection } from "../patterns/selection.js";
import { negated, withBraces } from "../patterns/text.js";
import type { Call } from "../plan.js";
import type { Tree, TreeFile } from "../tree.js";

/** The old rules let a file be in no layer. So `scope` leaves out those that are today, and a new folder still needs one. */
export function withScopes(tree: Tree, calls: readonly Call[]): Call[] {
  const architectures = calls.map(({ config }) => tree.architectureOf(config));
  const isAssigned = ({ absolute }: TreeFile): boolean => architectures.some((each) => each.file(absolute).place);
  return calls.map((call, index) => {
    const { root, policy, disk, file: placed } = architectures[index]!;
    if (call.config.scope !== undefined) return call;
    const selection = new Selection(tree.filesFrom(root).filter(({ isSource }) => isSource));
    const unassigned = selection.files.filter(
      (file) =>
        policy.scope.covers(file) &&
        !isAssigned(file) &&
        placed(file.absolute).isChecked &&
        needsLayer(disk, file.absolute),
    );
    if (unassigned.length === 0) return call;
    const usual = policy.scope.included.map(({ kind, text }) =>
      kind === "tag" ? "tag:*" : text.replace(/^\.\/(?=\w)/, ""),
    );
    const scope = withBraces([
      ...usual,
      ...negated(selection.patternsFor(unassigned, selection.files.filter(isAssigned))),
    ]);
    return { ...call, config: { ...call.config, scope } };
  });
}
