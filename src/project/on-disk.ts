import { mayHoldImports, parseTree } from "../imports/parse.js";
import { isComponent } from "../layers/file-kinds.js";
import { isUnreadable } from "./sources.js";
import type { CycleSearch, Vantage, Verdict } from "./verdicts.js";

/** The verdicts on a file's imports and globals, without ESLint. Undefined where only its own parser could tell. */
export function verdictsOnDisk(vantage: Vantage, cycles: CycleSearch): Verdict[] | undefined {
  const { sources } = vantage.architecture.codebase;
  const file = vantage.from.absolute;
  const [script, references] = [sources.script(file), sources.references(file)];
  if (isUnreadable(script) || isUnreadable(references)) return undefined;
  if (isComponent(file) && (mayHoldImports(script.markup) || vantage.mayUseRestrictedGlobal(script.markup)))
    return undefined;
  const verdicts = references.flatMap((reference) => vantage.judge(reference, cycles));
  if (!vantage.mayUseRestrictedGlobal(script.code)) return verdicts;
  const tree = parseTree(script);
  return typeof tree === "string" ? undefined : [...verdicts, ...vantage.judgeGlobals(tree)];
}
