// The parts that messages share.
import type { Policy } from "../config/policy.js";
import { quote } from "../config/wording.js";
import type { Dependency, Finding, PlacedFile, RuleName, Target } from "./finding.js";

const MAX_CHAIN = 10;

export function subjectOf({ place, path }: PlacedFile): string {
  return place ? `Layer ${quote(place.layer.name)}` : path;
}

export function describeChain(names: readonly string[]): string {
  if (names.length <= MAX_CHAIN) return names.join(" → ");
  const half = MAX_CHAIN / 2;
  return [...names.slice(0, half), `(${names.length - MAX_CHAIN} more)`, ...names.slice(-half)].join(" → ");
}

export function through({ chain }: Dependency): string {
  return chain.length > 0 ? ` through ${describeChain(chain.map(({ path }) => path))}` : "";
}

export function describeTarget(target: Target): string {
  if (target.kind !== "file") {
    const kinds = { package: "the package ", builtin: "the built-in ", virtual: "the virtual module ", unresolved: "" };
    return kinds[target.kind] + quote(target.name);
  }
  const { place } = target.file;
  return place ? `layer ${quote(place.layer.name)} (${target.name})` : target.name;
}

/** Makes a finding, whose message ends with the purpose of the file's layer. */
export function findingIn(file: PlacedFile, rule: RuleName, target: string, message: string): Finding {
  const description = file.place?.layer.description;
  return { rule, target, message: description === undefined ? message : `${message} ${description}` };
}

export function withConfigName({ config }: Policy, message: string): string {
  return config.name === undefined ? message : `[${config.name}] ${message}`;
}
