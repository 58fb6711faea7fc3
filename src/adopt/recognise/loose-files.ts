// The files that lie directly in an app's folder, beside its layers.
import { divide, pathIn, type App } from "./app.js";
import { patternFor } from "./draft.js";

export const LOOSE_FILES = "*.*";

/**
 * Gives patterns for the top and bottom layers. The bottom one gets the loose files that `lower` imports, directly or
 * through each other. The larger side is written as `*.*`, and the other names its files.
 */
export function splitLooseFiles(app: App, lower: readonly App[]): { top: string[]; bottom: string[] } {
  const { loose } = divide(app);
  const isLoose = (path: string): boolean => pathIn(app.folder, path)?.includes("/") === false;
  const low = new Set(lower.flatMap(({ files }) => files.flatMap(({ imports }) => imports.filter(isLoose))));
  for (const path of low)
    for (const next of loose.find((file) => file.path === path)?.imports.filter(isLoose) ?? []) low.add(next);
  // A file that wires the layers together, such as a store, stays on top even if they import it.
  for (const { path, imports } of loose)
    if (/^(?:main|app|router|store)\./i.test(pathIn(app.folder, path) ?? "") && !imports.every(isLoose))
      low.delete(path);
  const high = loose.map(({ path }) => path).filter((path) => !low.has(path));
  const named = (paths: Iterable<string>): string[] => [...paths].map((path) => patternFor(app, path));
  return low.size > high.length + 1
    ? { top: named(high), bottom: [LOOSE_FILES] }
    : { top: [LOOSE_FILES], bottom: named(low) };
}
