// The rules of dependency-cruiser for which the plugin has a rule of its own.
import { objectIn, strings, type Json } from "../../../base/json-values.js";
import { REGEX_PREFIX } from "../../../config/name-filter.js";
import type { CheckPackagesConfig, ExceptionConfig } from "../../../config/types.js";
import { oneOrMany } from "../../pattern-text.js";
import { isSubset, subtract, type FileSet } from "../sets/file-set.js";
import { EVERY_PACKAGE } from "../sets/packages.js";
import { patternsOf } from "../sets/patterns.js";
import { exceptionTo, NotConvertible, type Check, type Translation } from "../translation.js";
import { allowancesOf, importersOf, requireKnown } from "./conditions.js";
import { expressionsIn, packagesOf } from "./expressions.js";
import type { Options } from "./options.js";

const UNLISTED = /^npm-(?:no-pkg|unknown)$/;
const UNDECLARED = "no-undeclared-dependency";
const KNOWN = [
  "circular",
  "couldNotResolve",
  "dependencyTypesNot",
  "dynamic",
  "viaOnly",
  "via",
  "viaNot",
  "viaSomeNot",
];

export interface Counterpart {
  readonly check: Check;
  /** For a rule on `devDependencies`: the files that may use those. */
  readonly devFiles?: FileSet;
  readonly exceptions?: readonly ExceptionConfig[];
}

/** The plugin's rule that replaces an old one. Undefined if there is none. */
export function counterpartOf(
  rule: Json,
  translation: Translation,
  judged: FileSet,
  options: Options,
): Counterpart | undefined {
  const to = objectIn(rule.to);
  const types = strings(to.dependencyTypes);
  const isOnManifest =
    types.length > 0 && to.path === undefined && types.every((type) => type === "npm-dev" || UNLISTED.test(type));
  const asks = {
    "no-cycle": to.circular === true,
    "no-unresolved-import": to.couldNotResolve === true,
    [UNDECLARED]: isOnManifest,
  };
  const name = Object.entries(asks).find(([, isAsked]) => isAsked)?.[0];
  if (name === undefined) return undefined;
  const check = { name, warn: rule.severity !== "error", rule: translation };
  const isOnDev = name === UNDECLARED && types.includes("npm-dev");
  const spared = subtract(judged, importersOf(rule));
  requireKnown(rule, isOnManifest ? [...KNOWN, "dependencyTypes"] : KNOWN);
  if (spared.length > 0 && !isOnDev) translation.differs("from", "stricter", `${name} applies to every checked file`);
  if (name === "no-cycle") return { check: { ...check, options: cycleOptionsOf(to, translation, options) } };

  if (to.path !== undefined) translation.differs("to.path", "stricter", `${name} applies to an import of any path`);
  if (name !== UNDECLARED) {
    translation.differs(
      "couldNotResolve",
      "looser",
      "an import of a missing file in a layer is left to the compiler, and a package that package.json lists need not be installed",
    );
    if (to.pathNot !== undefined)
      translation.differs(
        "to.pathNot",
        "stricter",
        "those imports are reported too. List their names in `virtualModules`",
      );
    return { check };
  }
  if (!options.seesPackages || options.excluded.packages.includes(EVERY_PACKAGE))
    throw new NotConvertible(
      "it refused nothing, since includeOnly or exclude hides every package. Delete it, or add `checkPackages` to the new config",
    );
  if (isOnDev)
    translation.differs(
      "npm-dev",
      "looser",
      "tests, the config files of tools and imports of types may use devDependencies",
    );
  if (options.hasInnerPackages)
    translation.differs(
      "several packages",
      "stricter or looser",
      "a workspace package must be listed in package.json too, but tests and the config files of tools may import what a package.json further up lists",
    );
  if (allowancesOf(to).includes("lazy")) translation.differs("dynamic", "stricter", "import() counts too");
  const exempt = packagesOf(expressionsIn(to.pathNot)).filter(
    (each) => !each.startsWith("@types") && !REGEX_PREFIX.test(each),
  );
  const exceptions = exceptionTo(exempt, `The rule ${translation.name} passed over it.`, name);
  return { check, devFiles: isOnDev ? spared : undefined, exceptions };
}

function cycleOptionsOf(to: Json, translation: Translation, { countsTypes }: Options): Check["options"] {
  const { dependencyTypesNot, ...via } = objectIn(to.viaOnly);
  const atEveryLink = allowancesOf({ dependencyTypesNot });
  const atFirstLink = allowancesOf(to).filter(
    (kind) => !atEveryLink.includes(kind) && (countsTypes || kind === "lazy"),
  );
  if (atFirstLink.length > 0)
    translation.differs(
      to.dynamic === false ? "dynamic" : "dependencyTypesNot",
      "looser",
      "a cycle is allowed if any of its imports is of that kind, and not only the first",
    );
  const hasOtherVia = typeof to.viaOnly === "string" || Array.isArray(to.viaOnly) || Object.keys(via).length > 0;
  for (const key of ["path", "pathNot", "via", "viaNot", "viaSomeNot", ...(hasOtherVia ? ["viaOnly"] : [])])
    if (to[key] !== undefined)
      translation.differs(
        `to.${key}`,
        "stricter",
        "every cycle is reported. Write `exceptions` for those that may stay",
      );
  const free = [...atEveryLink, ...atFirstLink];
  return { files: true, lazy: !free.includes("lazy"), types: countsTypes && !free.includes("types") };
}

export function checkPackagesFor(
  counterparts: readonly Counterpart[],
  judged: FileSet,
  options: Options,
): CheckPackagesConfig | undefined {
  const own = counterparts.filter(({ check }) => check.name === UNDECLARED);
  const onDev = own.flatMap(({ devFiles }) => (devFiles ? [devFiles] : []));
  if (own.length === onDev.length)
    for (const { check } of own)
      check.rule.differs("npm-dev", "stricter", "a package that package.json does not list at all is refused too");
  // A file may use devDependencies only if none of the old rules on them applies to it.
  const devFiles = onDev.reduce((all, each) => subtract(all, subtract(judged, each)), judged);
  const patterns = devFiles.flatMap(({ any, except }) =>
    patternsOf({ any, except: except.filter((glob) => !judged[0]?.except.includes(glob)) }),
  );
  const allowRoot = options.combinesDependencies || undefined;
  if (own.length === 0) return undefined;
  return isSubset(judged, devFiles)
    ? { allowDev: true, allowRoot }
    : { devFiles: patterns.length > 0 ? oneOrMany(patterns) : undefined, allowRoot };
}
