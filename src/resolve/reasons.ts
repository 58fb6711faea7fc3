// Why a specifier leads nowhere, and what to do about it.
import { childOf } from "../base/paths.js";
import { didYouMean, quote, quoteAll } from "../base/text.js";
import type { Importer } from "./importer.js";
import { splitPackage } from "./specifier.js";

export function unknownName({ tsconfig, manifests }: Importer, specifier: string): string {
  const what = "It is not a project path, a built-in, a virtual module, or an installed or declared package.";
  if (tsconfig?.unreadable[0]) return `${what} If it is an alias, mend ${tsconfig.unreadable[0].path} first.`;
  if (tsconfig?.missingBases[0] !== undefined) {
    return `${what} ${tsconfig.path} extends ${quote(tsconfig.missingBases[0])}, which is missing: generate or install it.`;
  }
  const declared = manifests.flatMap(({ dependencies }) => [...dependencies.keys()]);
  const guess = specifier.length > 4 ? didYouMean(splitPackage(specifier)[0], declared) : "";
  return `${what}${guess} Add it to package.json, to the tsconfig's "paths", or to "aliases" or "virtualModules" in defineLayers.`;
}

export function lostWorkspace(version: string): string {
  return `Its version is ${quote(version)}, but the workspace has no package of that name. Correct the name, or add its folder to the workspace.`;
}

export function noSource(home: string, entries: readonly string[]): string {
  const manifest = childOf(home, "package.json");
  if (entries.length === 0)
    return `The "exports" of ${manifest} do not offer it. Export it there, or import a path that they offer.`;
  return `It is project code, but no source was found for ${quoteAll(entries, "or")}. Set "outDir" and "rootDir" in that package's tsconfig, or name the source in ${manifest}.`;
}
