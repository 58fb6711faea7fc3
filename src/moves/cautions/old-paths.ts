// Finds paths that a move has outdated, in text that is no import: a config, a script, a document, a `readFile`.
import { isSource } from "../../base/file-kinds.js";
import { groupBy, oncePer } from "../../base/maps.js";
import { childOf, nameOf, parentOf, relativePath, resolvePath } from "../../base/paths.js";
import { detached, listAll, quote, unicodeEscape } from "../../base/text.js";
import { BASELINE_FILE } from "../../config/baseline-format.js";
import type { Disk } from "../../disk/disk.js";
import { isRelative } from "../../resolve/specifier.js";
import type { Moving } from "../moving.js";
import type { Stage } from "../stage.js";

const NO_TEXT =
  /\.(?:png|jpe?g|gif|webp|avif|ico|woff2?|[ot]tf|eot|wasm|node|mp[34]|pdf|zip|gz|map|lock|tsbuildinfo)$|lock\.(?:json|yaml)$/;
const IN_PATH = /[\p{L}\d_@~#$.<>()[\]/\\-]/u;
const MAX_PATH = 300;
const RELATIVE_PATH = /(?<=["'`(])(?:\.\.?\/[^"'`()\s*?#$]*|[\w-][\w./-]*\.\w{2,5}(?=["'`]))/g;

function textOf(stage: Stage, path: string): string {
  return NO_TEXT.test(path) || nameOf(path) === BASELINE_FILE ? "" : stage.textOf(path);
}

/** A plan looks through all files after each of its moves. Of code, only what follows a slash can name a path. */
const digestsOf = oncePer((stage: Stage) =>
  stage.disk.cache.lasting((path) => {
    const text = textOf(stage, path);
    return isSource(path) ? detached(text.match(/[/\\][^\s*/"'`]+/g)?.join("") ?? "") : text;
  }),
);

function withoutExtension(path: string): string {
  return path.replace(/(?<=[^/])\.[^./]+$/, "");
}

export function oldPathsInText(moving: Moving): string[] {
  const { stage, renames, show } = moving;
  const stems = new Map(
    [...renames.named.keys()].map((old) => [renames.files.has(old) ? withoutExtension(old) : old, old]),
  );
  const names = [...new Set([...stems.keys()].map(nameOf))].map((name) => name.replace(/[^\w]/g, unicodeEscape));
  const pattern = new RegExp(`(?:${names.join("|")})(?![\\w-])`, "g");
  const mentions = stage.paths.flatMap((path) => {
    const text = digestsOf(stage)(path).search(pattern) < 0 ? "" : textOf(stage, path);
    return [...text.matchAll(pattern)].flatMap(({ 0: name, index }) => {
      const rest = /^(?:\.\w+)*\/?/.exec(text.slice(index + name.length, index + name.length + 40))?.[0] ?? "";
      if (rest === "" && !/[/\\]/.test(text.charAt(index - 1))) return [];
      let start = index;
      while (start > 0 && index - start < MAX_PATH && IN_PATH.test(text.charAt(start - 1))) start--;
      const written = (text.slice(start, index).replace(/^.*\]\(|^[([]+/, "") + name).replace(/\\+/g, "/");
      const stem = [...stems.keys()].find((each) => namesOldPath(moving, path, written, each));
      const isLeft = stem !== undefined && rest !== "" && isThere(stage.disk, stem + rest.replace(/\/$/, ""));
      return stem === undefined || isLeft || isImport(stage, path, index)
        ? []
        : { old: stems.get(stem) ?? stem, place: moving.placeOf(path, index) };
    });
  });
  return [
    ...[...groupBy(mentions, ({ old }) => old)].map(
      ([old, own]) =>
        `The old path ${show(old)} is still named at ${listAll([...new Set(own.map(({ place }) => place))], "and")}.`,
    ),
    ...[...renames.files].flatMap(([from, to]) => lostRelativePaths(moving, from, to)),
  ];
}

/** `written` is a path in a file, up to the end of the last name of `stem`. It may start anywhere, or at an alias. */
function namesOldPath({ stage, renames }: Moving, file: string, written: string, stem: string): boolean {
  if (resolvePath(parentOf(file), written) === stem) return written.includes("/") || !isSource(file);
  const tail = `/${written.replace(/^(?:\.\/|\/|<\w+>\/|[@~#$]\w*\/)/, "")}`;
  const isWhole = written.endsWith(`/${relativePath(stage.top, stem)}`);
  if (isRelative(written) && !isWhole) return false;
  const moved = [...renames.named.values()].flatMap((path) => [path, withoutExtension(path)]);
  return isWhole || (tail.lastIndexOf("/") > 0 && stem.endsWith(tail) && !moved.some((each) => each.endsWith(tail)));
}

/** Paths in a moved file that led somewhere from its old folder, and lead nowhere from the new one. */
function lostRelativePaths(moving: Moving, from: string, to: string): string[] {
  const { stage, renames } = moving;
  return [...textOf(stage, to).matchAll(RELATIVE_PATH)].flatMap(({ 0: written, index }) => {
    const [old, now] = [from, to].map((path) => resolvePath(parentOf(path), written)) as [string, string];
    const wanted = renames.newPathOf(old);
    const isLost =
      wanted !== now && isThere(stage.disk, wanted) && !isThere(stage.disk, now) && !isImport(stage, to, index);
    return isLost
      ? `The path ${quote(written)} at ${moving.placeOf(to, index)} no longer leads to ${moving.show(wanted)}.`
      : [];
  });
}

/** With or without an extension. */
function isThere(disk: Disk, path: string): boolean {
  const folder = parentOf(path);
  return [...disk.list(folder).children.keys()].some((name) =>
    [name, withoutExtension(name)].some((each) => childOf(folder, each) === path),
  );
}

/** An import has been rewritten, or has a caution of its own. */
function isImport(stage: Stage, path: string, offset: number): boolean {
  return stage
    .architectureFor(path)
    .graph.importsOf(path)
    .some(({ reference: { span, fileSet } }) => !fileSet && span[0] <= offset && offset < span[1]);
}
