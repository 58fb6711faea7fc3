// What the HTML page's script reads.
import { getOrAdd } from "../../base/maps.js";
import { RULES } from "../../rules/index.js";
import { forbidText } from "../forbid-text.js";
import { importsOf } from "./breaches.js";
import { configTitle, PACKAGES_RULE } from "./declared.js";
import { distinctNames, printable, scriptJson } from "./escape.js";
import type { ConfigGraph, ImportView, Permission } from "./model.js";
import type { PageCall, PageData, Row, RowTexts } from "./page-format.js";
import { pageLayers } from "./page-layers.js";

export function pageData(configs: readonly ConfigGraph[]): string {
  const texts = new Map([["", 0]]);
  const indexesOf = ({ file, target, breach, through }: ImportView): number[] => {
    const { state = "", rule = "", message = "", reason = "" } = breach ?? {};
    const all: RowTexts = [file, target, state, rule, message, reason, ...through];
    return all.slice(0, all.findLastIndex(Boolean) + 1).map((text) => getOrAdd(texts, text ?? "", () => texts.size));
  };
  const names = distinctNames(configs.map(configTitle));
  const calls = configs.map((config, index): PageCall => {
    const imports = [...importsOf(config), ...config.otherImports];
    const { layers, ends } = pageLayers(config, imports);
    return {
      name: names[index]!,
      layers,
      rows: imports.map((view, row): Row => [view.line, Number(view.typeOnly), ...ends[row]!, ...indexesOf(view)]),
      unusedPermissions: config.unusedPermissions.map(permissionText).map(printable),
      otherRules: otherRulesOf(config).map(printable),
      unassigned: config.unassigned.map(printable),
      unread: config.unread.map(({ file, problem }) => printable(`${file} ${problem}`)),
    };
  });
  const rules = Object.fromEntries(RULES.map(({ name, description }) => [name, description]));
  return scriptJson({ texts: [...texts.keys()].map(printable), rules, calls } satisfies PageData);
}

function permissionText({ layer, key, value }: Permission): string {
  return layer === null
    ? `The exception ${value}`
    : `${layer}: ${key === "database" ? "database: true" : `${value} in ${key}`}`;
}

function otherRulesOf({ forbid, checkPackages }: ConfigGraph): string[] {
  return [...forbid.map(forbidText), ...(checkPackages ? [PACKAGES_RULE] : [])];
}
