import type { ESLint } from "eslint";
import { normalizePath } from "../base/paths.js";
import { SetupError } from "../base/setup-error.js";
import { isUtf8File, replaceFiles } from "../disk/write.js";

/** As ESLint does, it writes once all files are linted, so that each was judged against the others as they were. */
export async function writeFixes(results: readonly ESLint.LintResult[]): Promise<void> {
  const fixed = results.flatMap(({ filePath, output }) =>
    output === undefined ? [] : { path: normalizePath(filePath), output },
  );
  // ESLint reads every file as UTF-8, and puts U+FFFD in place of any other byte.
  const other = fixed.find(({ path }) => !isUtf8File(path));
  if (other)
    throw new SetupError(
      `${other.path} is not UTF-8, so a fix would damage it. Save it as UTF-8. Nothing was changed.`,
    );
  await replaceFiles(new Map(fixed.map(({ path, output }) => [path, output])));
}
