import { quote, slipFor } from "../base/text.js";
import type { Architecture } from "../graph/architecture.js";
import { needsLayer } from "../graph/needs-layer.js";
import type { PlacedFile } from "../graph/target.js";
import type { Rule } from "./rule.js";
import { deadPatternsOf, type DeadPattern } from "./valid-config/dead-patterns.js";

export const noUnassignedFile: Rule = {
  name: "no-unassigned-file",
  description: "Require every file in scope to be in a layer",

  checkWholeFile({ path, architectures }) {
    if (architectures.some((each) => each.file(path).place) || !needsLayer(architectures[0]!.disk, path)) return [];
    const architecture = architectures.find(
      (each) => each.file(path).isChecked && each.policy.scope.covers(each.file(path)),
    );
    if (!architecture) return [];
    const file = architecture.file(path);
    const dead = deadPatternMeantFor(architecture, file);
    const advice = dead
      ? `The pattern ${quote(dead.pattern.text)} of layer ${quote(dead.layer.name)} wins no file: was it meant for this one?`
      : file.project && architecture.policy.layers.some(({ files }) => files.hasTags)
        ? `Give its project a tag that a layer names, add it to a layer's "files", or list it in "ignore".`
        : `Move it into a layer's folder, add it to a layer's "files", or list it in "ignore".`;
    return [{ architecture, target: "", message: `${file.path} is in no layer. ${advice}` }];
  },
};

/** The pattern that wins no file because it misspells this one's path, or names its folder in another place. */
function deadPatternMeantFor(architecture: Architecture, { segments }: PlacedFile): DeadPattern | undefined {
  return deadPatternsOf(architecture).find(({ pattern }) => {
    const typed = pattern.text.split("/").filter((name) => name !== "" && name !== ".");
    const differing = typed.flatMap((name, index) => (/[*<]/.test(name) || name === segments[index] ? [] : [index]));
    const [index = -1] = differing;
    const isSlip = differing.length === 1 && slipFor(typed[index]!, [segments[index] ?? ""]) !== undefined;
    return isSlip || (pattern.fixed.length > 1 && segments.slice(1).includes(pattern.fixed.at(-1)!));
  });
}
