// Reads paths in text that no parser explains.
import { childOf, nameOf, parentOf } from "../base/paths.js";
import { BASELINE_FILE } from "../config/baseline-format.js";
import type { Disk } from "../disk/disk.js";
import type { Stage } from "./stage.js";

const NO_TEXT =
  /\.(?:png|jpe?g|gif|webp|avif|ico|woff2?|[ot]tf|eot|wasm|node|mp[34]|pdf|zip|gz|map|lock|tsbuildinfo)$|lock\.(?:json|yaml)$/;

/** Empty for a file that no person writes. */
export function authoredTextOf(stage: Stage, path: string): string {
  return NO_TEXT.test(path) || nameOf(path) === BASELINE_FILE ? "" : stage.textOf(path);
}

export function withoutExtension(path: string): string {
  return path.replace(/(?<=[^/])\.[^./]+$/, "");
}

/** With or without an extension. */
export function isThere(disk: Disk, path: string): boolean {
  const folder = parentOf(path);
  return [...disk.list(folder).children.keys()].some((name) =>
    [name, withoutExtension(name)].some((each) => childOf(folder, each) === path),
  );
}

/** An import has been rewritten, or has a caution of its own. */
export function isImport(stage: Stage, path: string, offset: number): boolean {
  return stage
    .architectureFor(path)
    .graph.importsOf(path)
    .some(({ reference: { span, fileSet } }) => !fileSet && span[0] <= offset && offset < span[1]);
}
