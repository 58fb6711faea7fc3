import { relativePath } from "../../base/paths.js";
import type { Unreadable } from "../../disk/disk.js";
import type { Architecture } from "../../graph/architecture.js";
import type { PlacedProject } from "../../graph/target.js";
import { ANY_PROJECT } from "../../layers/pattern.js";
import type { Finding } from "../rule.js";

/** It completes a sentence about the file from which a project's tags cannot be read. */
export function describeBrokenProject({ problem }: Unreadable): string {
  return `${problem}, so its project and tags are unknown. Mend that file.`;
}

/** Such a fault is reported on each checked file of its project. These are the faults of projects that have none. */
export function brokenProjectFindings(architecture: Architecture): Finding[] {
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
    .map((fault) => {
      const name = relativePath(architecture.configFolder, fault.path);
      return { target: name, message: `${name} ${describeBrokenProject(fault)}` };
    });
}
