// `eslint --fix` edits all files at once, each judged against the others as they were. Two edits that each close no
// cycle may close one together.
import { isAbsolute } from "../base/paths.js";
import type { Memo } from "../disk/cache.js";
import type { Project } from "../check/project.js";
import type { Architecture } from "../graph/architecture.js";
import { soleFileOf } from "../graph/routes.js";
import type { Outlets } from "./outlets.js";

/** A function from a file to all that it could load, once the reported imports on the way have been edited. */
export function loadedAfterFixes(
  project: Project,
  architecture: Architecture,
  outlets: Outlets,
): Memo<ReadonlySet<string>> {
  const { disk, peers, loads } = architecture;
  const entriesWantedBy = disk.cache.brief((path): string[] => {
    const from = architecture.file(path);
    const breaches = project.breachesOnDisk(path, peers.near(path), (rule) => Boolean(rule.checkImports)) ?? [];
    return breaches.flatMap(({ status, dependency, architecture: own }) => {
      const { names } = dependency!.reference;
      const file = soleFileOf(own.targetsFrom(own.file(path))(dependency!.reference));
      if (status !== "open" || typeof names === "string" || !file) return [];
      // An edit that skips a barrel leads to a file that the barrel loads anyway.
      return names.flatMap(({ name }) =>
        outlets.alternativesTo({ file, name }, from, false).entries.map((each) => each.file.absolute),
      );
    });
  });
  return disk.cache.brief((start) => {
    // A package loads no file of the project.
    const files = new Set(isAbsolute(start) ? [start] : []);
    for (const path of files) {
      for (const target of loads.of(path)) if (target.kind === "file") files.add(target.file.absolute);
      for (const entry of entriesWantedBy(path)) files.add(entry);
    }
    return files;
  });
}
