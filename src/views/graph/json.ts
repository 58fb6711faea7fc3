import type { GraphModel } from "./model.js";
import { GENERATOR } from "./signature.js";

export function graphJson(model: GraphModel): string {
  // Only the HTML page needs these, so they are no promise.
  const configs = model.configs.map((config) => ({
    ...config,
    otherImports: undefined,
    unlayeredFolders: undefined,
    unassigned: undefined,
  }));
  return `${JSON.stringify({ version: 1, generator: GENERATOR, configs }, null, 2)}\n`;
}
