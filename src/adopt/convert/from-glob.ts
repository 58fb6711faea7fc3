// Turns another tool's glob into patterns. It may guess, since the result is proven on the project's files.
import { braceExpand } from "minimatch";
import { withSlashes } from "../../base/paths.js";
import { isNegated, negated } from "../patterns/text.js";

const MAX_ALTERNATIVES = 300;
const NOT_ONE_OF = /!\(([^()]*)\)/;

/** Those that a `!(…)` leaves out come last, with a `!`. Placeholders pass through. */
export function patternsOfGlob(glob: string): string[] {
  const plain = withSlashes(glob).replace(/^(?:\.\/)+|(?<=.)\/+$/g, "");
  const left = NOT_ONE_OF.test(plain) ? expand(plain.replace(NOT_ONE_OF, "@($1)")) : [];
  return [...expand(plain), ...negated(left)];
}

/** Only the patterns that add files. */
export function includedBy(globs: readonly string[]): string[] {
  return globs.flatMap((glob) => patternsOfGlob(glob.replace(/^!+(?!\()/, ""))).filter((each) => !isNegated(each));
}

function expand(glob: string): string[] {
  const braced = glob
    .replace(new RegExp(NOT_ONE_OF, "g"), "*")
    .replace(/[?*]\(([^()]*)\)/g, (_, list: string) => `{,${list.replaceAll("|", ",")}}`)
    .replace(/[@+]\([^()]*\)|\([^()]*\|[^()]*\)/g, (group) => {
      const list = group.slice(group.indexOf("(") + 1, -1);
      return list.includes("|") ? `{${list.replaceAll("|", ",")}}` : list;
    })
    .replace(/\[(\w{1,4})\]/g, (_, letters: string) => (letters.length > 1 ? `{${[...letters].join(",")}}` : letters))
    .replace(/\[[^\]/]*\]|\?/g, "*");
  return braceExpand(braced, { braceExpandMax: MAX_ALTERNATIVES })
    .map((text) =>
      text
        .replace(/<[\w$-]+>|[{}<>]|^!/g, (mark) => (mark.length > 1 ? mark : "*"))
        .replace(/\/\*\*(?:\/\*)?$/, "/**")
        .replace(/(?<=(?:^|\/)[^/*]+)\/\*\*$/, ""),
    )
    .filter((text) => text.trim() !== "" && !/^(?:[a-z]:)?\//i.test(text));
}
