import { quote } from "../base/text.js";
import { packageNameOf } from "../graph/target.js";
import type { Rule } from "./rule.js";
import { isFreeType, isListedPackage } from "./common/permissions.js";
import { describeTarget, subjectOf, through } from "./common/phrases.js";
import { whyRestricted } from "./common/restrictions.js";

export const noRestrictedPackage: Rule = {
  name: "no-restricted-package",
  description: "Disallow packages that a layer's allow, deny or own lists rule out",
  isSameForLayer: () => true,

  checkImports({ architecture: { policy }, layer }) {
    if (!layer || !policy.config.layers.some(({ packages }) => packages)) return undefined;
    return (dependency) => {
      const { from, to } = dependency;
      const name = packageNameOf(to);
      if (name === undefined || isFreeType(dependency)) return undefined;
      const isUnlisted = to.kind === "package" && layer.packages.allow && !isListedPackage(layer, dependency);
      const reason = whyRestricted(policy, layer, "packages", name) ?? (isUnlisted ? UNLISTED : undefined);
      if (reason === undefined) return undefined;
      const what = to.kind === "file" ? `the package ${quote(name)} (${to.name})` : describeTarget(to);
      return `${subjectOf(from)} imports ${what}${through(dependency)}, ${reason}`;
    };
  },

  describeForGraph: ({ declaration: { packages: { allow, deny, own } = {} } }, list) => [
    allow && `allows packages ${list(allow)}`,
    deny && `denies packages ${list(deny)}`,
    own && `owns packages ${list(own)}`,
  ],
  describeForExplain: ({ declaration: { leaf, packages: { allow, deny, own } = {} } }, list) => ({
    Packages: allow || leaf ? `only built-ins${list(allow) && ` and ${list(allow)}`}` : "",
    Denied: list(deny),
    Owns: list(own),
  }),
};

const UNLISTED =
  "which its packages.allow leaves out. Move this code to a layer that may use it, or add it to the list.";
