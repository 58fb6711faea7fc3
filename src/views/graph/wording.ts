// Sentences that the formats share. What is allowed is said in words, since an arrow for each would bury the real
// imports.
import type { ArchitectureGraph } from "./model.js";

export const DEFAULT_RULE = "A layer may import the layers below it, unless it says otherwise.";
export const PACKAGES_RULE = "A package may import what its package.json lists, and what other projects make public.";
export const NO_RULE_SETS = "No linted file is covered by a defineLayers.";

export function architectureTitle({ name, root }: ArchitectureGraph): string {
  return root === "." ? name : `${name} (${root})`;
}
