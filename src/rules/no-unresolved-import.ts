import { quote } from "../base/text.js";
import { isJudged } from "../graph/bans.js";
import type { Rule } from "./rule.js";
import { subjectOf, through } from "./common/phrases.js";

export const noUnresolvedImport: Rule = {
  name: "no-unresolved-import",
  description: "Disallow imports that cannot be checked",
  isSameForLayer: ({ kind }) => kind !== "unresolved",
  sameForAllCalls: true,

  checkImports({ architecture, layer }) {
    const { forbid, checkPackages } = architecture.policy;
    if (!layer && forbid.length === 0 && !checkPackages) return undefined;
    return (dependency, code) => {
      const { from, to } = dependency;
      if (to.kind !== "unresolved" || !isJudged(architecture, from, () => code.bans)) return undefined;
      return `${subjectOf(from)} imports ${quote(to.name)}${through(dependency)}, which cannot be checked. ${to.reason}`;
    };
  },
};
