// Writes the specifier for a file, in the style of the one that it replaces.
import { isComponent, isSource, isTypeScript } from "../base/file-kinds.js";
import { oncePer } from "../base/maps.js";
import { childOf, isInside, nameOf, parentOf, resolvePath } from "../base/paths.js";
import type { Architecture } from "../architecture/architecture.js";
import { otherProjectOf, publicFilesOf } from "../architecture/public-files.js";
import { SCRIPT_OR_DECLARATION_ENDING, subpathsThatMayOffer } from "../resolve/exported-subpaths.js";
import type { Importer } from "../resolve/importer.js";
import { subpathsOf, targetsIn } from "../resolve/package-map.js";
import { isRelative, relativeSpecifier, splitPackage } from "../resolve/specifier.js";
import { fillStar, starIn } from "../resolve/star-map.js";
import { wholeFile } from "../syntax/reference.js";
import { inNode, isCompiledForNode } from "./node-loader.js";
import type { FileImports, Rewritten } from "./file-imports.js";

/** An import that is to get another specifier. */
interface ImportToRespell extends Pick<Rewritten, "architecture" | "reference"> {
  readonly imports: Pick<FileImports, "from" | "absolute" | "writesExtensions">;
}

/** The ways to spell a path, the one that is most like `written` first. */
export function spellingsOf(path: string, written: string): string[] {
  const stem = path.replace(SCRIPT_OR_DECLARATION_ENDING, "");
  if (stem === path) return [path];
  const compiled = path.replace(SCRIPT_OR_DECLARATION_ENDING, ".$1js");
  const folder = stem.replace(/\/index$/, "");
  if (/\.[cm]?tsx?$/.test(written)) return [path, compiled, folder];
  if (/\.[cm]?jsx?$/.test(written)) return [path.endsWith(".jsx") ? path : compiled, compiled, folder, path];
  const bare = /\.[cm][jt]s$/.test(path) ? [] : written.endsWith("/index") ? [stem, folder] : [folder, stem];
  return [...bare, compiled, path];
}

const aliasesOf = oncePer((architecture: Architecture) =>
  oncePer((importer: Importer) => listAliases(architecture, importer)),
);

/** Every alias, as a specifier and a path that may each hold one `*`. */
function listAliases(
  { policy: { aliases }, root }: Architecture,
  { tsconfig, manifests }: Importer,
): (readonly [string, string])[] {
  const manifest = manifests.find(({ json }) => json.imports !== undefined);
  return [
    ...(tsconfig?.paths ?? []).flatMap(([key, targets]) => targets.map((target) => [key, target] as const)),
    ...aliases.flatMap(([prefix, folder]) =>
      ["", "/*"].map((rest) => [prefix + rest, resolvePath(root, folder) + rest] as const),
    ),
    ...(manifest
      ? subpathsOf(manifest.json.imports).flatMap(([key, value]) =>
          targetsIn(value).map((target) => [key, resolvePath(manifest.folder, target)] as const),
        )
      : []),
    ...(tsconfig?.baseUrl === undefined ? [] : [["*", childOf(tsconfig.baseUrl, "*")] as const]),
  ];
}

/** The aliases that may lead to any of the `spellings` of a path. The alias that `written` has comes first. */
export function aliasedSpecifiers(
  architecture: Architecture,
  importer: Importer,
  spellings: readonly string[],
  written: string,
): string[] {
  const all = aliasesOf(architecture)(importer);
  const matching = all.map(([key]) => key).filter((key) => starIn(key, written) !== undefined);
  // The "*" of `baseUrl` matches any specifier, so it counts as the one in use only if no other does.
  const used = matching.length > 1 ? matching.filter((key) => key !== "*") : matching;
  const fit = (key: string): number => (used.includes(key) ? key.length : -1);
  const leadsThere = (pattern: string): boolean => spellings.some((path) => starIn(pattern, path) !== undefined);
  return all
    .filter(([, pattern]) => leadsThere(pattern))
    .sort(([a], [b]) => fit(b) - fit(a))
    .flatMap(([key, pattern]) =>
      spellings.flatMap((path) => starIn(pattern, path) ?? []).map((star) => fillStar(key, star)),
    );
}

