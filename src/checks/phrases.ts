// The parts that messages share.
import type { Policy } from "../config/policy.js";
import { quote } from "../config/wording.js";
import type { Finding, LayeredFile, PlacedFile, RuleName, Target } from "./finding.js";

export function layerSubject({ place }: LayeredFile): string {
  return `Layer ${quote(place.layer.name)}`;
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
