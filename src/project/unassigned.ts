import { quote } from "../config/wording.js";
import { isDeclaration } from "../layers/file-kinds.js";
import { childOf, nameOf, parentOf } from "../layers/paths.js";
import { deadPatternsOf } from "./dead-patterns.js";
import type { Subject } from "./project.js";
import type { Report } from "./report.js";

function needsLayer({ file, setup }: Subject): boolean {
  const name = nameOf(file);
  if (isDeclaration(name) || name.startsWith(".") || name.startsWith("eslint.config.")) return false;
  return !(name.includes(".config.") && setup.codebase.disk.isFile(childOf(parentOf(file), "package.json")));
}

export function unassignedReports(subject: Subject): Report[] {
  const { file, setup } = subject;
  if (setup.isAssigned(file) || !needsLayer(subject)) return [];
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
