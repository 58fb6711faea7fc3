import { normalizePath } from "../../base/paths.js";
import { quote, quoteAll } from "../../base/text.js";
import type { Architecture } from "../../graph/architecture.js";
import { directDependency } from "../../graph/dependencies.js";
import { layeredFileOf, type LayeredFile, type PlacedFile, type Target } from "../../graph/target.js";
import { closedSiblings } from "../../layers/siblings.js";
import { packageAt } from "../../resolve/specifier.js";
import { wholeFile } from "../../syntax/reference.js";
import { siblingAdvice, siblingSubject } from "../format-isolation.js";
import { databaseAdvice, isFreeToUseDrivers } from "../no-direct-db/index.js";
import type { Code, Finding, Rule } from "../rule.js";
import { layersBetween } from "../common/permissions.js";
import { describeTarget, subjectOf } from "../common/phrases.js";
import { MethodUses, type Declaration } from "./method-uses.js";

export const noLayerBypass: Rule = {
  name: "no-layer-bypass",
  description: "Disallow calls to methods that are declared in a layer outside mayCall",
  isTurnedOnBy: ({ checkCalls }) => Boolean(checkCalls),
  needsTypes: true,

  checkCode({ architecture, layer }) {
    if (!layer || !architecture.policy.checkCalls) return undefined;
    const find = (code: Code, from: LayeredFile): Finding[] =>
      new MethodUses(code, from.absolute).all().flatMap(({ name, declarations, span }) =>
        declarations.flatMap((declaration) => {
          const to = targetOf(architecture, from, declaration);
          const message = checkCall(architecture, from, to, name);
          // For exceptions, a call counts as an import of the place that declares the method.
          const dependency = directDependency(from, wholeFile(to.name), to);
          return message === undefined ? [] : { message, target: `${to.name}#${name}`, dependency, span };
        }),
      );
    return { mayFindIn: () => true, find };
  },

  describeForGraph: ({ declaration: { mayCall } }, list) => [mayCall && `may call ${list(mayCall)}`],
  describeForExplain: ({ declaration: { mayCall } }, list) => ({ "May call": list(mayCall) }),
};

function targetOf(architecture: Architecture, from: PlacedFile, declaration: Declaration): Target {
  const { disk, resolver } = architecture;
  const importer = resolver.importerOf(from.absolute);
  if ("module" in declaration)
    return architecture.toTargets(importer, { kind: "package", name: declaration.module })[0]!;
  const path = disk.realPath(normalizePath(declaration.file));
  return architecture.toTargets(
    importer,
    packageAt(path) ?? { kind: "file", path: resolver.sourceOf(path), exists: true },
  )[0]!;
}

/** The message, if `from` may not use a method that `to` declares. */
function checkCall(architecture: Architecture, from: LayeredFile, to: Target, method: string): string | undefined {
  const { policy } = architecture;
  const own = from.place.layer;
  const uses = `uses the method ${quote(method)} of`;
  if (to.isDriver) {
    if (isFreeToUseDrivers(architecture, from)) return undefined;
    return `${subjectOf(from)} ${uses} the database driver ${quote(to.name)}. ${databaseAdvice(architecture, own.mayCall)}`;
  }
  const file = layeredFileOf(to);
  if (!file) return undefined;
  const other = file.place.layer;
  if (other !== own && !own.mayCall.has(other.name)) {
    const between = layersBetween(policy, own, other, "mayCall");
    const advice = between.length > 0 ? `Go through ${quoteAll(between, "or")}` : "Take the result as an argument";
    return `${subjectOf(from)} ${uses} ${describeTarget(to)}, which it may not call. ${advice}, or add ${quote(other.name)} to mayCall.`;
  }
  const siblings = closedSiblings(from, file);
  return (
    siblings &&
    `${siblingSubject(siblings)} ${uses} its sibling ${quote(siblings.other)} (${to.name}). ${siblingAdvice(architecture, from, file, siblings)}`
  );
}
