import { childOf } from "../../base/paths.js";
import type { Architecture } from "../../graph/architecture.js";
import type { PlacedFile } from "../../graph/target.js";
import { matchPattern } from "../../layers/match.js";
import { placeholdersOf, type Pattern } from "../../layers/pattern.js";
import type { PatternList } from "../../layers/pattern-list.js";
import { wholeFile } from "../../syntax/reference.js";
import type { Finding } from "../rule.js";
import { ALL_TAKEN_OUT, deadAmong, quotePattern, whyNoMatch } from "./dead-patterns.js";

/** A finding for each pattern of `forbid` that covers no file, so that it forbids nothing. */
export function deadForbidFindings(architecture: Architecture): Finding[] {
  return architecture.policy.forbid.flatMap(({ from, to }, index) => {
    // What a `!` with a placeholder of `from` takes out differs from importer to importer.
    const varies = (pattern: Pattern): boolean =>
      placeholdersOf(pattern).some((name) => from?.placeholders.includes(name));
    const targets = to.without(to.excluded.filter(varies));
    return [
      ...(from ? findingsIn(architecture, from, index, "from") : []),
      ...findingsIn(architecture, targets, index, "to"),
    ];
  });
}

function findingsIn(architecture: Architecture, list: PatternList, index: number, key: "from" | "to"): Finding[] {
  const counts = (file: PlacedFile): boolean => key === "to" || (file.isSource && file.isChecked);
  const findFile = (pattern: Pattern, test: (file: PlacedFile) => unknown): boolean => {
    for (const file of architecture.filesNear(pattern)) if (test(file)) return true;
    return false;
  };
  const isInstalled = ({ fixed }: Pattern): boolean => fixed.includes("node_modules");
  const whyDead = (pattern: Pattern): string => {
    const [asPackage] = architecture.targetsFrom(architecture.file(childOf(architecture.root, "index.js")))(
      wholeFile(pattern.text),
    );
    if (key === "to" && (isInstalled(pattern) || asPackage?.kind === "package" || asPackage?.kind === "builtin"))
      return 'Name a package in "packages".';
    if (findFile(pattern, (file) => list.matchOne(pattern, file)))
      return 'It covers only tests, ignored files and files without code. Correct it, or set "checkTests".';
    return findFile(pattern, (file) => matchPattern(pattern, file)) ? ALL_TAKEN_OUT : whyNoMatch(architecture, pattern);
  };
  const patterns = list.included.filter(({ kind }) => kind !== "directive");
  const live = patterns.filter(
    (pattern) => !isInstalled(pattern) && findFile(pattern, (file) => counts(file) && list.matchOne(pattern, file)),
  );
  return deadAmong(patterns, live).map((pattern) => ({
    message: `The pattern ${quotePattern(pattern)} in forbid[${index}].${key} covers no ${key === "from" ? "checked " : ""}file. ${whyDead(pattern)}`,
    target: pattern.text,
    about: pattern.source,
  }));
}
