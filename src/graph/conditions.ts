// Conditions of `exports` and `imports`, such as "browser", let one specifier load several files. Each is judged.
import { keyOfTarget, type Target } from "./target.js";

/**
 * `compiled` is what TypeScript resolves the specifier to, and `running` what each condition loads. A file that only
 * the compiler sees, as under "types", becomes the `twin` of those that run.
 */
export function targetsThatRun(compiled: readonly Target[], running: readonly Target[]): readonly Target[] {
  const [main, ...besideMain] = compiled;
  if (!main || running.length === 0) return compiled;
  const branchesTo = (target: Target): Target[] => running.filter((each) => keyOfTarget(each) === keyOfTarget(target));
  const mainRuns = branchesTo(main).length > 0;
  const twin =
    main.kind === "file" ? (main.twin ?? (mainRuns ? undefined : { ...main, loadsNothing: true })) : undefined;
  const others = running.map((target) => (target.kind === "file" ? { ...target, twin } : target));
  const kept = mainRuns || main.kind === "unresolved" ? [main] : [];
  const byKey = new Map<string, Target>();
  for (const target of [...kept, ...others, ...besideMain]) {
    const branches = branchesTo(target);
    const isReactServer = branches.length > 0 && branches.every((branch) => branch.isReactServer);
    if (!byKey.has(keyOfTarget(target))) byKey.set(keyOfTarget(target), { ...target, isReactServer });
  }
  return [...byKey.values()];
}
