// Two rules that differ only in the items of `forbid` that they hold: those with `warn`, and the others.
import type { Ban } from "../architecture/bans.js";
import { quote, quoteAll } from "../base/text.js";
import { listOf, type ForbidItem } from "../config/policy.js";
import type { Dependency, ImportingFile } from "../dependencies/dependency.js";
import { forbiddenPartOf, type ForbiddenPart } from "../dependencies/forbidden/breaks.js";
import { packageNameOf } from "../graph/target.js";
import { phrasesFor } from "./phrases.js";
import type { ImportRule, Message } from "./rule.js";

const messages = {
  imports: "{{source}} imports {{target}}{{through}}, which is {{verdict}}. {{reason}}",
  loads: "{{source}} loads {{target}}{{through}}, which is {{verdict}}. {{reason}}",
  names: "{{source}} imports {{names}} from {{target}}{{through}}, which is {{verdict}}. {{reason}}",
  passesOn:
    "{{source}} passes on all of {{target}}{{through}}, and with it {{names}}, which is {{verdict}}. {{reason}}",
} as const;

export const noForbiddenImport: ImportRule<typeof messages> = {
  name: "no-forbidden-import",
  description: "Disallow imports that an item of forbid names",
  messages,
  isTurnedOnBy: ({ forbid = [] }) => forbid.some(({ warn }) => !warn),
  checkImport: (dependency, file) => check(dependency, file, { warn: false }),
};

export const noDiscouragedImport: ImportRule<typeof messages> = {
  name: "no-discouraged-import",
  description: "Warn of imports that an item of forbid with warn names",
  messages,
  severity: "warn",
  isTurnedOnBy: ({ forbid = [] }) => forbid.some(({ warn }) => warn),
  checkImport: (dependency, file) => check(dependency, file, { warn: true }),
};

function check(
  dependency: Dependency,
  file: ImportingFile,
  { warn }: Pick<ForbidItem, "warn">,
): Message<typeof messages> | undefined {
  for (const ban of bansOn(dependency, file)) {
    const part = ban.item.warn === warn && forbiddenPartOf(file, ban, dependency);
    if (part) return messageFor(dependency, file, ban, part);
  }
  return undefined;
}

/** What lies behind an import was found either for the layers or for one ban, and a ban judges only its own finds. */
function bansOn({ to, via }: Dependency, { architecture, bans }: ImportingFile): readonly Ban[] {
  if (via) return typeof via.search === "string" ? [] : [via.search];
  return bans.length > 0 && architecture.bans.mayCover(to) ? bans : [];
}

function messageFor(
  dependency: Dependency,
  file: ImportingFile,
  ban: Ban,
  { names, isWhole }: ForbiddenPart,
): Message<typeof messages> {
  const { from, to, via } = dependency;
  const { item } = ban;
  const { target, through } = phrasesFor(dependency, file);
  const name = packageNameOf(to);
  const listed = name === undefined ? undefined : item.packages.find(name, to.kind === "package");
  const free = [item.allowsLazy && `by import()${item.entersLazy ? " of it" : ""}`, item.allowsTypes && "for types"]
    .filter(Boolean)
    .join(" or ");
  return {
    messageId: names.length > 0 ? (isWhole ? "passesOn" : "names") : via && item.isAboutLoading ? "loads" : "imports",
    source: from.path,
    target: to.kind !== "file" ? target : name && listed ? `the package ${quote(name)} (${to.name})` : to.name,
    through,
    names: quoteAll(names, "and"),
    verdict: `${item.warn ? "discouraged" : "forbidden"}${free && `, except ${free}`}`,
    reason: [item.isOnly && !listed && whatIsOpen(ban), listed?.advice?.trim(), item.config.reason.trim()]
      .filter(Boolean)
      .join(" "),
  };
}

function whatIsOpen({ item, own }: Ban): string {
  const listed = quoteAll(listOf(item.config.only), "and");
  return `It may import only its own ${own?.isProject ? "project" : "module"}${listed && ` and ${listed}`}.`;
}
