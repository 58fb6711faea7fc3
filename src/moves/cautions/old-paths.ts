// Finds paths that a move has outdated, in text that is no import: a config, a script, a document, a `readFile`.
import { isSource } from "../../base/file-kinds.js";
import { groupBy, oncePer } from "../../base/maps.js";
import { nameOf, parentOf, relativePath, resolvePath } from "../../base/paths.js";
import { detached, listAll, unicodeEscape } from "../../base/text.js";
import { isUnreadable } from "../../disk/disk.js";
import { isRelative } from "../../resolve/specifier.js";
import type { Moving } from "../moving.js";
import type { Stage } from "../stage.js";
import { isImport, isThere, authoredTextOf, withoutExtension } from "../paths-in-text.js";

const IN_PATH = /[\p{L}\d_@~#$.<>()[\]/\\-]/u;
const MAX_PATH = 300;

/**
 * The text in which to look for old paths first. `plan` searches every file after each move, so a source file is cut
 * down to the words that follow a slash, outside its imports.
 */
const searchTextOf = oncePer((stage: Stage) =>
  stage.disk.cache.lasting((path) => {
    const text = authoredTextOf(stage, path);
    if (!isSource(path)) return text;
    const references = stage.host.project.sources.references(path);
    const spans = isUnreadable(references) ? [] : references.flatMap(({ fileSet, span }) => (fileSet ? [] : [span]));
    const between = [...spans, [text.length]].map(([start], index) => text.slice(spans[index - 1]?.[1] ?? 0, start));
    return detached(between.flatMap((part) => part.match(/[/\\][^\s*/"'`]+/g) ?? []).join(""));
  }),
);

export function oldPathsInText(moving: Moving): string[] {
  const { stage, renames } = moving;
  const emptied = [...renames.named.keys()].map(parentOf).filter((folder) => !stage.disk.isFolder(folder));
  const stems = new Map(
    [...renames.named.keys(), ...emptied].map((old) => [renames.files.has(old) ? withoutExtension(old) : old, old]),
  );
  const names = [...new Set([...stems.keys()].map(nameOf))].map((name) => name.replace(/[^\w]/g, unicodeEscape));
  const pattern = new RegExp(`(?:${names.join("|")})(?![\\w-])`, "g");
  const mentions = stage.paths.flatMap((path) => {
    const text = searchTextOf(stage)(path).search(pattern) < 0 ? "" : authoredTextOf(stage, path);
    return [...text.matchAll(pattern)].flatMap(({ 0: name, index }) => {
      const rest = /^(?:\.\w+)*\/?/.exec(text.slice(index + name.length, index + name.length + 40))?.[0] ?? "";
      if (rest === "" && !/[/\\]/.test(text.charAt(index - 1))) return [];
      let start = index;
      while (start > 0 && index - start < MAX_PATH && IN_PATH.test(text.charAt(start - 1))) start--;
      const written = (text.slice(start, index).replace(/^.*\]\(|^[([]+/, "") + name).replace(/\\+/g, "/");
      const stem = [...stems.keys()].find((each) => namesOldPath(moving, path, written, each));
      const stillExists = stem !== undefined && rest !== "" && isThere(stage.disk, stem + rest.replace(/\/$/, ""));
      // The path of a file in an emptied folder is found by the name of that file.
      const namesFileInside =
        stem !== undefined &&
        emptied.includes(stem) &&
        /^\/\w/.test(text.slice(index + name.length, index + name.length + 2));
      return stem === undefined || stillExists || namesFileInside || isImport(stage, path, index)
        ? []
        : { old: stems.get(stem) ?? stem, place: moving.placeOf(path, index) };
    });
  });
  return [...groupBy(mentions, ({ old }) => old)].map(
    ([old, own]) =>
      `The old path ${stage.show(old)} is still named at ${listAll([...new Set(own.map(({ place }) => place))], "and")}.`,
  );
}

/**
 * Whether `written`, a path found in `file`, means `stem`, an old path without its extension. `written` may be
 * relative, or start at an alias or any folder: "./cart", "@/shop/cart" and "<rootDir>/src/shop/cart" can all mean
 * src/shop/cart.
 */
function namesOldPath({ stage, renames }: Moving, file: string, written: string, stem: string): boolean {
  if (resolvePath(parentOf(file), written) === stem) return written.includes("/") || !isSource(file);
  const tail = `/${written.replace(/^(?:\.\/|\/|<\w+>\/|[@~#$]\w*\/)/, "")}`;
  const isWhole = written.endsWith(`/${relativePath(stage.top, stem)}`);
  if (isRelative(written) && !isWhole) return false;
  const moved = [...renames.named.values()].flatMap((path) => [path, withoutExtension(path)]);
  return isWhole || (tail.lastIndexOf("/") > 0 && stem.endsWith(tail) && !moved.some((each) => each.endsWith(tail)));
}
