// Where an alias such as "@/ui/button" may lead. The resolver takes the first of these paths that has a file.
import { isBuiltin } from "node:module";
import { isNonEmpty, lowest } from "../base/lists.js";
import { isInside } from "../base/paths.js";
import { hasNodeTypes, joinSpecifier, type Importer } from "./importer.js";
import { nuxtAliasesOf } from "./nuxt.js";
import type { ResolveOptions } from "./resolution.js";
import { bestMatch, fillStar } from "./star-map.js";

export interface Aliased {
  readonly path: string;
  /** False for `baseUrl` and `"*"`. They fit every name, so a name with no file there may still be a package. */
  readonly byPrefix: boolean;
}

/** The paths that tsconfig `paths`, the config's `aliases`, Nuxt and `baseUrl` offer for a bare specifier, in that order. */
export function aliasedPaths(importer: Importer, specifier: string, options: ResolveOptions): Aliased[] {
  const { tsconfig } = importer;
  const [own, ...apps] = importer.nuxt.map((project) => underAlias(nuxtAliasesOf(project), specifier));
  // In one of Nuxt's layers, "~" means that layer first, though the tsconfig says that it means the app.
  const paths: Aliased[] = own && apps.length > 0 ? own : [];
  const match = bestMatch(tsconfig?.paths ?? [], specifier);
  if (match) {
    const byPrefix = !match.key.startsWith("*");
    for (const target of match.value) paths.push({ path: joinSpecifier("/", fillStar(target, match.star)), byPrefix });
  }
  paths.push(...underAlias(options.aliases, specifier), ...(apps.length > 0 ? apps.flat() : (own ?? [])));
  if (tsconfig?.baseUrl !== undefined && !specifier.startsWith("/")) {
    paths.push({ path: joinSpecifier(tsconfig.baseUrl, specifier), byPrefix: false });
  }
  return isBuiltin(specifier) && hasNodeTypes(importer) ? paths.filter(({ byPrefix }) => byPrefix) : paths;
}

/** The path under the longest prefix that fits, if any does. */
function underAlias(aliases: ResolveOptions["aliases"], specifier: string): Aliased[] {
  const fitting = aliases.filter(([prefix]) => isInside(prefix, specifier));
  if (!isNonEmpty(fitting)) return [];
  const [prefix, folder] = lowest(fitting, ([each]) => -each.length);
  return [{ path: joinSpecifier("/", folder + specifier.slice(prefix.length)), byPrefix: true }];
}
