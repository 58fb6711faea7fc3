// Two tests of an edit. A suggestion must leave a program that loads, and a fix one that also behaves the same.
import { isTypeScript } from "../base/file-kinds.js";
import { runsWith } from "../graph/erasure.js";
import { referenceFor, type Replacement } from "./choices.js";
import type { ImportStatement, Reported } from "./file-imports.js";
import { loadOrdersOf } from "./load-order.js";
import { isMocked } from "./mocked-files.js";
import { isCompiledForNode, needsBundler } from "./node-loader.js";
import { loadedAfterFixesFor } from "./other-fixes.js";
import { isTypeStatement, type Group, type Statement } from "./rewrite.js";
import { mayRunInNode } from "./specifiers.js";

/** For each group that gets no statement of its own: the existing import that receives its names. */
export type Receivers = ReadonlyMap<Group, ImportStatement<Statement>>;

/** Whether the statement for a group closes no cycle at load time, enters none at another file, and suits its loader. */
export function mayLoad(reported: Reported, group: Group): boolean {
  const { architecture, imports, reference } = reported;
  if (group[0].specifier === reference.specifier) return true;
  const orders = loadOrdersOf(architecture.graph);
  const [old] = imports.loadedBy(reference);
  const suitsNode = (path: string): boolean => orders.suitsNode([imports.absolute, path]);
  const runsInNode = (): boolean => mayRunWithoutBundler(reported) && (old === undefined || suitsNode(old));
  return loadedBy(reported, group).every(
    (target) => orders.mayReplace(imports.absolute, old, target) && (suitsNode(target) || !runsInNode()),
  );
}

/** Whether `--fix` may apply it: the files with a directive or an effect are the same, and run in the same order. */
export function changesNothing(reported: Reported, replacement: Replacement, receivers: Receivers): boolean {
  const { sources, graph, root } = reported.architecture;
  // A directive or a mock on the way changes what a name is.
  const changedBarrels = replacement.flat().flatMap((choice) => choice.changedBarrels ?? []);
  if (changedBarrels.some((absolute) => sources.directivesIn({ absolute }).length > 0)) return false;
  return runsAlike(reported, replacement, receivers) && !changedBarrels.some((path) => isMocked(graph, root, path));
}

function runsAlike(reported: Reported, replacement: Replacement, receivers: Receivers): boolean {
  const { architecture, imports, reference } = reported;
  const orders = loadOrdersOf(architecture.graph);
  const importer = imports.absolute;
  const old = imports.loadedBy(reference);
  const own: string[] = [];
  for (const group of replacement) {
    const receiver = receivers.get(group);
    for (const target of loadedBy(reported, group)) {
      if (!old.includes(target) && loadedAfterFixesFor(architecture)(target).has(importer)) return false;
      if (orders.addsBrokenImport(old, target)) return false;
      if (!receiver) own.push(target);
      else if (imports.loadedBy(receiver.reference).length === 0 && orders.of(target).sensitive.length > 0)
        return false;
    }
  }
  const leadsBack = (path: string): boolean => orders.of(path).files.has(importer);
  // On a cycle, the order depends on where the program starts. So it must not matter.
  if (old.some((path) => leadsBack(path) && own[0] !== path))
    return [...old, ...own].every((path) => orders.isQuietAround(importer, path));
  if (orders.runAlike([], old, own)) return true;
  const { before, after } = imports.settledAround(reference);
  return ![...before, ...after].some(leadsBack) && orders.runAlike(before, [...old, ...after], [...own, ...after]);
}

function loadedBy(reported: Reported, group: Group): string[] {
  const { architecture, imports, node } = reported;
  const reference = referenceFor(reported, group);
  const use = imports.isTypeScript
    ? {
        names: group.map(({ name, node }) => ({ name, usage: reported.imports.usageOf(reported, node) })),
        hasTypeKeyword: isTypeStatement(node, group),
      }
    : undefined;
  return runsWith(architecture.graph, imports.absolute, reference, use) ? imports.loadedBehind(reference) : [];
}

/**
 * As `mayRunInNode`, but stricter: extensions alone do not show that TypeScript runs in Node, and none of the file's
 * imports may need a bundler.
 */
function mayRunWithoutBundler(reported: Reported): boolean {
  const { graph } = reported.architecture;
  const { absolute } = reported.imports;
  if (isTypeScript(absolute) && !isCompiledForNode(graph.resolver.importerOf(absolute))) return false;
  return mayRunInNode(reported) && !needsBundler(graph, absolute, absolute);
}
