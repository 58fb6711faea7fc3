import type { PlacedFile, Target } from "../checks/finding.js";
import type { Unreadable } from "../disk/disk.js";
import type { Architecture } from "./architecture.js";

/** The files that were passed on the way to something, last first. Sharing their tails keeps long chains cheap. */
export interface Trail {
  readonly file: PlacedFile;
  readonly previous: Trail | undefined;
}

export function filesOn(trail: Trail | undefined): PlacedFile[] {
  const files: PlacedFile[] = [];
  for (let step = trail; step; step = step.previous) files.push(step.file);
  return files.reverse();
}

/** Stands for whatever lies behind a file that could not be followed. */
export function unreadableTarget(architecture: Architecture, { path, problem }: Unreadable): Target {
  const reason = `That file ${problem}, so what it passes on is unknown. Mend or split it, or add an exception.`;
  return { kind: "unresolved", name: architecture.file(path).path, reason };
}
