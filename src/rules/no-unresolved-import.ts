import { isBelowRoot, isUnknown } from "../architecture/placed.js";
import { quote } from "../base/text.js";
import { neverRuns } from "../syntax/reference.js";
import { phrasesFor } from "./phrases.js";
import type { ImportRule } from "./rule.js";

const messages = {
  unresolved: "{{source}} imports {{name}}{{through}}, which cannot be checked. {{reason}}",
  missingCode:
    "{{source}} imports {{name}}{{through}}, which cannot be checked. It does not exist and no layer would cover it, so it could re-export anything. Correct the path, or generate the file before the lint.",
  brokenScript: "A script of this file {{problem}}, so its imports cannot be checked. Fix it.",
} as const;

export const noUnresolvedImport: ImportRule<typeof messages> = {
  name: "no-unresolved-import",
  description: "Disallow imports that cannot be checked",
  messages,

  checkImport(dependency, file) {
    const { from, to, reference } = dependency;
    if (!isUnknown(to)) return undefined;
    const followsImports = from.place !== undefined || file.bans.length > 0;
    const phrases = { ...phrasesFor(dependency, file), name: quote(to.name) };
    if (to.kind !== "unresolved")
      return followsImports && !neverRuns(reference) ? { messageId: "missingCode", ...phrases } : undefined;
    // `checkPackages` follows no import into a file, but must know which package an import names.
    const isJudged = followsImports || (file.architecture.policy.checkPackages && isBelowRoot(from));
    return isJudged ? { messageId: "unresolved", ...phrases, reason: to.reason } : undefined;
  },
};
