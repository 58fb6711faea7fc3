import { isSource, SCRIPT_ENDING } from "../base/file-kinds.js";
import { oncePer } from "../base/maps.js";
import { nameOf, parentOf } from "../base/paths.js";
import { isUnreadable } from "../disk/disk.js";
import type { ImportGraph } from "../graph/import-graph.js";
import { mayMock, mocksIn } from "../syntax/mocks.js";
import { parseTree } from "../syntax/parse.js";
import { wholeFile } from "../syntax/reference.js";

/** Whether any test of the workspace around `root` mocks a file. The first call reads every source file. */
export function isMocked(graph: ImportGraph, root: string, path: string): boolean {
  const { projects, manifests } = graph.resolver;
  const mocked = mockedBelowFor(graph)(projects.topAbove(manifests.packageOf(root)?.folder ?? root));
  return mocked.has(path) || mocked.has(moduleNameOf(path));
}

const mockedBelowFor = oncePer((graph: ImportGraph) => {
  const { disk, sources } = graph;
  const filesBehind = (path: string, specifier: string): string[] =>
    graph
      .targetsFrom(path)(wholeFile(specifier))
      .flatMap((target) => {
        // It may be an alias that only the test runner knows, so any file of that name may be meant.
        if (target.kind === "unresolved") return moduleNameOf(specifier);
        return target.kind === "file" ? target.absolute : [];
      });
  const mockedBy = disk.cache.lasting((path): string[] => {
    // Jest and Vitest take `a/__mocks__/b.js` in place of `a/b.js`.
    if (nameOf(parentOf(path)) === "__mocks__")
      return filesBehind(path, `../${nameOf(path).replace(SCRIPT_ENDING, "")}`);
    const script = sources.script(path);
    const tree = isUnreadable(script) || !mayMock(script.code) ? "" : parseTree(script);
    return (typeof tree === "string" ? [] : mocksIn(tree)).flatMap(({ specifier, within }) =>
      (within === undefined ? [path] : filesBehind(path, within)).flatMap((from) => filesBehind(from, specifier)),
    );
  });
  return disk.cache.lasting((top) => new Set([...disk.walk(top)].filter(isSource).flatMap((path) => mockedBy(path))));
});

/** "ui" for "~/ui", "@ui", "src/ui.ts" and "src/ui/index.ts". */
function moduleNameOf(path: string): string {
  return nameOf(path.replace(SCRIPT_ENDING, "").replace(/\/index$/, "")).replace(/^[@~#$]/, "");
}
