import { isSource, SCRIPT_ENDING } from "../base/file-kinds.js";
import { nameOf, parentOf } from "../base/paths.js";
import { isUnreadable } from "../disk/disk.js";
import type { Architecture } from "../graph/architecture.js";
import type { PlacedFile } from "../graph/target.js";
import { mayMock, mocksIn } from "../syntax/mocks.js";
import { parseTree } from "../syntax/parse.js";
import { wholeFile } from "../syntax/reference.js";

/** A test for whether any test of the workspace mocks a file. Its first call reads every source file. */
export function mockedFiles(architecture: Architecture): (file: PlacedFile) => boolean {
  const { disk, sources, resolver, root } = architecture;
  const filesBehind = (path: string, specifier: string): string[] =>
    architecture
      .targetsFrom(architecture.file(path))(wholeFile(specifier))
      .flatMap((target) => {
        // It may be an alias that only the test runner knows, so any file of that name may be meant.
        if (target.kind === "unresolved") return moduleNameOf(specifier);
        return target.kind === "file" ? target.file.absolute : [];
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
  const mockedBelow = disk.cache.lasting(
    (top) => new Set([...disk.walk(top)].filter(isSource).flatMap((path) => mockedBy(path))),
  );
  const top = (): string => resolver.projects.topAbove(resolver.manifests.packageOf(root)?.folder ?? root);
  return ({ absolute }) => [absolute, moduleNameOf(absolute)].some((each) => mockedBelow(top()).has(each));
}

/** "ui" for "~/ui", "@ui", "src/ui.ts" and "src/ui/index.ts". */
function moduleNameOf(path: string): string {
  return nameOf(path.replace(SCRIPT_ENDING, "").replace(/\/index$/, "")).replace(/^[@~#$]/, "");
}
