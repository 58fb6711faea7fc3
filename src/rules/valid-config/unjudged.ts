import { withRelativePaths } from "../../base/paths.js";
import { quote } from "../../base/text.js";
import { isUnreadable } from "../../disk/disk.js";
import type { Architectures } from "../../architecture/architecture.js";
import { dependenciesThroughBarrels } from "../../dependencies/barrels.js";
import { exceptionsForDependency } from "../../dependencies/exceptions.js";
import { whatIsMissing } from "../../resolve/reasons.js";
import { isRelative } from "../../resolve/specifier.js";
import { noUnresolvedImport } from "../no-unresolved-import.js";
import type { BreachesOnDisk } from "../rule.js";
import { describeUnknownAutoImports } from "./auto-import-lists.js";

/** Why a saved file may still have breaches that do not show now, in whole sentences. Its baseline records then stay. */
export function whyUnjudged(
  architectures: Architectures,
  breachesOnDisk: BreachesOnDisk,
  path: string,
): string | undefined {
  const applying = architectures.applyingTo(path);
  for (const architecture of applying) {
    const { resolver, sources, policy, root } = architecture;
    const from = architecture.file(path);
    const references = from.isSource && from.isChecked && !sources.problemIn(path) ? sources.references(path) : [];
    if (isUnreadable(references)) continue;
    const [unknown] = from.isChecked ? resolver.autoImports.unknownIn(from.folder.absolute) : [];
    if (unknown) return describeUnknownAutoImports(root, unknown);
    const broken = resolver.workspaces.brokenMember(from.folder.absolute);
    const missing = broken ? `${broken.path} ${broken.problem}.` : whatIsMissing(resolver.importerOf(path).tsconfig);
    const targetsOf = architecture.targetsFrom(path);
    for (const reference of references) {
      for (const dependency of dependenciesThroughBarrels(architecture, from, reference, targetsOf(reference))) {
        const { to, via } = dependency;
        if (reference.autoImport && to.kind === "file" && !to.exists)
          return `Its list of auto-imports names ${to.name}, which does not exist. Generate that list again.`;
        // If the import is in the baseline or under an exception, it was no better known when the records were written.
        if (architecture.baseline.recordsFor(from.path, to.name).length > 0) continue;
        if (exceptionsForDependency(policy, noUnresolvedImport.name, dependency).length > 0) continue;
        if (to.kind === "unresolved" && to.isFault) return `It imports ${quote(to.name)}. ${to.reason}`;
        const [noTags] = (to.kind === "file" && to.file.project?.unreadable) || [];
        if (noTags) return withRelativePaths(root, `${noTags.path} ${noTags.problem}.`);
        const isNotGenerated = to.kind === "file" && !to.exists && !to.file.place && to.file.isSource && !to.isDriver;
        if (isNotGenerated)
          return `It imports ${to.name}, which does not exist, so what that passes on is unknown. Generate it.`;
        // A name that is taken for a package or a virtual module may be an alias or a workspace package that is missing.
        const mayBeAlias = !via && (to.kind === "package" || to.kind === "virtual") && !isRelative(reference.specifier);
        if (missing !== undefined && mayBeAlias) return withRelativePaths(root, missing);
      }
    }
  }
  // An item of `forbid` looks further than the layers do.
  const looksFurther = applying.some(({ policy }) => policy.forbid.length > 0);
  const unknown = looksFurther && breachesOnDisk(path, (rule) => rule === noUnresolvedImport);
  for (const { status, dependency } of unknown || []) {
    const to = dependency?.to;
    if (status === "open" && to?.kind === "unresolved" && to.isFault)
      return `It imports ${quote(to.name)}. ${to.reason}`;
  }
  return undefined;
}
