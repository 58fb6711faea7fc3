import { quote } from "../base/text.js";
import { isFreeType, isListedPackage } from "../dependencies/permissions.js";
import { packageNameOf } from "../graph/target.js";
import { phrasesFor } from "./phrases.js";
import { whyRestricted } from "./restrictions.js";
import type { ImportRule } from "./rule.js";

const messages = {
  restricted: "{{source}} imports {{target}}{{through}}, {{why}}",
  notAllowed:
    "{{source}} imports {{target}}{{through}}, which is not in its packages.allow. Move this code to a layer that may use it, or add it to the list.",
} as const;

export const noRestrictedPackage: ImportRule<typeof messages> = {
  name: "no-restricted-package",
  description: "Disallow packages that a layer's allow, deny or own lists rule out",
  messages,

  checkImport(dependency, file) {
    const { from, to } = dependency;
    const layer = from.place?.layer;
    const name = packageNameOf(to);
    if (!layer || name === undefined || isFreeType(dependency)) return undefined;
    const why = whyRestricted(file.architecture.policy, layer, "packages", name);
    if (why === undefined) {
      const isUnlisted = to.kind === "package" && layer.packages.allow && !isListedPackage(layer, dependency);
      return isUnlisted ? { messageId: "notAllowed", ...phrasesFor(dependency, file) } : undefined;
    }
    const phrases = phrasesFor(dependency, file);
    const target = to.kind === "file" ? `the package ${quote(name)} (${to.name})` : phrases.target;
    return { messageId: "restricted", ...phrases, target, why };
  },
};
