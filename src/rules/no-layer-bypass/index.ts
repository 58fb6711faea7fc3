import type { Architecture } from "../../architecture/architecture.js";
import { isLayered, layeredFileOf, type LayeredFile, type PlacedTarget } from "../../architecture/placed.js";
import { normalizePath } from "../../base/paths.js";
import { quote, quoteAll } from "../../base/text.js";
import { isFreeToUseDrivers } from "../../dependencies/connections.js";
import { directDependency } from "../../dependencies/dependency.js";
import { layersBetween } from "../../dependencies/permissions.js";
import { closedSiblings } from "../../layers/siblings.js";
import type { Resolution } from "../../resolve/resolution.js";
import { packageAt } from "../../resolve/specifier.js";
import { wholeFile } from "../../syntax/reference.js";
import { databaseAdvice } from "../no-direct-db.js";
import { describeSource, describeTarget, siblingPhrases } from "../phrases.js";
import type { CodeRule, Message } from "../rule.js";
import { MethodUses, type Declaration } from "./method-uses.js";

const messages = {
  layer:
    "{{source}} uses the method {{method}} of {{target}}, which it may not call. {{advice}}, or add {{layer}} to mayCall.",
  driver: "{{source}} uses the method {{method}} of the database driver {{driver}}. {{advice}}",
  sibling:
    "{{source}} uses the method {{method}} of its sibling {{sibling}} ({{targetName}}). Take the result as an argument, or make them one module.",
} as const;

export const noLayerBypass: CodeRule<typeof messages> = {
  name: "no-layer-bypass",
  description: "Disallow calls to methods that are declared in a layer outside mayCall",
  messages,
  isTurnedOnBy: ({ checkCalls }) => Boolean(checkCalls),
  needsTypes: true,
  mayBeBrokenBy: ({ architecture, from }) => architecture.policy.checkCalls && isLayered(from),

  checkCode(code, { architecture, from }) {
    if (!isLayered(from)) return [];
    return new MethodUses(code, from.absolute).all().flatMap(({ name, declarations, span }) =>
      declarations
        .flatMap((declaration) => targetsOf(architecture, from, declaration))
        .flatMap((to) => {
          const message = checkCall(architecture, from, to, quote(name));
          // For exceptions, a call counts as an import of the place that declares the method.
          const dependency = directDependency(from, wholeFile(to.name), to);
          return message ? { message, target: `${to.name}#${name}`, dependency, span } : [];
        }),
    );
  },
};

function targetsOf(architecture: Architecture, from: LayeredFile, declaration: Declaration): PlacedTarget[] {
  const { disk, resolver, graph } = architecture;
  const inFile = (path: string): Resolution =>
    packageAt(path) ?? { kind: "file", path: resolver.sourceOf(path), exists: true };
  const resolution: Resolution =
    "module" in declaration
      ? { kind: "package", name: declaration.module }
      : inFile(disk.realPath(normalizePath(declaration.file)));
  return graph.toTargets(resolver.importerOf(from.absolute), resolution).flatMap((to) => architecture.place(to) ?? []);
}

/** The message, if `from` may not use a method that `to` declares. */
function checkCall(
  architecture: Architecture,
  from: LayeredFile,
  to: PlacedTarget,
  method: string,
): Message<typeof messages> | undefined {
  const own = from.place.layer;
  const source = describeSource(from);
  if (to.isDriver) {
    if (isFreeToUseDrivers(architecture, from)) return undefined;
    const advice = databaseAdvice(architecture, own.mayCall);
    return { messageId: "driver", source, method, driver: quote(to.name), advice };
  }
  const file = layeredFileOf(to);
  if (!file) return undefined;
  const other = file.place.layer;
  if (other !== own && !own.mayCall.has(other.name)) {
    const between = layersBetween(architecture.policy, own, other, "mayCall");
    const advice = between.length > 0 ? `Go through ${quoteAll(between, "or")}` : "Take the result as an argument";
    return { messageId: "layer", source, method, target: describeTarget(to), advice, layer: quote(other.name) };
  }
  const siblings = closedSiblings(from, file);
  const phrases = siblings && siblingPhrases(siblings);
  return phrases && { messageId: "sibling", ...phrases, method, targetName: to.name };
}
