import { layeredFileOf } from "../architecture/placed.js";
import { isFreeType, isListedPackage } from "../dependencies/permissions.js";
import { packageNameOf } from "../graph/target.js";
import { phrasesFor } from "./phrases.js";
import type { ImportRule } from "./rule.js";

const messages = {
  // report/advice.ts adds what to do.
  file: "{{source}} is a leaf, but imports {{namesFrom}}{{target}}{{through}}.",
  package:
    "{{source}} is a leaf, but imports {{target}}{{through}}. Do without it, or list it in the layer's packages.allow.",
} as const;

export const leafPackage: ImportRule<typeof messages> = {
  name: "leaf-package",
  description: "Disallow imports in a leaf, other than its own files and built-ins",
  messages,

  checkImport(dependency, file) {
    const { from, to } = dependency;
    const layer = from.place?.layer;
    if (!layer?.leaf || to.kind === "builtin" || layeredFileOf(to)?.place.layer === layer) return undefined;
    if (isFreeType(dependency) || isListedPackage(layer, dependency)) return undefined;
    const messageId = packageNameOf(to) === undefined ? "file" : "package";
    return { messageId, ...phrasesFor(dependency, file) };
  },
};
