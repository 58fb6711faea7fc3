// Helpers for finding paths in plain text, such as a script in package.json or the argument of `readFile`.
import { childOf, nameOf, parentOf } from "../base/paths.js";
import { BASELINE_FILE } from "../config/baseline-format.js";
import type { Disk } from "../disk/disk.js";
import type { Stage } from "./stage.js";

const NO_TEXT =
  /\.(?:png|jpe?g|gif|webp|avif|ico|woff2?|[ot]tf|eot|wasm|node|mp[34]|pdf|zip|gz|map|lock|tsbuildinfo)$|lock\.(?:json|yaml)$/;

/** The text of a file, or "" for a binary or generated one, such as an image, a lockfile or the baseline. */
export function authoredTextOf(stage: Stage, path: string): string {
  return NO_TEXT.test(path) || nameOf(path) === BASELINE_FILE ? "" : stage.textOf(path);
}

export function withoutExtension(path: string): string {
  return path.replace(/(?<=[^/])\.[^./]+$/, "");
}

/** Whether a file or folder exists at a path, which may leave out the extension. */
export function isThere(disk: Disk, path: string): boolean {
  const folder = parentOf(path);
  return [...disk.list(folder).children.keys()].some((name) =>
    [name, withoutExtension(name)].some((each) => childOf(folder, each) === path),
  );
}

/** Whether an offset lies in the specifier of an import. Those have been rewritten, or have a caution already. */
export function isImport(stage: Stage, path: string, offset: number): boolean {
  return stage
    .architectureFor(path)
    .graph.importsOf(path)
    .some(({ reference: { span, fileSet } }) => !fileSet && span[0] <= offset && offset < span[1]);
}
