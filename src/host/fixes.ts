import type { ESLint } from "eslint";
import { normalizePath } from "../base/paths.js";
import { refuseUnlessUtf8, replaceFiles } from "../disk/write.js";

/** As ESLint does, it writes once all files are linted, so that each was judged against the others as they were. */
export async function writeFixes(results: readonly ESLint.LintResult[]): Promise<void> {
  const fixed = results.flatMap(({ filePath, output }) =>
    output === undefined ? [] : { path: normalizePath(filePath), output },
  );
  for (const { path } of fixed) refuseUnlessUtf8(path, "a fix");
  await replaceFiles(new Map(fixed.map(({ path, output }) => [path, output])));
}
