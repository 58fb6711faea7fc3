import { keyOfEntry, type BaselineEntry } from "../config/baseline-format.js";
import { resolvePath } from "../layers/paths.js";
import { withPlainPaths } from "./baseline.js";
import { verdictsOnDisk } from "./on-disk.js";
import type { Setup } from "./setup.js";
import { unassignedReports } from "./unassigned.js";
import { vantagesOf } from "./verdicts.js";

/** The entries of the baseline under a root that hide nothing any more. */
export function staleEntries(setup: Setup, root: string): BaselineEntry[] {
  const byFile = new Map<string, BaselineEntry[]>();
  for (const entry of setup.codebase.baselineAt(root).entries)
    byFile.set(entry.file, [...(byFile.get(entry.file) ?? []), entry]);
  return [...byFile].flatMap(([path, entries]) => staleIn(setup, root, resolvePath(root, path), entries));
}

function staleIn(
  setup: Setup,
  root: string,
  file: string,
  entries: readonly BaselineEntry[],
): readonly BaselineEntry[] {
  const text = setup.codebase.disk.isFile(file) ? setup.codebase.disk.readText(file) : undefined;
  if (typeof text !== "string") return text === undefined ? entries : [];
  const vantages = vantagesOf(setup, file).filter(({ architecture }) => architecture.root === root);
  const cycles = entries.some(({ rule }) => rule === "no-cycle") ? "files" : "none";
  const verdicts = vantages.map((vantage) => verdictsOnDisk(vantage, cycles));
  if (verdicts.includes(undefined)) return [];
  const findings = [
    ...verdicts.flatMap((each) => each!.flatMap((verdict) => (verdict.exceptions.length > 0 ? [] : verdict.findings))),
    ...unassignedReports({ file, setup }),
  ];
  const live = new Set(
    findings.map(({ rule, target }) => keyOfEntry({ rule, ...withPlainPaths({ file: entries[0]!.file, target }) })),
  );
  // Without type information, a call is taken to be there while its method's name is.
  const mayBeCall = ({ rule, target }: BaselineEntry): boolean =>
    rule === "no-layer-bypass" &&
    vantages.some(({ architecture }) => architecture.policy.checkCalls) &&
    text.includes(target.slice(target.lastIndexOf("#") + 1));
  return entries.filter((entry) => !live.has(keyOfEntry(entry)) && !mayBeCall(entry));
}
