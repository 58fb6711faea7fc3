// `eslint --fix` edits all files at once, each judged against the others as they were. Two edits that each close no
// cycle may close one together.
import type { Architecture } from "../architecture/architecture.js";
import { oncePer } from "../base/maps.js";
import { isAbsolute } from "../base/paths.js";
import { breachesOnDiskFor } from "../check/check-file.js";
import type { Memo } from "../disk/cache.js";
import { solePathOf } from "../graph/target.js";
import { alternativesOf } from "./alternatives.js";
import { loadOrdersOf } from "./load-order.js";

/** Gives every file that a file could load once `--fix` has edited the reported imports in them. */
export const loadedAfterFixesFor: (architecture: Architecture) => Memo<ReadonlySet<string>> = oncePer(
  (architecture) => {
    const { disk, peers, graph } = architecture;
    const breachesOnDisk = breachesOnDiskFor(peers);
    const entriesWantedBy = disk.cache.brief((path): string[] =>
      (breachesOnDisk(path, (rule) => "checkImport" in rule) ?? []).flatMap(
        ({ status, dependency, architecture: own }) => {
          const reference = status === "open" ? dependency?.reference : undefined;
          const target = reference && solePathOf(own.targetsFrom(path)(reference));
          if (!target || typeof reference.names === "string") return [];
          // An edit that skips a barrel leads to a file that the barrel loads anyway.
          return reference.names
            .flatMap(({ name }) =>
              alternativesOf(architecture).to({ path: target, name }, architecture.file(path)).entries(),
            )
            .flatMap((each) => (each.isType || each.changedBarrels() ? each.path : []));
        },
      ),
    );
    return disk.cache.brief((start) => {
      // A package loads no file of the project.
      const files = new Set(isAbsolute(start) ? [start] : []);
      for (const path of files) {
        for (const target of loadOrdersOf(graph).targetsOnLoad(path))
          if (target.kind === "file") files.add(target.absolute);
        for (const entry of entriesWantedBy(path)) files.add(entry);
      }
      return files;
    });
  },
);
