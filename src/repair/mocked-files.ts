// Finds the files that tests mock. An edit must not lead an import past such a file, or into one.
import { isSource, SCRIPT_ENDING } from "../base/file-kinds.js";
import { groupBy, oncePer } from "../base/maps.js";
import { nameOf, parentOf } from "../base/paths.js";
import { isUnreadable } from "../disk/disk.js";
import type { ImportGraph } from "../graph/import-graph.js";
import { keyOfTarget } from "../graph/target.js";
import { mayMock, mayMockByString, mocksIn } from "../syntax/mocks.js";
import { parseTree } from "../syntax/parse.js";
import { wholeFile } from "../syntax/reference.js";

/** Whether any test of the workspace around `root` mocks a file. The first call reads every source file. */
export function isMocked(graph: ImportGraph, root: string, path: string): boolean {
  const { projects, manifests } = graph.resolver;
  const mockers = mocksFor(graph).mayBeMockedBelow(projects.topAbove(manifests.packageOf(root)?.folder ?? root));
  return [path, moduleNameOf(path)].some((key) => mockers.get(key)?.some(({ test }) => mocks(graph, test, path)));
}

/** Whether one test mocks a file. */
export function mocks(graph: ImportGraph, test: string, path: string): boolean {
  const { mayBeMockedBy, mockedBy } = mocksFor(graph);
  const isIt = (key: string): boolean => key === path || (!key.includes("/") && key === moduleNameOf(path));
  return mayBeMockedBy(test).some(isIt) && mockedBy(test).some(isIt);
}

const mocksFor = oncePer((graph: ImportGraph) => {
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
  // A spy is on something that the test imports, so such a test is parsed only when one of its imports is asked about.
  const mayBeMockedBy = disk.cache.lasting((test): readonly string[] => {
    const script = sources.script(test);
    const code = isUnreadable(script) ? "" : script.code;
    if (nameOf(parentOf(test)) === "__mocks__") return mockedBy(test);
    if (!mayMock(code)) return [];
    return mayMockByString(code) ? mockedBy(test) : graph.importsOf(test).map(({ target }) => keyOfTarget(target));
  });
  const mayBeMockedBelow = disk.cache.lasting((top) => {
    const tests = [...disk.walk(top)].filter(isSource);
    return groupBy(
      tests.flatMap((test) => mayBeMockedBy(test).map((key) => ({ test, key }))),
      ({ key }) => key,
    );
  });
  return { mockedBy, mayBeMockedBy, mayBeMockedBelow };
});

/** "ui" for "~/ui", "@ui", "src/ui.ts" and "src/ui/index.ts". */
function moduleNameOf(path: string): string {
  return nameOf(path.replace(SCRIPT_ENDING, "").replace(/\/index$/, "")).replace(/^[@~#$]/, "");
}
