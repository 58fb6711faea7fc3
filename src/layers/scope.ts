import { isSource } from "../base/file-kinds.js";
import { ANY_FOLDERS, ANY_PROJECT, isFixed, type Pattern } from "./pattern.js";
import { PatternList } from "./pattern-list.js";

/** Where files need a layer, given the layers' patterns. A tag among them adds every project. */
export function defaultScope(patterns: readonly Pattern[]): PatternList {
  const paths = patterns.filter(({ kind }) => kind === "path");
  return new PatternList([
    ...(paths.length > 0 ? foldersAround(paths) : []),
    ...(paths.length < patterns.length ? [ANY_PROJECT] : []),
  ]);
}

/** The deepest folder that holds all the patterns; if that is the root, their top-level folders. */
function foldersAround(patterns: readonly Pattern[]): string[] {
  const common = commonStart(patterns.map(fixedFolder));
  if (common.some((name) => name !== "..")) return [`./${common.join("/")}`];
  // A pattern that starts with `**` names no top-level folder.
  const anchored = patterns.filter((pattern) => pattern.segments[0] !== ANY_FOLDERS);
  return anchored.length > 0 ? [...new Set(anchored.map(topLevelFolder))] : ["."];
}

function fixedFolder(pattern: Pattern): readonly string[] {
  return isFixed(pattern) && isSource(pattern.fixed.at(-1) ?? "") ? pattern.fixed.slice(0, -1) : pattern.fixed;
}

function commonStart([first = [], ...rest]: readonly (readonly string[])[]): readonly string[] {
  const end = first.findIndex((name, index) => rest.some((other) => other[index] !== name));
  return end < 0 ? first : first.slice(0, end);
}

function topLevelFolder({ fixed, segments }: Pattern): string {
  const ups = fixed.filter((name) => name === "..");
  const top = segments[ups.length];
  if (top === undefined || top === ANY_FOLDERS) return [".", ...ups].join("/");
  const name = top.texts.map((text, index) => (index === 0 ? "" : top.gaps[index - 1] ? `<p${index}>` : "*") + text);
  return [".", ...ups, name.join("")].join("/");
}
