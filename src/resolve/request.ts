import type { Loader } from "../imports/reference.js";
import { joinSpecifier } from "./importer.js";
import { cleanSpecifier, isRelative } from "./specifier.js";

/** A specifier, freed from the folder that it was written in. */
export interface Request {
  readonly specifier: string;
  readonly loader: Loader;
  /** Set for a relative specifier: what it spells out. */
  readonly path: string | undefined;
  /** For one Importer, requests with the same key lead to the same place. */
  readonly key: string;
}

export function requestFor(folder: string, written: string, loader: Loader): Request {
  const specifier = cleanSpecifier(written);
  const path = isRelative(specifier) ? joinSpecifier(folder, specifier) : undefined;
  return { specifier, loader, path, key: path ?? `${loader} ${specifier}` };
}
