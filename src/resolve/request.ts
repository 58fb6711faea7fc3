import { childOf, parentOf } from "../base/paths.js";
import type { Loader } from "../syntax/reference.js";
import { joinSpecifier } from "./importer.js";
import { cleanSpecifier, isRelative } from "./specifier.js";

/** A specifier with any relative path made absolute, so that files in different folders share a result. */
export interface Request {
  readonly specifier: string;
  readonly loader: Loader;
  /** Set for a relative specifier: what it spells out. */
  readonly path: string | undefined;
  /** For one Importer, requests with the same key lead to the same place. */
  readonly key: string;
}

/** Nearly every relative specifier: leading dots, then plain names. It needs no cleaning and no normalizing. */
const PLAIN_RELATIVE = /^(?:\.\/|(?:\.\.\/)+)(?:[\w-][\w.-]*\/)*[\w-][\w.-]*$/;

export function requestFor(folder: string, written: string, loader: Loader): Request {
  const isPlain = PLAIN_RELATIVE.test(written);
  const specifier = isPlain ? written : cleanSpecifier(written);
  const path = isPlain
    ? joinPlain(folder, written)
    : isRelative(specifier)
      ? joinSpecifier(folder, specifier)
      : undefined;
  return { specifier, loader, path, key: path ?? `${loader} ${specifier}` };
}

function joinPlain(folder: string, specifier: string): string {
  let start = folder;
  let index = 0;
  for (; specifier.startsWith("../", index); index += 3) start = parentOf(start);
  return childOf(start, specifier.slice(index || 2));
}
