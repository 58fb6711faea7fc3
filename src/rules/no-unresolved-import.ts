import { quote } from "../base/text.js";
import type { Rule } from "./rule.js";
import { subjectOf, through } from "./common/phrases.js";

export const noUnresolvedImport: Rule = {
  name: "no-unresolved-import",
  description: "Disallow imports that cannot be checked",
  isSameForLayer: () => true,
  sameForAllCalls: true,

  checkImports({ layer }) {
    if (!layer) return undefined;
    return (dependency) => {
      const { from, to } = dependency;
      if (to.kind !== "unresolved") return undefined;
      return `${subjectOf(from)} imports ${quote(to.name)}${through(dependency)}, which cannot be checked. ${to.reason}`;
    };
  },
};
