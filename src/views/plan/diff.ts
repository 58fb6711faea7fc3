import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { compareText } from "../../base/text.js";
import type { Disk } from "../../disk/disk.js";
import type { FileChanges } from "../../disk/write.js";

/** In git's format, so that `git apply` takes it. `show` gives a path as it is printed. */
export function diffOf(disk: Disk, { texts, renames }: FileChanges, show: (path: string) => string): string {
  const paths = [...new Set([...renames.keys(), ...texts.keys()])].sort(compareText);
  const parts = paths.flatMap((path) => {
    const [from, to] = [path, renames.get(path) ?? path].map(show);
    const text = texts.get(path);
    const isNew = text !== undefined && !disk.isFile(path);
    const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
    return [
      `diff --git a/${from} b/${to}\n`,
      isNew ? "new file mode 100644\n" : "",
      from === to ? "" : `rename from ${from}\nrename to ${to}\n`,
      text === undefined
        ? ""
        : createTwoFilesPatch(
            isNew ? "/dev/null" : `a/${from}`,
            `b/${to}`,
            disk.readAsEslint(path),
            text,
            undefined,
            undefined,
            options,
          ),
    ];
  });
  return parts.join("");
}
