// A tsconfig, manifest, project.json or baseline that cannot be read, and a wrong root. Each affected file says so.
import type { Architecture } from "../../architecture/architecture.js";
import type { NonEmpty } from "../../base/lists.js";
import { relativePath } from "../../base/paths.js";
import { quoteAll } from "../../base/text.js";
import { brokenProjectFault } from "./broken-projects.js";
import type { Fault, FaultIn } from "./messages.js";

export function faultsThatBlockChecking(architectures: NonEmpty<Architecture>, path: string): FaultIn[] {
  const checking = architectures.filter((architecture) => architecture.file(path).isChecked);
  // Each fault in a file is put down to the first architecture, so that several give one report.
  const [first] = checking;
  const faults = first ? unreadableFiles(first, checking, path).map((each) => ({ ...each, architecture: first })) : [];
  const { peers } = architectures[0];
  // A file in a layer shows that its own architecture has one, which spares most runs the search.
  const isProof = peers.all.length === 1 && architectures[0].file(path).place;
  for (const architecture of isProof ? [] : peers.misplaced())
    if (architecture.file(path).isChecked && !architecture.file(path).place) faults.push(emptyRootFault(architecture));
  return faults;
}

function unreadableFiles(first: Architecture, checking: readonly Architecture[], path: string): Fault[] {
  const { unreadable } = first.resolver.importerOf(path);
  const faults: Fault[] = [];
  for (const { path: broken, problem } of unreadable) {
    const file = relativePath(first.configFolder, broken);
    faults.push({ target: file, message: { messageId: "brokenFile", file, problem } });
  }
  const project = checking.map((architecture) => architecture.file(path).project).find(Boolean);
  for (const broken of project?.unreadable ?? [])
    if (!unreadable.some((each) => each.path === broken.path)) faults.push(brokenProjectFault(first, broken));
  for (const { baseline } of checking) {
    if (baseline.fault === undefined) continue;
    const file = relativePath(first.configFolder, baseline.path);
    faults.push({ target: file, message: { messageId: "brokenBaseline", file, fault: baseline.fault } });
  }
  return faults;
}

function emptyRootFault(architecture: Architecture): FaultIn {
  const { root, policy } = architecture;
  const hasLayers = policy.layers.length > 0;
  const lists = hasLayers
    ? policy.layers.map(({ files }) => files)
    : policy.forbid.flatMap(({ from, to }) => [from ?? [], to].flat());
  const patterns = [...new Set(lists.flatMap(({ included }) => included.map(({ source }) => source)))];
  const cause = patterns.length > 0 ? `nothing there matches ${quoteAll(patterns, "or")}` : "it has no files";
  return { architecture, target: root, message: { messageId: hasLayers ? "noLayer" : "nothingToCheck", root, cause } };
}
