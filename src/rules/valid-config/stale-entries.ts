import { getOrAdd } from "../../base/maps.js";
import { relativePath, resolvePath } from "../../base/paths.js";
import { quote } from "../../base/text.js";
import { keyOfEntry, withPlainPaths, type BaselineEntry } from "../../config/baseline-format.js";
import type { Architecture } from "../../graph/architecture.js";
import { noCycle } from "../no-cycle/index.js";
import { noLayerBypass } from "../no-layer-bypass/index.js";
import type { Breach, FileContext, Finding, ProjectQueries } from "../rule.js";

/** A finding for each entry of the baseline that hides nothing any more. */
export function staleEntryFindings(
  { project, architectures, ignoresBaseline }: FileContext,
  architecture: Architecture,
): Finding[] {
  const { root, configFolder } = architecture;
  // Calls with one root share its baseline, and the first of them reports on it.
  const sharing = architectures.filter((each) => each.root === root);
  if (ignoresBaseline || sharing[0] !== architecture) return [];
  const baseline = project.baselineAt(root);
  const byFile = new Map<string, BaselineEntry[]>();
  for (const entry of baseline.entries) getOrAdd(byFile, entry.file, () => []).push(entry);
  const advice = `Take it out of ${relativePath(configFolder, baseline.path)} with \`layer-boundaries baseline --prune\`.`;
  return [...byFile]
    .flatMap(([file, entries]) => staleEntriesOf(project, sharing, resolvePath(root, file), entries))
    .map(({ file, rule, target }) => ({
      target: file,
      message: `The entry for ${rule} in ${file}${target && ` on ${quote(target)}`} covers no breach. ${advice}`,
    }));
}

/** `entries` are all for the file at `path`. They stay if that file cannot be judged here. */
function staleEntriesOf(
  project: ProjectQueries,
  architectures: readonly Architecture[],
  path: string,
  entries: readonly BaselineEntry[],
): readonly BaselineEntry[] {
  const { disk } = architectures[0]!;
  if (!disk.isFile(path)) return entries;
  const text = disk.readText(path);
  const hasCycles = entries.some(({ rule }) => rule === noCycle.name);
  const breaches = project.breachesOnDisk(path, architectures, (rule) => hasCycles || rule !== noCycle);
  if (typeof text !== "string" || !breaches) return [];

  const keysOf = (found: readonly Breach[]): string[] =>
    found
      .filter(({ status }) => status !== "excepted")
      .map(({ rule, target }) => keyOfEntry(withPlainPaths({ file: entries[0]!.file, rule: rule.name, target })));
  const live = new Set(keysOf(breaches));
  // An import has the breach of the first rule only, but an entry for a later rule counts where the first is off.
  for (const name of new Set(entries.filter((entry) => !live.has(keyOfEntry(entry))).map(({ rule }) => rule)))
    for (const key of keysOf(project.breachesOnDisk(path, architectures, (rule) => rule.name === name) ?? []))
      live.add(key);

  // Without type information, a call is taken to be there while its method's name is.
  const mayBeCall = ({ rule, target }: BaselineEntry): boolean =>
    rule === noLayerBypass.name &&
    architectures.some((each) => each.policy.checkCalls && each.file(path).isChecked) &&
    text.includes(target.slice(target.lastIndexOf("#") + 1));
  return entries.filter((entry) => !live.has(keyOfEntry(entry)) && !mayBeCall(entry));
}
