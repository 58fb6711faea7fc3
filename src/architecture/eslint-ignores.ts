import { Minimatch } from "minimatch";
import { childOf, relativePath } from "../base/paths.js";
import { gitIgnores } from "../disk/gitignore.js";
import type { Architecture } from "./architecture.js";
import { namedConfigOf } from "./running-config.js";

const LIST_OF_IGNORES = /\b(?:ignores["']?\s*:|globalIgnores\()\s*\[((?:"[^"]*"|'[^']*'|[^\]"'])*)\]/g;

/**
 * Guesses from the text of the ESLint config which paths it ignores: those in a literal `ignores: [...]` or
 * `globalIgnores([...])`, and those in .gitignore if the config mentions that. It may take too many for ignored.
 */
export function guessEslintIgnores(architecture: Architecture): (path: string) => boolean {
  const { configFolder, disk, eslintConfigs } = architecture;
  const config = namedConfigOf(architecture, childOf(configFolder, "index.js"));
  const text = String(disk.readText(config ?? eslintConfigs.in(configFolder) ?? configFolder));
  const isGitIgnored = text.includes("gitignore") ? gitIgnores(disk, configFolder) : undefined;
  const lists = [...text.matchAll(LIST_OF_IGNORES)].map(([, list = ""]) =>
    [...list.matchAll(/(["'])(!?)(?:\.\/)?(.*?)\/?\1/g)].map(([, , not, glob]) => ({
      isIgnored: !not,
      matcher: new Minimatch(`${glob}{,/**}`, { dot: true, nocomment: true, nonegate: true }),
    })),
  );
  const isListed = (path: string): boolean =>
    lists.some((list) => list.findLast(({ matcher }) => matcher.match(path))?.isIgnored);
  return (path) => isListed(relativePath(configFolder, path)) || isGitIgnored?.(path) === true;
}
