// A record together with the folder of its baseline, so that its paths can be resolved, and rewritten after a move.
import { isInside, relativePath, resolvePath } from "../base/paths.js";
import { keyOfRecord, pathIn, type BaselineRecord } from "../config/baseline-format.js";

export const PATH_KEYS = ["file", "target", "declaredIn", "through"] as const;
type PathKey = (typeof PATH_KEYS)[number];

export interface RootedRecord extends BaselineRecord {
  /** The folder of its baseline, which its paths start from. */
  readonly root: string;
}

/** The same for the records of one baseline that differ at most in their details. */
export function keyOfRootedRecord(record: RootedRecord): string {
  return record.root + keyOfRecord(record);
}

function writtenPathAt(record: RootedRecord, key: PathKey): string | undefined {
  return key === "file" ? record.file : pathIn(record[key]);
}

export function pathAt(record: RootedRecord, key: PathKey): string | undefined {
  const path = writtenPathAt(record, key);
  return path === undefined ? undefined : resolvePath(record.root, path);
}

/** What a record may have become, the likeliest first. `movesOf` gives the new paths that an old one may have. */
export function versionsOf(
  record: RootedRecord,
  roots: readonly string[],
  movesOf: (path: string) => readonly string[] | undefined,
): RootedRecord[] {
  const file = resolvePath(record.root, record.file);
  return (movesOf(file) ?? [file]).flatMap((newFile) =>
    [...new Set([record.root, ...roots])]
      .filter((root) => isInside(root, newFile) || root === record.root)
      .flatMap((root) => {
        const config = record.config && relativePath(root, resolvePath(record.root, record.config));
        let versions = [{ ...record, root, config, file: relativePath(root, newFile) }];
        for (const key of PATH_KEYS.slice(1)) {
          const path = pathAt(record, key);
          if (path === undefined) continue;
          const method = record[key]?.slice(writtenPathAt(record, key)?.length);
          // An import that still names the old path is a breach on that path, so it comes last.
          const values = [...new Set([...(movesOf(path) ?? []), path])].map(
            (each) => relativePath(root, each) + method,
          );
          versions = versions.flatMap((version) => values.map((value) => ({ ...version, [key]: value })));
        }
        return versions;
      }),
  );
}
