// The one verdict on a file. ESLint's rules, the commands and the suggested edits all get it here.
import type { Architecture, Architectures } from "../architecture/architecture.js";
import { oncePer } from "../base/maps.js";
import { resolvePath } from "../base/paths.js";
import { otherModuleOf } from "../dependencies/cycles.js";
import { importedTarget, importingFile, type Dependency } from "../dependencies/dependency.js";
import type { Edge } from "../graph/cycles.js";
import { FILE_RULES, restsOnOtherFiles, RULES } from "../rules/index.js";
import { noCycle } from "../rules/no-cycle.js";
import type { ActiveRules, Breach, BreachesOnDisk, Options, Rule } from "../rules/rule.js";
import { validConfig } from "../rules/valid-config/index.js";
import type { Code } from "../syntax/parse.js";
import type { Reference } from "../syntax/reference.js";
import { toBreach } from "./breaches.js";
import { isChecked, type FileToCheck } from "./file-to-check.js";
import { ImportChecker } from "./import-checker.js";
import { codeRulesFor, readContents, type FileContents } from "./read-contents.js";

/** Every breach in a file, excepted and baselined ones too. */
export function checkFile(file: FileToCheck, { references, code, isFragment }: FileContents): Breach[] {
  const { path, architectures, rules, writesBaseline } = file;
  const breaches = checkImports(file, references, code);
  if (code) breaches.push(...checkCode(file, code));
  const context = {
    path,
    architectures,
    references,
    writesBaseline,
    breachesOnDisk: breachesOnDiskFor(architectures, rules),
  };
  for (const rule of isFragment ? [] : FILE_RULES) {
    for (const finding of rules.has(rule) ? rule.checkWholeFile(context) : [])
      breaches.push(toBreach(file, rule, finding.architecture, finding));
  }
  return breaches;
}

function checkCode(file: FileToCheck, code: Code): Breach[] {
  return codeRulesFor(file, code.text).flatMap(({ rule, architecture }) => {
    if (rule.needsTypes && !code.parserServices) return [];
    const findings = rule.checkCode(code, importingFile(architecture, file.path, code));
    return findings.map((finding) => toBreach(file, rule, architecture, finding));
  });
}

/** The breaches that references make in a file, or would make if they were added to its `code`. */
export function checkImports(file: FileToCheck, references: readonly Reference[], code?: Code): Breach[] {
  const breaches: Breach[] = [];
  for (const [architecture, own] of file.architectures.judging(file.path, references)) {
    if (own.length === 0 || !architecture.file(file.path).isChecked) continue;
    const checker = importCheckerFor(file, architecture, code);
    for (const reference of own)
      for (const dependency of checker.dependenciesOf(reference)) checker.addBreaches(dependency, breaches);
  }
  return breaches;
}

export function importCheckerFor(file: FileToCheck, architecture: Architecture, code?: Code): ImportChecker {
  const context = { ruleBrokenBy: brokenRulesOf(architecture), ...importingFile(architecture, file.path, code) };
  return new ImportChecker(file, context);
}

/**
 * Checks other files as saved. `no-cycle` gets its options from `rules`, and `files: true`, which those files may have.
 */
export function breachesOnDiskFor(architectures: Architectures, rules?: ActiveRules): BreachesOnDisk {
  return (path, includes) => {
    if (!isChecked({ path, architectures })) return [];
    const optionsOf = (rule: Rule): Options =>
      rule === noCycle ? [{ ...(rules?.get(rule)?.[0] as object | undefined), files: true }] : [];
    const chosen = RULES.filter((rule) => rule !== validConfig && includes(rule));
    const file = { path, architectures, rules: new Map(chosen.map((rule) => [rule, optionsOf(rule)])) };
    const contents = readContents(file);
    return contents && checkFile(file, contents);
  };
}

/** For an edge of a cycle: the name of another rule that one of its imports breaks, if any does. */
const brokenRulesOf = oncePer(({ disk, peers, policy, root }: Architecture) => {
  const breachesOnDisk = breachesOnDiskFor(peers);
  const breachesIn = disk.cache.lasting(
    (path) => breachesOnDisk(path, (rule) => "checkImport" in rule && !restsOnOtherFiles(rule, policy)) ?? [],
  );
  return disk.cache.brief(({ to, importers }: Edge) => {
    const isOnEdge = (dependency: Dependency): boolean => {
      const imported = importedTarget(dependency);
      return (
        otherModuleOf(dependency) === to || (imported.kind === "file" && imported.absolute === resolvePath(root, to))
      );
    };
    return importers
      .flatMap((path) => breachesIn(path))
      .find(({ status, dependency }) => status !== "excepted" && dependency && isOnEdge(dependency))?.rule.name;
  });
});
