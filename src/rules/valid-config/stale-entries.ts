import { groupBy } from "../../base/maps.js";
import { isInside, parentOf, relativePath, resolvePath } from "../../base/paths.js";
import { describeEntry, formatEntry, pathsInEntry, type BaselineEntry } from "../../config/baseline-format.js";
import type { Disk } from "../../disk/disk.js";
import type { Architecture } from "../../graph/architecture.js";
import { noCycle } from "../no-cycle/index.js";
import { noLayerBypass } from "../no-layer-bypass/index.js";
import type { FileContext, Finding, ProjectQueries, Rule } from "../rule.js";
import { isOfOtherConfig } from "./entry-owners.js";
import { mayRestOnLeftOut } from "./left-out.js";
import { whyUnjudged } from "./unjudged.js";

/** A finding for each entry of the baseline that hides nothing any more. */
export function staleEntryFindings(
  { project, ignoresBaseline }: FileContext,
  architecture: Architecture,
  includes: (path: string) => boolean,
): Finding[] {
  const { root, configFolder, peers, disk } = architecture;
  // Calls with one root share its baseline, and the first of them reports on it.
  if (ignoresBaseline || peers.all.find((each) => each.root === root) !== architecture) return [];
  const baseline = project.baselineAt(root);
  const pruning = `it out of ${relativePath(configFolder, baseline.path)} with \`layer-boundaries baseline --prune\`.`;
  const entries = baseline.entries.filter(({ file }) => includes(resolvePath(root, file)));
  return staleAmong(project, architecture, entries).map((entry) => {
    const gone = pathsInEntry(entry).find((path) => isGone(disk, resolvePath(root, path)));
    const advice = gone
      ? `If ${gone} was moved or renamed, run \`layer-boundaries baseline --follow-moves\`. If not, take ${pruning}`
      : `Take ${pruning}`;
    return { target: entry.file, message: `The entry for ${describeEntry(entry)} covers no breach. ${advice}` };
  });
}

/** For a path in an entry. The pattern of a template or glob is there while its folder is. */
export function isGone(disk: Disk, path: string): boolean {
  return !disk.isFile(path) && !(path.includes("*") && disk.isFolder(parentOf(path.slice(0, path.indexOf("*") + 1))));
}

/** Those entries of a call's baseline that are sure to hide nothing, by the files on disk. */
export function staleAmong(
  project: ProjectQueries,
  architecture: Architecture,
  entries: readonly BaselineEntry[],
): BaselineEntry[] {
  const byFile = groupBy(
    entries.filter((entry) => !isOfOtherConfig(project, architecture, entry)),
    ({ file }) => file,
  );
  return [...byFile]
    .flatMap(([file, own]) => staleEntriesOf(project, architecture, resolvePath(architecture.root, file), own))
    .filter((entry) => !mayRestOnLeftOut(architecture, entry));
}

/** `entries` are all for the file at `path`. */
function staleEntriesOf(
  project: ProjectQueries,
  { disk, peers, configFolder }: Architecture,
  path: string,
  entries: readonly BaselineEntry[],
): readonly BaselineEntry[] {
  // Another ESLint config may share the root, and have other layers.
  if (!isInside(configFolder, path) || (project.configFolderAbove(parentOf(path)) ?? configFolder) !== configFolder)
    return [];
  if (!disk.isFile(path)) return entries;
  const architectures = peers.near(path);
  const text = disk.readText(path);
  const live = new Set<string>();
  const isLive = (entry: BaselineEntry): boolean => live.has(formatEntry(entry));
  const judgeBy = (includes: (rule: Rule) => boolean): boolean => {
    const breaches = project.breachesOnDisk(path, architectures, includes);
    for (const { hiddenBy } of breaches?.flatMap(({ parts }) => parts) ?? [])
      for (const entry of hiddenBy) live.add(formatEntry(entry));
    return breaches !== undefined;
  };
  const hasCycles = entries.some(({ rule }) => rule === noCycle.name);
  if (typeof text !== "string" || !judgeBy((rule) => hasCycles || rule !== noCycle)) return [];
  // An import has the breach of the first rule only, but an entry for a later rule counts where the first is off.
  for (const name of new Set(entries.filter((entry) => !isLive(entry)).map(({ rule }) => rule)))
    judgeBy((rule) => rule.name === name);

  // Without type information, a call is taken to be there while its method's name is.
  const mayBeCall = ({ rule, target }: BaselineEntry): boolean =>
    rule === noLayerBypass.name &&
    architectures.some((each) => each.policy.checkCalls && each.file(path).isChecked) &&
    text.includes(target.slice(target.lastIndexOf("#") + 1));
  const stale = entries.filter((entry) => !isLive(entry) && !mayBeCall(entry));
  return stale.length > 0 && whyUnjudged(project, architectures, path) !== undefined ? [] : stale;
}
