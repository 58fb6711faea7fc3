// The settings and options of eslint-plugin-boundaries that are not carried over as they are.
import { isBuiltin } from "node:module";
import { objectIn, strings, type Json } from "../../../base/json-values.js";
import { quote } from "../../../base/text.js";
import { packageKey } from "../../../config/name-list.js";
import type { Manifest } from "../../../resolve/manifests.js";
import type { Translation } from "../translation.js";
import type { Policies } from "./policies.js";
import { relationshipOf } from "./refusals.js";

const KNOWN_OPTIONS = /^(?:default|message|rules|policies|check(?:AllOrigins|UnknownLocals|Internals))$/;
const KNOWN_SETTINGS =
  /^(?:elements(?:-single-\w+)?|types|files|ignore|include|root-path|dependency-nodes|flag-as-external|cache|debug|legacy-\w+)$/;
const KINDS_OF_IMPORT = ["import", "export", "require", "dynamic-import"];

export function noteOptions(rule: Translation, options: Json, { clauses, unsupported }: Policies): void {
  rule.expectKeys(options, KNOWN_OPTIONS);
  for (const [index, key] of unsupported)
    rule.differs(
      `policy ${index + 1}`,
      "looser",
      `${quote(key)} has no counterpart, so some imports that the policy refused now pass`,
    );
  const last = clauses.at(-1);
  const freesInternals =
    last?.allows && Object.keys(last.selector).length === 1 && relationshipOf(last)?.includes("internal");
  if (options.checkInternals && !freesInternals)
    rule.differs("checkInternals", "looser", "an import within one element is always allowed");
  const named = new Set(clauses.flatMap(({ selector }) => selector["to.module.source"] ?? []));
  const hasOneSpelling = (name: string): boolean =>
    isBuiltin(name) && [...named].filter((each) => packageKey(each) === packageKey(name)).length === 1;
  for (const { selector, allows } of clauses) {
    const sources = selector["to.module.source"] ?? [];
    if (sources.includes("*") && !sources.some((glob) => /^(?:@?\*\/\*+|\*\*)$/.test(glob)))
      rule.differs('"*"', allows ? "looser" : "stricter", "it also matches scoped packages, such as @scope/name");
    if (sources.some(hasOneSpelling)) rule.differsOnBuiltIns(allows ? "looser" : "stricter");
    if (selector["dependency.source"])
      rule.differs(
        "dependency.source",
        "stricter or looser",
        "it matches only packages, and each name covers its subpaths too",
      );
  }
}

/** `manifests` are the package.json files above the config, which may give the old plugin's version. */
export function noteSettings(rule: Translation, settings: Json, manifests: readonly Manifest[]): void {
  rule.expectKeys(settings, KNOWN_SETTINGS);
  const [version] = manifests.flatMap(({ dependencies }) => dependencies.get("eslint-plugin-boundaries") ?? []);
  // Before version 6, only `import` counts by default.
  const nodes = settings["dependency-nodes"] ?? (/^\D*[0-5]\b/.test(version ?? "") ? ["import"] : KINDS_OF_IMPORT);
  const others = KINDS_OF_IMPORT.filter((kind) => !strings(nodes).includes(kind));
  if (others.length > 0)
    rule.differs("dependency-nodes", "stricter", `it also checks these kinds of import: ${others.join(", ")}`);
  const { customSourcePatterns, inNodeModules, outsideRootPath } = objectIn(settings["flag-as-external"]);
  if (strings(customSourcePatterns).length > 0)
    rule.differs(
      "flag-as-external",
      "stricter or looser",
      "customSourcePatterns match the names of packages, but not aliases",
    );
  if (inNodeModules === false || outsideRootPath === true)
    rule.differs("flag-as-external", "stricter or looser", "only what is in node_modules counts as a package");
}
