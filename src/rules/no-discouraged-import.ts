import { forbidRule } from "./no-forbidden-import/index.js";
import type { Rule } from "./rule.js";

export const noDiscouragedImport: Rule = forbidRule({
  name: "no-discouraged-import",
  description: "Warn of imports that an entry of forbid with warn names",
  severity: "warn",
});
