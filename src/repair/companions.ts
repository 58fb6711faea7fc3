// The files that go where a file goes, such as its test.
import { isSource, isTestName } from "../base/file-kinds.js";
import { childOf, nameOf, parentOf } from "../base/paths.js";
import type { Disk } from "../disk/disk.js";

/** The folders in which companions may lie, relative to the file's own. */
const FOLDERS = ["", "__tests__/", "tests/", "test/", "__stories__/", "__mocks__/"].flatMap((folder) => [
  folder,
  `${folder}__snapshots__/`,
]);
/** What follows the shared part of the name: a style sheet, a snapshot, a story, a declaration or another platform. */
const ENDING =
  /^(?:(?:\.module)?\.(?:s?css|sass|less|styl)(?:\.d)?(?:\.ts)?|\..*\.snap|\.(?:story|stories|cy|bench)\.\w+|\.d\.[cm]?ts|\.(?:ios|android|native|web)\.[jt]sx?)$/;

function stemOf(path: string): string {
  return nameOf(path).replace(/\.[^.]+$/, "");
}

/** Each as a path from the file's folder: "Cart.css" and "__tests__/Cart.test.tsx" for Cart.tsx. */
export function companionsOf(disk: Disk, path: string): string[] {
  if (!isSource(path)) return [];
  const stem = stemOf(path);
  // "cart.api.test.ts" tests "cart.api.ts" if there is one, and else "cart.ts".
  const longer = [...disk.list(parentOf(path)).children.keys()]
    .filter((name) => isSource(name) && !isTestName(name) && !ENDING.test(name.slice(stem.length)))
    .map(stemOf)
    .filter((other) => other.startsWith(`${stem}.`));
  return FOLDERS.flatMap((folder) => {
    const { children } = disk.list(childOf(parentOf(path), folder).slice(0, -1));
    const belongs = (name: string): boolean => {
      const ending = name.slice(stem.length);
      const isTemplate = stem.endsWith(".component") && ending === ".html";
      const isAlike =
        ENDING.test(ending) || isTemplate || isTestName(name) || (folder.startsWith("__") && stemOf(name) === stem);
      return isAlike && !longer.some((other) => name.startsWith(`${other}.`));
    };
    return [...children].flatMap(([name, kind]) =>
      kind === "file" && name.startsWith(`${stem}.`) && belongs(name) ? folder + name : [],
    );
  });
}
