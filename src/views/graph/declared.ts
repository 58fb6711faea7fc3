// Wording that every format shares. What is allowed is said in words: an arrow for each would bury the real imports.
import type { ConfigGraph } from "./model.js";

export const DEFAULT_RULE = "A layer may import the layers below it, unless it says otherwise.";
export const PACKAGES_RULE = "A package may import what its package.json lists, and what other projects make public.";
export const NO_CONFIGS = "No linted file is under a call of defineLayers.";

export function configTitle({ name, root }: ConfigGraph): string {
  return root === "." ? name : `${name} (${root})`;
}
