import { relativePath } from "../../base/paths.js";
import type { Unreadable } from "../../disk/disk.js";
import type { Architecture } from "../../architecture/architecture.js";
import type { PlacedProject } from "../../architecture/placed.js";
import { ANY_PROJECT } from "../../layers/pattern.js";
import type { Fault } from "./messages.js";

/** For a file from which a project's tags cannot be read. */
export function brokenProjectFault({ configFolder }: Architecture, { path, problem }: Unreadable): Fault {
  const file = relativePath(configFolder, path);
  return { target: file, message: { messageId: "brokenProject", file, problem } };
}

/** Such a fault is reported on each checked file of its project. These are the faults of projects that have none. */
export function brokenProjectFaults(architecture: Architecture): Fault[] {
  const broken = new Map<string, PlacedProject>();
  const reported = new Set<string>();
  const files = architecture.policy.readsProjects ? architecture.filesNear(ANY_PROJECT) : [];
  for (const { project, isSource, isChecked } of files) {
    if (!project?.unreadable[0]) continue;
    broken.set(project.folder, project);
    if (isSource && isChecked) reported.add(project.folder);
  }
  return [...broken.values()]
    .flatMap(({ folder, unreadable }) => (reported.has(folder) ? [] : unreadable))
    .map((unreadable) => brokenProjectFault(architecture, unreadable));
}
