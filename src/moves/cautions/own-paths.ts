// Cautions for paths that a moved file works out from its own location, as in `join(__dirname, "./a.sql")`.
import { isSource } from "../../base/file-kinds.js";
import { parentOf, resolvePath } from "../../base/paths.js";
import { quote } from "../../base/text.js";
import type { Moving } from "../moving.js";
import { isImport, isThere, authoredTextOf } from "../paths-in-text.js";

const RELATIVE_PATH = /(?<=["'`(])(?:\.\.?\/[^"'`()\s*?#$]*|[\w-][\w./-]*\.\w{2,5}(?=["'`]))/g;
/** A line that works out a path from the file's own. `createRequire` only loads code, whose paths have been rewritten. */
const OWN_PLACE = /^(?!.*\bcreateRequire\b).*\b(?:__dirname|__filename|import\.meta\.(?:dirname|filename|url))\b.*/gm;

export function pathsFromOwnPlace(moving: Moving): string[] {
  const { stage, renames } = moving;
  return [...renames.files].flatMap(([from, to]) =>
    renames.symlinks.has(from)
      ? `${stage.show(to)} is a link. If it is a relative one, it may now lead elsewhere.`
      : inText(moving, from, to),
  );
}

function inText(moving: Moving, from: string, to: string): string[] {
  const { stage, renames } = moving;
  const text = authoredTextOf(stage, to);
  const paths = [...text.matchAll(RELATIVE_PATH)].flatMap(({ 0: written, index }) => {
    const wanted = renames.newPathOf(resolvePath(parentOf(from), written));
    const leadsThere = isImport(stage, to, index) || isThere(stage.disk, resolvePath(parentOf(to), written));
    return leadsThere || isThere(stage.disk, wanted) ? { written, index, wanted, leadsThere } : [];
  });
  const lost = paths
    .filter(({ leadsThere }) => !leadsThere)
    .map(
      ({ written, index, wanted }) =>
        `The path ${quote(written)} at ${moving.placeOf(to, index)} no longer leads to ${stage.show(wanted)}.`,
    );
  // A path such as "../.." exists from any folder, so finding it does not show that it is still right.
  const named = paths.filter(({ written }) => /\w/.test(written));
  const unknown = [...(isSource(to) ? text.matchAll(OWN_PLACE) : [])]
    .filter(({ 0: line, index: start }) => !named.some(({ index }) => start <= index && index < start + line.length))
    .map(({ index }) => `${moving.placeOf(to, index)} builds a path from the file's own location, which has changed.`);
  return [...lost, ...unknown];
}
