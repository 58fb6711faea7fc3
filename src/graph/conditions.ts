// Conditions of `exports` and `imports`, such as "browser", let one specifier load several files. Each is judged.
import { keyOfTarget, type Target } from "./target.js";

/**
 * `compiled` is what TypeScript resolves the specifier to, and `running` what each condition loads. A file that only
 * the compiler sees, as under "types", becomes the `twin` of those that run.
 */
export function targetsThatRun(compiled: readonly Target[], running: readonly Target[]): readonly Target[] {
  const [compilerTarget, ...otherCompiled] = compiled;
  if (!compilerTarget || running.length === 0) return compiled;
  const branchesTo = (target: Target): Target[] => running.filter((each) => keyOfTarget(each) === keyOfTarget(target));
  const compilerTargetRuns = branchesTo(compilerTarget).length > 0;
  const twin =
    compilerTarget.kind === "file"
      ? (compilerTarget.twin ?? (compilerTargetRuns ? undefined : { ...compilerTarget, loadsNothing: true }))
      : undefined;
  const others = running.map((target) => (target.kind === "file" ? { ...target, twin } : target));
  const byKey = new Map<string, Target>();
  for (const target of [
    ...(compilerTargetRuns || compilerTarget.kind === "unresolved" ? [compilerTarget] : []),
    ...others,
    ...otherCompiled,
  ]) {
    const branches = branchesTo(target);
    const isReactServer = branches.length > 0 && branches.every((branch) => branch.isReactServer);
    if (!byKey.has(keyOfTarget(target))) byKey.set(keyOfTarget(target), { ...target, isReactServer });
  }
  return [...byKey.values()];
}
