// The verdict of eslint-plugin-boundaries on one import.
import { splitPackage } from "../../../resolve/specifier.js";
import type { OldRule } from "../old-rules.js";
import { isMatch, type Facts } from "./elements.js";
import type { Clause, Policies } from "./policies.js";

/** `${from.name}` in the older syntax, and `{{ from.element.captured.name }}` in the newer. */
export const TEMPLATE = /\$\{([^}]+)\}|\{\{\{?\s*([^{}\s]+)\s*\}?\}\}/g;

const SIDE = /^(?:from|to|target)\./;
const PATH_KEYS = ["file.path", "element.fileInternalPath"];
const TEMPLATE_WITH_PATH = /(?:[iI]nternalPath|file\.path)\s*\}/;

interface Import {
  readonly from: Facts;
  readonly to: Facts;
  readonly dependency: Facts;
}

/** How an import is refused: the settings of the item that says so. The reason is empty if there is no message. */
export type Verdict = OldRule["settings"];

/** Replaces each template by what `fill` makes of the side and the name that it asks for. */
export function fillTemplates(
  glob: string,
  { templateSide }: Clause,
  fill: (side: "from" | "to", name: string) => string,
): string {
  return glob.replace(TEMPLATE, (template) => {
    const text = template.replace(/^\$\{|^\{+|\}+$/g, "").trim();
    const name = text
      .replace(SIDE, "")
      .replace(/types(?:\.\[0\])?$/, "type")
      .replace("elementPath", "path");
    if (!SIDE.test(text)) return fill(templateSide, name);
    return fill(text.startsWith("from.") ? "from" : "to", name);
  });
}

export function factsOfPackage(name: string): Facts {
  const [source, subpath] = splitPackage(name);
  const isCore = name.startsWith("node:");
  return {
    "module.origin": isCore ? "core" : "external",
    // The old rule goes by how a built-in is spelt. Here both spellings are one name.
    "module.source": isCore ? [source, source.slice("node:".length)] : source,
    "module.internalPath": subpath.replace(/^\.?\/?/, "") || undefined,
    specifier: isCore ? [name, name.slice("node:".length)] : name,
    "element.isUnknown": "true",
    "file.isUnknown": "true",
  };
}

export function isKnown(facts: Facts): boolean {
  return facts["element.isUnknown"] === "false" || facts["file.isUnknown"] === "false";
}

export function isInternal(from: Facts, to: Facts): boolean {
  return from["element.path"] !== undefined && from["element.path"] === to["element.path"];
}

function holds(clause: Clause, key: string, globs: readonly string[], use: Import): boolean {
  const dot = key.indexOf(".");
  const values = use[key.slice(0, dot) as keyof Import][key.slice(dot + 1)] ?? [];
  const fill = (glob: string): string =>
    fillTemplates(glob, clause, (side, name) => {
      const facts = use[side];
      return String(facts[`element.captured.${name}`] || facts[`element.${name}`] || facts[name] || "");
    });
  return [values].flat().some((value) => value !== "" && globs.some((glob) => isMatch(value, fill(glob))));
}

/** The same for two files that no clause tells apart on one side. Of their own paths, it has only what the clauses ask. */
export function keyOf(side: "from" | "to", clauses: readonly Clause[], facts: Facts): string {
  const use = { from: facts, to: facts, dependency: {} };
  const answers = clauses.flatMap((clause) =>
    Object.entries(clause.selector).flatMap(([key, globs]): unknown[] => {
      const isTemplated = globs.some((glob) => glob.search(TEMPLATE) >= 0);
      if (isTemplated && globs.some((glob) => TEMPLATE_WITH_PATH.test(glob))) return [facts["file.path"]];
      if (!PATH_KEYS.some((each) => key === `${side}.${each}`)) return [];
      // Whatever a template stands for, a path that its `*` would not match gets one answer.
      const loose = globs.map((glob) => glob.replace(TEMPLATE, "*"));
      const mayHold = holds(clause, key, loose, use);
      return [isTemplated && (mayHold || globs.some((glob) => glob.includes("!"))) ? facts["file.path"] : mayHold];
    }),
  );
  return JSON.stringify([answers, Object.entries(facts).filter(([key]) => !PATH_KEYS.includes(key))]);
}

/** The clauses that can match some import of a file. */
export function clausesFor({ clauses }: Policies, from: Facts): Clause[] {
  const use = { from, to: {}, dependency: {} };
  return clauses.filter((clause) =>
    Object.entries(clause.selector).every(
      ([key, globs]) =>
        !key.startsWith("from.") || globs.some((glob) => glob.search(TEMPLATE) >= 0) || holds(clause, key, globs, use),
    ),
  );
}

/** None if it is allowed. One that is refused only for some names has a verdict for each list of them. */
export function verdictsOn(policies: Policies, clauses: readonly Clause[], from: Facts, to: Facts): Verdict[] {
  const relationship = isInternal(from, to) ? "internal" : "other";
  const messageIfRefused = (kind: string, specifiers?: readonly string[]): string | undefined => {
    const dependency = {
      kind,
      specifiers,
      source: to.specifier,
      "relationship.from": relationship,
      "relationship.to": relationship,
    };
    const last = clauses.findLast((clause) =>
      Object.entries(clause.selector).every(([key, globs]) => holds(clause, key, globs, { from, to, dependency })),
    );
    return (last?.allows ?? policies.allowsByDefault) ? undefined : ((last ?? policies).message ?? "");
  };
  const verdictFor = (names?: readonly string[]): Verdict[] => {
    const reason = messageIfRefused("value", names);
    if (reason === undefined) return [];
    const freesTypes =
      clauses.some(({ selector }) => selector["dependency.kind"]) && messageIfRefused("type", names) === undefined;
    return [{ ...(names && { names }), ...(freesTypes && { allow: "types" }), reason }];
  };
  const whole = verdictFor();
  if (whole.length > 0) return whole;
  return clauses.flatMap(({ selector: { "dependency.specifiers": names } }) => (names ? verdictFor(names) : []));
}
