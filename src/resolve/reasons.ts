// Why a specifier leads nowhere, and what to do about it.
import { childOf } from "../base/paths.js";
import { didYouMean, quote, quoteAll } from "../base/text.js";
import type { Importer } from "./importer.js";
import type { SourcePackage, Unresolved } from "./resolution.js";
import { splitPackage } from "./specifier.js";
import type { Tsconfig } from "./tsconfig.js";

export function unknownName({ tsconfig, manifests }: Importer, specifier: string): string {
  const what = "It is not a project path, a built-in, a virtual module, or an installed or declared package.";
  if (tsconfig?.unreadable[0]) return `${what} If it is an alias, fix ${tsconfig.unreadable[0].path} first.`;
  const missing = whatIsMissing(tsconfig);
  if (missing !== undefined) return `${what} ${missing}`;
  const declared = manifests.flatMap(({ dependencies }) => [...dependencies.keys()]);
  const guess = specifier.length > 4 ? didYouMean(splitPackage(specifier)[0], declared) : "";
  return `${what}${guess} Add it to package.json, to the tsconfig's "paths", or to "aliases" or "virtualModules" in defineLayers.`;
}

/** A sentence on the first file that a tsconfig needs and that is not there. */
export function whatIsMissing(tsconfig: Tsconfig | undefined): string | undefined {
  return tsconfig?.missing[0] && `${tsconfig.path} ${tsconfig.missing[0]}, which is missing: generate or install it.`;
}

export function lostWorkspace(version: string): string {
  return `Its version is ${quote(version)}, but the workspace has no package of that name. Correct the name, or add its folder to the workspace.`;
}

/** `offered` are the paths that the package offers for the specifier `name`. */
export function noSource(name: string, inPackage: SourcePackage, offered: readonly string[]): Unresolved {
  const manifest = childOf(inPackage.folder, "package.json");
  if (offered.length === 0) {
    const reason = `The "exports" of ${manifest} do not offer it. Export it there, or import a path that they offer.`;
    return { kind: "unresolved", name, reason };
  }
  const reason = `It is project code, but no source was found for ${quoteAll(offered, "or")}. Set "outDir" and "rootDir" in that package's tsconfig, or name the source in ${manifest}.`;
  return { kind: "unresolved", name, reason, inPackage };
}
