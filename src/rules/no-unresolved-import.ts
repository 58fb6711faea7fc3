import { quote } from "../base/text.js";
import { isJudged } from "../graph/bans.js";
import { isUnknown } from "../graph/target.js";
import { neverRuns } from "../syntax/reference.js";
import type { Rule } from "./rule.js";
import { subjectOf, through } from "./common/phrases.js";

const MISSING_CODE =
  "It does not exist and no layer would cover it, so what it passes on is unknown. Correct the path, or generate the file before the lint.";

export const noUnresolvedImport: Rule = {
  name: "no-unresolved-import",
  description: "Disallow imports that cannot be checked",
  isSameForLayer: (target) => !isUnknown(target),
  sameForAllCalls: true,

  checkImports({ architecture, layer }) {
    const { forbid, checkPackages } = architecture.policy;
    if (!layer && forbid.length === 0 && !checkPackages) return undefined;
    return (dependency, code) => {
      const { from, to, reference } = dependency;
      if (!isUnknown(to) || !isJudged(architecture, from, () => code.bans)) return undefined;
      // `checkPackages` alone follows no import into a file.
      if (to.kind === "file" && (neverRuns(reference) || (!layer && code.bans.length === 0))) return undefined;
      const reason = to.kind === "unresolved" ? to.reason : MISSING_CODE;
      return `${subjectOf(from)} imports ${quote(to.name)}${through(dependency)}, which cannot be checked. ${reason}`;
    };
  },
};
