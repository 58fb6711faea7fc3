// Conditions of `exports` and `imports`, such as "browser", let one specifier load several files. Each is judged.
import { keyOfTarget, type Target } from "./target.js";

/**
 * `compiled` is where the compiler goes, and `running` what each condition loads. A file that only the compiler sees, as
 * under "types", becomes the twin of those that run.
 */
export function targetsThatRun(compiled: readonly Target[], running: readonly Target[]): readonly Target[] {
  const [seen, ...besideIt] = compiled;
  if (!seen || running.length === 0) return compiled;
  const waysTo = (target: Target): Target[] => running.filter((each) => keyOfTarget(each) === keyOfTarget(target));
  const seenRuns = waysTo(seen).length > 0;
  const twin =
    seen.kind === "file" ? (seen.twin ?? (seenRuns ? undefined : { ...seen, loadsNothing: true })) : undefined;
  const others = running.map((target) => (target.kind === "file" ? { ...target, twin } : target));
  const byKey = new Map<string, Target>();
  for (const target of [...(seenRuns || seen.kind === "unresolved" ? [seen] : []), ...others, ...besideIt]) {
    const ways = waysTo(target);
    const isReactServer = ways.length > 0 && ways.every((way) => way.isReactServer);
    if (!byKey.has(keyOfTarget(target))) byKey.set(keyOfTarget(target), { ...target, isReactServer });
  }
  return [...byKey.values()];
}
