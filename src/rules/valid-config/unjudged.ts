import { withRelativePaths } from "../../base/paths.js";
import { quote } from "../../base/text.js";
import { isUnreadable } from "../../disk/disk.js";
import type { Architecture } from "../../graph/architecture.js";
import { dependenciesOf } from "../../graph/dependencies.js";
import { exceptionsForDependency } from "../../graph/exceptions.js";
import { whatIsMissing } from "../../resolve/reasons.js";
import { isRelative } from "../../resolve/specifier.js";
import { noUnresolvedImport } from "../no-unresolved-import.js";
import type { ProjectQueries } from "../rule.js";

/** Why a saved file may still have breaches that do not show now, in whole sentences. Its baseline entries then stay. */
export function whyUnjudged(
  project: ProjectQueries,
  architectures: readonly Architecture[],
  path: string,
): string | undefined {
  for (const architecture of architectures) {
    const { resolver, sources, policy, root } = architecture;
    const from = architecture.file(path);
    const references = from.isSource && from.isChecked ? sources.references(path) : [];
    if (isUnreadable(references)) continue;
    const broken = resolver.workspaces.brokenMember(from.folder.absolute);
    const missing = broken ? `${broken.path} ${broken.problem}.` : whatIsMissing(resolver.importerOf(path).tsconfig);
    const targetsOf = architecture.targetsFrom(from);
    for (const reference of references) {
      for (const dependency of dependenciesOf(architecture, from, reference, targetsOf(reference))) {
        const { to, behind } = dependency;
        // If the import is in the baseline or under an exception, it was no better known when the entries were written.
        if (project.baselineAt(root).entriesFor(from.path, to.name).length > 0) continue;
        if (exceptionsForDependency(policy, noUnresolvedImport.name, dependency).length > 0) continue;
        if (to.kind === "unresolved" && to.isFault) return `It imports ${quote(to.name)}. ${to.reason}`;
        const [noTags] = (to.kind === "file" && to.file.project?.unreadable) || [];
        if (noTags) return withRelativePaths(root, `${noTags.path} ${noTags.problem}.`);
        const isNotGenerated = to.kind === "file" && !to.exists && !to.file.place && to.file.isSource && !to.isDriver;
        if (isNotGenerated)
          return `It imports ${to.name}, which does not exist, so what that passes on is unknown. Generate it.`;
        // A name that is taken for a package or a virtual module may be an alias or a workspace package that is missing.
        const mayBeAlias =
          !behind && (to.kind === "package" || to.kind === "virtual") && !isRelative(reference.specifier);
        if (missing !== undefined && mayBeAlias) return withRelativePaths(root, missing);
      }
    }
  }
  // An entry of `forbid` looks further than the layers do.
  const looksFurther = architectures.some(({ policy }) => policy.forbid.length > 0);
  const unknown = looksFurther && project.breachesOnDisk(path, architectures, (rule) => rule === noUnresolvedImport);
  for (const { status, dependency } of unknown || []) {
    const { to } = dependency!;
    if (status === "open" && to.kind === "unresolved" && to.isFault)
      return `It imports ${quote(to.name)}. ${to.reason}`;
  }
  return undefined;
}
