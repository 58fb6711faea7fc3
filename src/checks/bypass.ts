import { quote, quoteAll } from "../config/wording.js";
import { databaseAdvice, isDriver } from "./database.js";
import { isLayered, type Dependency, type LayeredFile } from "./finding.js";
import { closedSibling, siblingAdvice, siblingSubject } from "./isolation.js";
import { subjectOf } from "./phrases.js";

/** Checks the use of a method, as a dependency on the place that declares it. */
export function checkCall(
  { policy, from, to, mayUseDatabase }: Dependency<LayeredFile>,
  method: string,
): string | undefined {
  const own = from.place.layer;
  const uses = `uses the method ${quote(method)} of`;
  if (isDriver(policy, to)) {
    if (mayUseDatabase) return undefined;
    return `${subjectOf(from)} ${uses} the database driver ${quote(to.name)}. ${databaseAdvice(policy, own.mayCall)}`;
  }
  if (to.kind !== "file" || !isLayered(to.file)) return undefined;
  const other = to.file.place.layer;
  if (other !== own && !own.mayCall.has(other.name)) {
    const advice =
      own.mayCall.size > 0 ? `Go through ${quoteAll([...own.mayCall], "or")}` : "Take the result as an argument";
    return `${subjectOf(from)} ${uses} layer ${quote(other.name)} (${to.name}), which it may not call. ${advice}, or add ${quote(other.name)} to mayCall.`;
  }
  const siblings = closedSibling(from, to.file);
  return (
    siblings &&
    `${siblingSubject(siblings)} ${uses} its sibling ${quote(siblings.other)} (${to.name}). ${siblingAdvice(policy, own, other)}`
  );
}
