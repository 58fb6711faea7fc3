import { quote } from "../config/wording.js";
import type { Disk } from "../disk/disk.js";
import { isDeclaration } from "../layers/file-kinds.js";
import { childOf, nameOf, parentOf } from "../layers/paths.js";
import { deadPatternsOf } from "./dead-patterns.js";
import type { Subject } from "./project.js";
import type { Report } from "./report.js";

export function needsLayer(disk: Disk, file: string): boolean {
  const name = nameOf(file);
  if (isDeclaration(name) || name.startsWith(".") || /^eslint\.(?:config|layers)\./.test(name)) return false;
  return !(name.includes(".config.") && disk.isFile(childOf(parentOf(file), "package.json")));
}

export function unassignedReports({ file, setup }: Subject): Report[] {
  if (setup.isAssigned(file) || !needsLayer(setup.codebase.disk, file)) return [];
  const architecture = setup.architectures.find(
    (each) => each.checks(each.file(file)) && each.policy.scope.covers(each.file(file).segments),
  );
  if (!architecture) return [];
  const { path, segments } = architecture.file(file);
  const dead = deadPatternsOf(architecture).meantFor(segments);
  const advice = dead
    ? `The pattern ${quote(dead.pattern.text)} of layer ${quote(dead.layer.name)} wins no file: was it meant for this one?`
    : `Move it into a layer's folder, add it to a layer's "files", or list it in "ignore".`;
  return [{ architecture, rule: "no-unassigned-file", target: "", message: `${path} is in no layer. ${advice}` }];
}
