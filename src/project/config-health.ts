// Faults of the set-up that only the disk can show, and that would otherwise let a breach pass.
import { listOf, type Exception } from "../config/policy.js";
import { quote, quoteAll } from "../config/wording.js";
import type { Pattern } from "../layers/pattern.js";
import { relativePath } from "../layers/paths.js";
import type { Architecture } from "./architecture.js";
import { deadPatternsOf } from "./dead-patterns.js";
import { verdictsOnDisk } from "./on-disk.js";
import type { Report } from "./report.js";
import type { Setup } from "./setup.js";
import { staleEntries } from "./stale-entries.js";
import { Vantage, type CycleSearch } from "./verdicts.js";

function fault(architecture: Architecture, target: string, message: string, about?: string): Report {
  return { architecture, rule: "valid-config", target, message, about };
}

/** What keeps this file from being judged. */
export function governingFaults(setup: Setup, vantages: readonly Vantage[]): Report[] {
  return vantages.flatMap(({ architecture, from, reach }) => {
    const { baseline } = architecture;
    const faultIn = (path: string, text: string): Report => {
      const name = relativePath(setup.base, path);
      // Under the first config, so that several report it once.
      return fault(vantages[0]!.architecture, name, `${name} ${text}`);
    };
    const faults = reach.importer.unreadable.map(({ path, problem }) =>
      faultIn(path, `${problem}, so imports that rely on it cannot be checked. Mend that file.`),
    );
    if (baseline.fault !== undefined) faults.push(faultIn(baseline.path, baseline.fault));
    if (!from.place && !deadPatternsOf(architecture).anyLayerExists()) faults.push(emptyRootFault(architecture));
    return faults;
  });
}

function emptyRootFault(architecture: Architecture): Report {
  const patterns = architecture.policy.layers.flatMap(({ files }) => files.included.map(({ source }) => source));
  const what = `No layer exists under the root ${architecture.root}: nothing there matches ${quoteAll([...new Set(patterns)], "or")}.`;
  return fault(
    architecture,
    architecture.root,
    `${what} Correct the patterns, or set "root" to the folder that they start from.`,
  );
}

/** The parts of the configs that have no effect. They are reported on the ESLint config file. */
export function idleConfigFaults(setup: Setup, usesBaseline: boolean): Report[] {
  return setup.architectures
    .filter((architecture) => deadPatternsOf(architecture).anyLayerExists())
    .flatMap((architecture) => [
      ...patternFaults(architecture),
      ...scopeFaults(architecture),
      ...exceptionFaults(architecture),
      ...(usesBaseline ? entryFaults(setup, architecture) : []),
    ]);
}

function describePattern({ source, text }: Pattern): string {
  return source.includes("{") ? `${quote(text)} (from ${quote(source)})` : quote(source);
}

function patternFaults(architecture: Architecture): Report[] {
  const dead = deadPatternsOf(architecture);
  return dead.all().map(({ layer, pattern }) => {
    const message = `The pattern ${describePattern(pattern)} of layer ${quote(layer.name)} wins no file. ${dead.explain(pattern)}`;
    return fault(architecture, pattern.text, message, pattern.source);
  });
}

function scopeFaults(architecture: Architecture): Report[] {
  const { scope, config } = architecture.policy;
  const coversAnyFile = (pattern: Pattern): boolean => {
    for (const { segments } of architecture.filesNear(pattern)) if (scope.matchOne(pattern, segments)) return true;
    return false;
  };
  const live = new Set((config.scope ? scope.included : []).filter(coversAnyFile).map(({ source }) => source));
  return [...new Set(listOf(config.scope))]
    .filter((source) => !source.trim().startsWith("!") && !live.has(source))
    .map((source) =>
      fault(architecture, source, `The scope ${quote(source)} covers no file. Correct it or remove it.`, source),
    );
}

function entryFaults(setup: Setup, architecture: Architecture): Report[] {
  // Configs with one root share its baseline.
  if (setup.architectures.find(({ root }) => root === architecture.root) !== architecture) return [];
  const name = relativePath(setup.base, architecture.baseline.path);
  return staleEntries(setup, architecture.root).map(({ file, rule, target }) => {
    const entry = `The entry for ${rule} in ${file}${target && ` on ${quote(target)}`}`;
    return fault(
      architecture,
      file,
      `${entry} covers no breach. Take it out of ${name} with \`layer-boundaries baseline --prune\`.`,
    );
  });
}

function exceptionFaults(architecture: Architecture): Report[] {
  return architecture.policy.exceptions
    .filter((exception) => !coversABreach(architecture, exception))
    .map(({ config }) => {
      const [from, to] = [listOf(config.from), listOf(config.to)];
      const message = `The exception from ${quoteAll(from, "and")} to ${quoteAll(to, "and")} covers no breach. Remove it, or correct its paths.`;
      return fault(architecture, `${from.join()} ${to.join()}`, message, config.reason);
    });
}

function mayCoverCall(architecture: Architecture, { toFiles }: Exception): boolean {
  return toFiles.included.some(
    (pattern) =>
      architecture.policy.drivers.packages.find(pattern.text) ?? !architecture.filesNear(pattern).next().done,
  );
}

function coversABreach(architecture: Architecture, exception: Exception): boolean {
  for (const pattern of exception.from.included) {
    for (const from of architecture.filesNear(pattern)) {
      if (!from.isSource || !architecture.checks(from) || !exception.from.covers(from.segments)) continue;
      const vantage = new Vantage(architecture, from);
      // Only type information could show that it covers no call.
      if (architecture.policy.checkCalls && from.place && mayCoverCall(architecture, exception)) return true;
      const covers = (cycles: CycleSearch): boolean =>
        verdictsOnDisk(vantage, cycles)?.some(({ exceptions }) => exceptions.includes(exception)) ?? true;
      if (covers("none") || covers("files")) return true;
    }
  }
  return false;
}
