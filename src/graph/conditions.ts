// Conditions of `exports` and `imports`, such as "browser", let one specifier load several files. Each is judged.
import type { Target } from "./target.js";

/**
 * `compiled` is where the compiler goes, and `running` what each condition loads. A file that only the compiler sees, as
 * under "types", becomes the twin of those that run.
 */
export function targetsThatRun(compiled: readonly Target[], running: readonly Target[]): readonly Target[] {
  const [seen, ...besideIt] = compiled;
  if (!seen || running.length === 0) return compiled;
  const seenRuns = running.some(({ name }) => name === seen.name);
  const twin =
    seen.kind === "file" ? (seen.twin ?? (seenRuns ? undefined : { ...seen, loadsNothing: true })) : undefined;
  const others = running.map((target) => (target.kind === "file" ? { ...target, twin } : target));
  const byName = new Map<string, Target>();
  for (const target of [...(seenRuns || seen.kind === "unresolved" ? [seen] : []), ...others, ...besideIt]) {
    const ways = running.filter(({ name }) => name === target.name);
    const isReactServer = ways.length > 0 && ways.every((way) => way.isReactServer);
    if (!byName.has(target.name)) byName.set(target.name, { ...target, isReactServer });
  }
  return [...byName.values()];
}

/** Whether a file with these directives runs in the browser, where the condition "react-server" never holds. */
export function isClientComponent(directives: readonly string[]): boolean {
  return directives.includes("use client");
}
