// Rewrites the paths that a bundler follows and the rules do not: those in style sheets, and `new URL("./logo.png",
// import.meta.url)`.
import { isComponent, isSource, isStyleSheet } from "../base/file-kinds.js";
import { childOf, nameOf, parentOf, resolvePath } from "../base/paths.js";
import { relativeSpecifier } from "../resolve/specifier.js";
import { isImport } from "./paths-in-text.js";
import type { Moving } from "./moving.js";
import type { FileEdit } from "./stage.js";

/** The path after `@import`, `@use`, `@forward`, `url(` or the `from` of `composes` and `@value`. */
const STYLE_PATH =
  /(?:@(?:import|use|forward|require)\s+(?:\(\w+\)\s*)?["']|\burl\(\s*["']?|(?:\bcomposes\s*:|@value\b)[^;"'\n]*\bfrom\s+["'])([^"'()\s?#:]+)(?=["')\s?#])/dg;
const ASSET_URL = /\bnew URL\(\s*["'`]([^"'`$?#:]+)["'`]\s*,\s*import\.meta\.url\s*,?\s*\)/dg;
const ENDINGS = ["", ".scss", ".sass", ".less", ".styl", ".css", "/_index.scss", "/index.scss"];

/** Call it after the files have been renamed on the stage. */
export function rewriteAssetPaths({ stage, renames }: Moving): FileEdit[] {
  const wasThere = (path: string): boolean =>
    renames.files.has(path) || (stage.disk.isFile(path) && !renames.hasMovedTo(path));
  const editsIn = (path: string, pattern: RegExp): FileEdit[] =>
    [...stage.textOf(path).matchAll(pattern)].flatMap(({ 1: written = "", indices }) => {
      const spelt = resolvePath(parentOf(renames.oldPathOf(path)), written);
      // Sass leaves out the extension, and the "_" that a name starts with.
      const names = [spelt, childOf(parentOf(spelt), `_${nameOf(spelt)}`)];
      const old = names.flatMap((name) => ENDINGS.map((ending) => name + ending)).find(wasThere);
      const range = indices?.[1];
      if (old === undefined || !range || written.startsWith("/") || isImport(stage, path, range[0])) return [];
      const folder = parentOf(renames.newPathOf(old));
      const wanted = parentOf(old) === spelt ? folder : childOf(folder, nameOf(spelt));
      return wanted === resolvePath(parentOf(path), written)
        ? []
        : { path, range, text: relativeSpecifier(path, wanted) };
    });
  return [
    ...stage.paths
      .filter((path) => isStyleSheet(path) || isComponent(path))
      .flatMap((path) => editsIn(path, STYLE_PATH)),
    ...[...renames.files.values()].filter(isSource).flatMap((path) => editsIn(path, ASSET_URL)),
  ];
}
