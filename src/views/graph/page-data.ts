// What the HTML page's script reads.
import { getOrAdd } from "../../base/maps.js";
import { RULES } from "../../rules/index.js";
import { forbidText } from "../forbid-text.js";
import type { PlanView } from "../plan/format.js";
import { printable, scriptJson } from "./escape.js";
import type { ArchitectureGraph, GraphModel, ImportView, Permission } from "./model.js";
import { pageCoverages } from "./page-coverage.js";
import type { PackedArchitecture, PageData, PackedImport, ImportTexts } from "./page-format.js";
import { pageLayers } from "./page-layers.js";
import { PACKAGES_RULE } from "./wording.js";

export function pageData(model: GraphModel): string {
  const texts = new Map([["", 0]]);
  const indexesOf = ({ file, target, names, breach, through }: ImportView): number[] => {
    const { state = "", rule = "", message = "", reason = "" } = breach ?? {};
    const purpose = RULES.find(({ name }) => name === rule)?.description;
    const [fact, advice] = splitMessage(message, [file, target, ...through]);
    const all: ImportTexts = [file, target, names.join(", "), state, rule, fact, advice, reason, purpose, ...through];
    return all.slice(0, all.findLastIndex(Boolean) + 1).map((text) => getOrAdd(texts, text ?? "", () => texts.size));
  };
  const architectures = Array.from(pageCoverages(model), (coverage): PackedArchitecture => {
    const { graph, name, label, files, leftOut } = coverage;
    const { layers, imports } = pageLayers(coverage);
    return {
      name,
      label,
      files,
      leftOut,
      layers,
      rows: imports.map(({ view, from, to }): PackedImport => [
        view.line,
        Number(view.typeOnly),
        from,
        to,
        ...indexesOf(view),
      ]),
      unusedPermissions: graph.unusedPermissions.map(permissionText).map(printable),
      otherRules: otherRulesOf(graph).map(printable),
      unassigned: graph.unassigned.map(printable),
      unread: graph.unread.map(({ file, problem }) => printable(`${file} ${problem}`)),
    };
  });
  return scriptJson({
    texts: [...texts.keys()].map(printable),
    architectures,
    plan: model.plan && printablePlan(model.plan),
  } satisfies PageData);
}

function printablePlan(plan: PlanView): PlanView {
  const moves = plan.moves.map(({ clears, text, command, cautions }) => ({
    clears,
    text: printable(text),
    command: printable(command),
    cautions: cautions.map(printable),
  }));
  // The page has its own groups of breaches.
  return { ...plan, moves, groups: [] };
}

/** Splits a message after its first sentence. A ". " inside one of `paths` or a quoted name ends none. */
function splitMessage(message: string, paths: readonly string[]): [fact: string, advice: string] {
  const blank = ({ length }: string): string => "_".repeat(length);
  const plain = paths
    .filter((path) => path.includes(". "))
    .reduce((text, path) => text.replaceAll(path, blank), message)
    .replace(/"(?:\\.|[^"\\])*"/g, blank);
  const end = plain.indexOf(". ");
  return end < 0 ? [message, ""] : [message.slice(0, end + 1), message.slice(end + 2)];
}

function permissionText({ layer, key, value }: Permission): string {
  return layer === null
    ? `The exception ${value}`
    : `${layer}: ${key === "database" ? "database: true" : `${value} in ${key}`}`;
}

function otherRulesOf({ forbid, checkPackages }: ArchitectureGraph): string[] {
  return [...forbid.map(forbidText), ...(checkPackages ? [PACKAGES_RULE] : [])];
}
