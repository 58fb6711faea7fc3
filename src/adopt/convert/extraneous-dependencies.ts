// `no-extraneous-dependencies`, from eslint-plugin-import and import-x.
import { Minimatch } from "minimatch";
import { strings, type Json } from "../../base/json-values.js";
import { relativePath, resolvePath } from "../../base/paths.js";
import { includedBy } from "./from-glob.js";
import type { Counterpart } from "./old-rules.js";

/** Its option `devDependencies` says which of `files` may use those: all, none, or those that globs match. */
export function devFilesOf(
  base: string,
  files: ReadonlySet<string>,
  { devDependencies = true }: Json,
): Pick<Counterpart, "shipped" | "devHints"> {
  const globs =
    devDependencies === true
      ? ["**"]
      : strings(devDependencies).map((glob) => relativePath(base, resolvePath(base, glob)));
  const matchers = globs.map((glob) => new Minimatch(glob, { dot: true }));
  const shipped = [...files].filter((file) => !matchers.some((each) => each.match(relativePath(base, file))));
  return { shipped: new Set(shipped), devHints: includedBy(globs) };
}
