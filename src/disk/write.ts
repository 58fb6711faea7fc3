// Only the command line writes.
import { mkdirSync, writeFileSync } from "node:fs";
import writeFileAtomic from "write-file-atomic";
import { parentOf } from "../base/paths.js";
import { SetupError } from "../base/setup-error.js";

function orExplain(path: string, write: () => void): void {
  try {
    mkdirSync(parentOf(path), { recursive: true });
    write();
  } catch (error) {
    throw new SetupError(`cannot write ${path} (${(error as NodeJS.ErrnoException).code}). Nothing was changed.`);
  }
}

/** A reader sees the old text or the new, never a part. */
export function replaceFile(path: string, text: string): void {
  orExplain(path, () => writeFileAtomic.sync(path, text));
}

/** Fails rather than overwrite. */
export function createFile(path: string, text: string): void {
  orExplain(path, () => writeFileSync(path, text, { flag: "wx" }));
}
