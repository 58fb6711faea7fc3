import type { Architecture } from "../architecture/architecture.js";
import { needsLayer } from "../architecture/needs-layer.js";
import type { PlacedFile } from "../architecture/placed.js";
import { quote, closestName } from "../base/text.js";
import type { FileRule, Message } from "./rule.js";
import { deadPatternsOf, type DeadPattern } from "./valid-config/dead-patterns.js";

const messages = {
  unassigned: `{{path}} is in no layer. Move it into a layer's folder, add it to a layer's "files", or list it in "ignore".`,
  untagged: `{{path}} is in no layer. Give its project a tag that a layer names, add it to a layer's "files", or list it in "ignore".`,
  misspelt:
    "{{path}} is in no layer. The pattern {{pattern}} of layer {{layer}} covers no file. Was it meant for this one?",
} as const;

export const noUnassignedFile: FileRule<typeof messages> = {
  name: "no-unassigned-file",
  description: "Require every file in scope to be in a layer",
  messages,

  checkWholeFile({ path, architectures }) {
    const applying = architectures.applyingTo(path);
    if (applying.some((each) => each.file(path).place) || !needsLayer(applying[0].disk, path)) return [];
    const architecture = applying.find(
      (each) => each.file(path).isChecked && each.policy.scope.covers(each.file(path)),
    );
    return architecture
      ? [{ architecture, target: "", message: messageFor(architecture, architecture.file(path)) }]
      : [];
  },
};

function messageFor(architecture: Architecture, file: PlacedFile): Message<typeof messages> {
  const { path, project } = file;
  const dead = deadPatternsOf(architecture).find((each) => isMeantFor(each, file));
  if (dead) return { messageId: "misspelt", path, pattern: quote(dead.pattern.text), layer: quote(dead.layer.name) };
  const goesByTags = project && architecture.policy.layers.some(({ files }) => files.hasTags);
  return { messageId: goesByTags ? "untagged" : "unassigned", path };
}

/** Whether a pattern covers no file because it misspells this one's path, or names its folder in another place. */
function isMeantFor({ pattern: { text, fixed } }: DeadPattern, { segments }: PlacedFile): boolean {
  const [first, second] = text
    .split("/")
    .filter((name) => name !== "" && name !== ".")
    .map((typed, index) => ({ typed, real: segments[index] ?? "" }))
    .filter(({ typed, real }) => !/[*<]/.test(typed) && typed !== real);
  const isSlip = first !== undefined && !second && closestName(first.typed, [first.real]) !== undefined;
  return isSlip || (fixed.length > 1 && segments.slice(1).some((name) => name === fixed.at(-1)));
}
