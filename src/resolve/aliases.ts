// Where an alias such as "@/ui/button" may lead. The resolver takes the first of these paths that has a file.
import { isBuiltin } from "node:module";
import { isNonEmpty, lowest } from "../base/lists.js";
import { isInside } from "../base/paths.js";
import { hasNodeTypes, joinSpecifier, type Importer } from "./importer.js";
import type { ResolveOptions } from "./resolution.js";
import { bestMatch, fillStar } from "./star-map.js";

export interface Aliased {
  readonly path: string;
  /** False for `baseUrl` and `"*"`. They fit every name, so a name with no file there may still be a package. */
  readonly byPrefix: boolean;
}

/** The paths that tsconfig `paths`, the config's `aliases` and `baseUrl` offer for a bare specifier, in that order. */
export function aliasedPaths(importer: Importer, specifier: string, options: ResolveOptions): Aliased[] {
  const { tsconfig } = importer;
  const paths: Aliased[] = [];
  const match = bestMatch(tsconfig?.paths ?? [], specifier);
  if (match) {
    const byPrefix = !match.key.startsWith("*");
    for (const target of match.value) paths.push({ path: joinSpecifier("/", fillStar(target, match.star)), byPrefix });
  }
  const aliases = options.aliases.filter(([prefix]) => isInside(prefix, specifier));
  if (isNonEmpty(aliases)) {
    const [prefix, folder] = lowest(aliases, ([each]) => -each.length);
    paths.push({ path: joinSpecifier(options.root, folder + specifier.slice(prefix.length)), byPrefix: true });
  }
  if (tsconfig?.baseUrl !== undefined && !specifier.startsWith("/")) {
    paths.push({ path: joinSpecifier(tsconfig.baseUrl, specifier), byPrefix: false });
  }
  return isBuiltin(specifier) && hasNodeTypes(importer) ? paths.filter(({ byPrefix }) => byPrefix) : paths;
}
