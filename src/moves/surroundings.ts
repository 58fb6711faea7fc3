// What a file's folder decides beside its layer: whether the rules look at it, and how Node loads it.
import { isChecked } from "../check/file-to-check.js";
import type { Moving } from "./moving.js";
import type { Stage } from "./stage.js";

interface Surroundings {
  readonly isChecked: boolean;
  /** Undefined unless the nearest package.json decides it. */
  readonly moduleType: "an ES module" | "CommonJS" | undefined;
}

function surroundingsOf(stage: Stage, path: string): Surroundings {
  const file = stage.checked(path)?.toCheck;
  const { manifests, tsconfig } = stage.host.project.resolver.importerOf(path);
  const goesByPackage = path.endsWith(".js") || (/\.tsx?$/.test(path) && tsconfig?.followsNode);
  const moduleType = manifests[0]?.json.type === "module" ? "an ES module" : "CommonJS";
  return { isChecked: file !== undefined && isChecked(file), moduleType: goesByPackage ? moduleType : undefined };
}

/** Call this before the files are renamed, and the returned function after. That gives a sentence for each change. */
export function watchSurroundings({ stage, renames }: Moving): () => string[] {
  const all = [...renames.files].map(([from, to]) => ({ to, old: surroundingsOf(stage, from) }));
  return () =>
    all.flatMap(({ to, old }) => {
      const now = surroundingsOf(stage, to);
      const isRetyped = old.moduleType && now.moduleType && old.moduleType !== now.moduleType;
      return [
        ...(old.isChecked && !now.isChecked ? [`${stage.show(to)} is no longer checked there.`] : []),
        ...(isRetyped
          ? [`Node would load ${stage.show(to)} as ${now.moduleType} there, and no longer as ${old.moduleType}.`]
          : []),
      ];
    });
}
