// The parts that may become layers, where the old rules only name paths.
import { SCRIPT_ENDING } from "../../base/file-kinds.js";
import { groupBy } from "../../base/maps.js";
import { isInside, nameOf, parentOf } from "../../base/paths.js";
import type { ForbidConfig } from "../../config/types.js";
import type { Selection } from "../patterns/selection.js";
import { below, isNegated, negated, PLACEHOLDER, placeholderFor } from "../patterns/text.js";
import type { LayerPart, RuleSet } from "./old-rules.js";
import { patternsOf } from "./pairs.js";

/** Lists of parts to try. In the first, all the subfolders of a folder are one part, with a placeholder. */
export function partsNamedBy({ selection, judges }: RuleSet, items: readonly ForbidConfig[]): LayerPart[][] {
  const patterns = items
    .flatMap(patternsOf)
    .flatMap((source) => selection.list([source.replace(/^!/, "")]).included)
    // A word that may stand anywhere in a name selects files of every part.
    .filter(({ kind, text }) => kind === "path" && !/\*\*\/\*[^.]/.test(text))
    .map(({ text }) => text.replace(/^\*\*$/, "."));
  // A folder of code that the old tool never judged is only a target, and has no place in an order.
  const isJudged = (pattern: string): boolean => {
    const sources = [...selection.of([pattern])].filter(({ isSource }) => isSource);
    return sources.length === 0 || sources.some(judges);
  };
  const plain = [...new Set(patterns)]
    .filter(isJudged)
    .sort((a, b) => Number(b.includes("<")) - Number(a.includes("<")));

  const byParent = groupBy(
    plain.filter((each) => !/[*<]/.test(each) && each.includes("/")),
    parentOf,
  );
  const collapsed = [...byParent].flatMap(([parent, folders]) => {
    const peers = below(parent, `<${placeholderFor(nameOf(parent))}>`);
    const isAll = [...selection.of([peers])].every(({ path }) => folders.some((folder) => isInside(folder, path)));
    return isAll ? [{ peers, folders }] : [];
  });
  // Where `src` holds only the parts themselves, its subfolders are no peers.
  const deepest = collapsed.filter(
    ({ peers }) => !collapsed.some((other) => isInside(parentOf(peers), parentOf(parentOf(other.peers)))),
  );
  const withPeers = [
    ...deepest.map(({ peers }) => peers),
    ...plain.filter((each) => !deepest.some(({ folders }) => folders.includes(each))),
  ];
  return (deepest.length > 0 ? [withPeers, plain] : [plain]).map((list) =>
    list.map((pattern) => {
      const inner = list.filter((each) => each !== pattern && (pattern === "." || isInside(pattern, each)));
      return {
        name: nameFor(selection, pattern, inner),
        files: [pattern, ...negated(inner)],
        isRest: inner.length > 1,
      };
    }),
  );
}

/** Its last word. A folder that holds the other parts is named after what is left of it. */
function nameFor(selection: Selection, pattern: string, inner: readonly string[]): string {
  const left = [...selection.of([pattern])].filter((file) => file.isSource && !selection.of(inner).has(file));
  const depth = pattern === "." ? 0 : pattern.split("/").length;
  const [folder, ...others] = new Set(left.flatMap(({ segments }) => segments.slice(depth, -1).slice(0, 1)));
  if (inner.length > 1 || pattern === ".") return folder !== undefined && others.length === 0 ? folder : "other";
  const words = pattern.replace(PLACEHOLDER, "").replace(SCRIPT_ENDING, "").split(/[/*]/);
  return (
    words
      .findLast((word) => /[^\s.]/.test(word))
      ?.replace(/^\./, "")
      .replace(/^src$/, "modules") ?? "module"
  );
}

/** Layers whose patterns end in the same placeholder would be siblings across layers, which no old rule means. */
export function withOwnPlaceholders(parts: readonly LayerPart[]): LayerPart[] {
  const endingOf = (pattern: string): string | undefined => /<([^<>]+)>$/.exec(pattern)?.[1];
  return parts.map((part) => {
    const taken = parts.flatMap((other) =>
      other === part ? [] : other.files.filter((each) => !isNegated(each)).map(endingOf),
    );
    const rename = (pattern: string): string =>
      !isNegated(pattern) && endingOf(pattern) !== undefined && taken.includes(endingOf(pattern))
        ? pattern.replace(/<[^<>]+>$/, `<${placeholderFor(part.name)}>`)
        : pattern;
    return { ...part, files: part.files.map(rename) };
  });
}
