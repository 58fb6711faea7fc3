import { refuseUnlessUtf8, type FileChanges } from "../disk/write.js";
import type { Stage } from "./stage.js";

/**
 * The writes and renames that make the disk match the stage. It clears the overlay, so call it last. `others` has more
 * texts to write, by their paths.
 */
export function changeOn({ disk }: Stage, others: ReadonlyMap<string, string>): FileChanges {
  const files = [...disk.overlay].filter(([, { kind }]) => kind === "file");
  disk.useOverlay(new Map());
  const renames = new Map(files.flatMap(([path, { source }]) => (source && source !== path ? [[source, path]] : [])));
  const texts = new Map(others);
  for (const [path, { source, text }] of files) {
    if (text === undefined) continue;
    if (source !== undefined) refuseUnlessUtf8(source, "an edit");
    const mark = source !== undefined && disk.readAsEslint(source).startsWith("\uFEFF") ? "\uFEFF" : "";
    texts.set(source ?? path, mark + text);
  }
  return { texts, renames };
}
