// Reads a file for judging, without ESLint.
import { mayHoldImports, parseTree, type Tree } from "../imports/parse.js";
import type { Reference } from "../imports/reference.js";
import { isSource } from "../layers/file-kinds.js";
import type { Codebase } from "./codebase.js";
import { isUnreadable } from "./sources.js";
import type { CycleSearch, Vantage, Verdict } from "./verdicts.js";

export interface OnDisk {
  readonly text: string;
  readonly references: readonly Reference[];
  /** Set if the text may use a restricted global. */
  readonly tree: Tree | undefined;
}

/** Undefined where only the file's own parser could tell what it uses. */
export function readOnDisk(
  { sources }: Codebase,
  file: string,
  mayUseGlobal: (text: string) => boolean,
): OnDisk | undefined {
  const script = isSource(file) ? sources.script(file) : undefined;
  if (!script || isUnreadable(script)) return undefined;
  const { code, markup } = script;
  if (markup !== "" && (mayHoldImports(markup) || mayUseGlobal(markup))) return undefined;
  const text = code + markup;
  if (mayUseGlobal(code)) {
    const tree = parseTree(script);
    return typeof tree === "string" ? undefined : { text, references: tree.references, tree };
  }
  const references = sources.references(file);
  return isUnreadable(references) ? undefined : { text, references, tree: undefined };
}

export function verdictsOnDisk(vantage: Vantage, cycles: CycleSearch): Verdict[] | undefined {
  const file = readOnDisk(vantage.architecture.codebase, vantage.from.absolute, (text) =>
    vantage.mayUseRestrictedGlobal(text),
  );
  return (
    file && [
      ...file.references.flatMap((reference) => vantage.judge(reference, cycles)),
      ...(file.tree ? vantage.judgeGlobals(file.tree) : []),
    ]
  );
}
