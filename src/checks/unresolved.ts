import { quote } from "../config/wording.js";
import type { Check } from "./finding.js";
import { subjectOf, through } from "./phrases.js";

export const checkUnresolved: Check = (dependency) => {
  const { from, to } = dependency;
  if (to.kind !== "unresolved") return undefined;
  return `${subjectOf(from)} imports ${quote(to.name)}${through(dependency)}, which cannot be checked. ${to.reason}`;
};