/** The names under which another package offers a path, if the importer depends on that package. */
function publicSpecifiers({ resolver }: Architecture, importer: Importer, path: string, written: string): string[] {
  const manifest = resolver.manifests.packageOf(parentOf(path));
  const name = manifest?.name;
  if (!manifest || name === undefined) return [];
  if (!isInside(name, written) && !importer.manifests.some(({ dependencies }) => dependencies.has(name))) return [];
  return subpathsThatMayOffer(resolver, manifest, path, spellingsOf(path, written)).map((subpath) => name + subpath);
}

/**
 * Whether Node may run the file without a bundler. JavaScript is taken to, unless an import needs a bundler. TypeScript
 * is only if its tsconfig or the extensions of its imports suggest it.
 */
export function mayRunInNode({ architecture: { graph }, imports, reference }: ImportToRespell): boolean {
  const { absolute } = imports;
  const importer = graph.resolver.importerOf(absolute);
  if (inNode(graph, importer, reference.specifier) !== "loads") return false;
  const isScript = !isTypeScript(absolute) && !isComponent(absolute);
  return isCompiledForNode(importer) || (imports.writesExtensions() ?? isScript);
}

/**
 * A made-up relative specifier, such as "./cart.js" for "@/cart". It only shows `spellingsOf` which ending to write.
 */
export function relativeModel(toRespell: ImportToRespell): string {
  const { specifier } = toRespell.reference;
  const addsExtension =
    !isRelative(specifier) && !isSource(specifier) && (mayRunInNode(toRespell) || toRespell.imports.writesExtensions());
  return `./${nameOf(specifier)}${addsExtension ? ".js" : ""}`;
}

/**
 * A specifier by which the file can import `target`. Under `checkPackages`, another project's public name comes
 * first. Each candidate is resolved, so a wrong guess is never offered.
 */
export function specifierFor(toRespell: ImportToRespell, target: string): string | undefined {
  const { architecture, imports, reference } = toRespell;
  const { resolver, graph } = architecture;
  const [file, written] = [imports.from.absolute, reference.specifier];
  const importer = resolver.importerOf(file);
  const needsExtension = mayRunInNode(toRespell) || isCompiledForNode(importer);
  const mayBeAlias =
    inNode(graph, importer, written) === "alias" || !(needsExtension || importer.tsconfig?.followsNode);
  const suitsLoader = (specifier: string): boolean => {
    const how = inNode(graph, importer, specifier);
    return how === "alias" ? mayBeAlias : how === "loads" || !needsExtension;
  };
  const spellings = spellingsOf(target, needsExtension && !isSource(written) ? `${written}.js` : written);
  const relative = spellings.map((path) => relativeSpecifier(file, path));
  const byAlias = aliasedSpecifiers(architecture, importer, spellings, written);
  const byName = publicSpecifiers(architecture, importer, target, written);
  const aliased = byName.some((name) => splitPackage(name)[0] === splitPackage(written)[0])
    ? [...byName, ...byAlias]
    : [...byAlias, ...byName];
  const targetsOf = architecture.targetsFrom(file);
  const leadsTo = (specifier: string): string | undefined => {
    const [found] = targetsOf(wholeFile(specifier));
    return found?.kind === "file" && found.exists ? found.file.absolute : undefined;
  };
  // A relative path into another package is offered only if the import has one already, and not to its build output.
  const packageOf = (path: string): string | undefined => resolver.manifests.packageOf(parentOf(path))?.folder;
  const old = leadsTo(written) ?? file;
  const namesSource =
    isRelative(written) &&
    old.startsWith(resolvePath(parentOf(file), written).replace(SCRIPT_OR_DECLARATION_ENDING, ""));
  const mayBeRelative = packageOf(target) === importer.home || (namesSource && packageOf(old) !== importer.home);
  const candidates = !mayBeRelative
    ? aliased
    : isRelative(written)
      ? [...relative, ...aliased]
      : [...aliased, ...relative];
  const works = (specifier: string): boolean =>
    !/["'\\\n%]|.#/.test(specifier) && suitsLoader(specifier) && leadsTo(specifier) === target;
  const placed = architecture.file(target);
  const offered =
    otherProjectOf(architecture, imports.from, placed) && publicFilesOf(architecture).find(imports.from, placed);
  // A package's name is among the candidates only if the importer depends on that package.
  const publicNames = offered ? [...byName, ...byAlias.filter((each) => each === offered.specifier)] : [];
  return [...publicNames, ...candidates].find(works);
}
