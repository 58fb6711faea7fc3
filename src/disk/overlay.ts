// Builds what `Disk.useOverlay` takes: the disk as it would be after some files have come, gone or changed.
import { nameOf, parentOf } from "../base/paths.js";
import { compareText } from "../base/text.js";
import { MISSING, type Status } from "./cache.js";
import type { ChildKind, Disk, Overlay, OverlayStatus } from "./disk.js";

export type OverlayFile = Pick<OverlayStatus, "source" | "text">;

let changes = 0;

/** It differs from every other, so that the cache sees a change. */
function newStatus(kind: Status["kind"]): Status {
  return { kind, size: 0, changedAt: ++changes, inode: 0 };
}

/** The disk's overlay with more changes. An undefined file is gone, and so is each folder that this leaves empty. */
export function overlayWith(disk: Disk, files: ReadonlyMap<string, OverlayFile | undefined>): Overlay {
  const overlay = new Map(disk.overlay);
  const listings = new Map<string, Map<string, ChildKind>>();
  const setChild = (path: string, kind: ChildKind | undefined): void => {
    const [folder, name] = [parentOf(path), nameOf(path)];
    const before = listings.get(folder) ?? disk.list(folder).children;
    if (folder === path || before.has(name) === (kind !== undefined)) return;
    const children = listings.get(folder) ?? new Map(before);
    listings.set(folder, children);
    if (kind) children.set(name, kind);
    else children.delete(name);
    setChild(folder, children.size > 0 ? "folder" : undefined);
  };
  for (const [path, file] of files) {
    overlay.set(path, file ? { ...newStatus("file"), ...file } : MISSING);
    setChild(path, file && "file");
  }
  for (const [folder, listing] of listings) {
    const children = new Map([...listing].sort(([a], [b]) => compareText(a, b)));
    overlay.set(folder, children.size > 0 ? { ...newStatus("folder"), children } : MISSING);
  }
  return overlay;
}
