import type { Architecture } from "../../architecture/architecture.js";
import { isDevFile } from "../../architecture/dev-files.js";
import { isBelowRoot, sourceFileOf, type PlacedFile, type PlacedTarget } from "../../architecture/placed.js";
import { childOf, relativePath } from "../../base/paths.js";
import { quote } from "../../base/text.js";
import { directDependency, isTestMatchedByTemplate } from "../../dependencies/dependency.js";
import type { Dependency, ImportingFile } from "../../dependencies/dependency.js";
import { isErased } from "../../graph/erasure.js";
import type { SourceFile } from "../../graph/sources.js";
import type { Manifest } from "../../resolve/manifests.js";
import { typesPackageOf } from "../../resolve/specifier.js";
import { wordMessage, type ImportRule, type Message } from "../rule.js";
import { neededPackage } from "./needed-package.js";

const IMPORTS = "{{path}} imports the package {{name}}";
const messages = {
  notListed: `${IMPORTS}, which {{manifest}} does not list. Add it to {{list}} there.`,
  devOnly: `${IMPORTS}, which {{manifest}} lists only in "devDependencies". Move it to "dependencies"{{otherwise}}.`,
  noManifest: `${IMPORTS}, and there is no package.json above it. Add one that lists it.`,
  shipsDevFile: "{{path}} loads {{devFile}}, which is therefore shipped. {{breach}}",
} as const;

type OwnMessage = Message<typeof messages>;

/** Babel runs such a package while it compiles, and drops the import. */
const MACRO = /[./]macro(?:\.c?js)?$/;

export const noUndeclaredDependency: ImportRule<typeof messages> = {
  name: "no-undeclared-dependency",
  description: "Disallow packages that the nearest package.json does not list",
  messages,
  isTurnedOnBy: ({ checkPackages }) => Boolean(checkPackages),

  checkImport(dependency, file) {
    const { from, to, via } = dependency;
    const { architecture } = file;
    if (!architecture.policy.checkPackages || via || !isBelowRoot(from)) return undefined;
    return isPackage(to) ? checkPackage(architecture, dependency, file) : checkShippedDevFiles(dependency, file);
  },
};

function isPackage(to: PlacedTarget): boolean {
  return to.kind === "package" || (to.kind === "file" && to.packageName !== undefined);
}

/** A dev file that shipped code loads is shipped with it, and so are the packages that it loads. */
function checkShippedDevFiles({ from, to, reference }: Dependency, importing: ImportingFile): OwnMessage | undefined {
  const { architecture } = importing;
  const { graph } = architecture;
  const devFileAt = (target: PlacedTarget): PlacedFile | undefined => {
    const file = isPackage(target) ? undefined : sourceFileOf(target);
    return file && isDevFile(architecture, file) ? file : undefined;
  };
  const first = devFileAt(to);
  if (!first || isDevFile(architecture, from) || isErased(graph, importing, reference)) return undefined;
  const reached = new Map([[first.absolute, first]]);
  for (const file of reached.values()) {
    for (const each of graph.importsOf(file.absolute)) {
      const target = architecture.place(each.target);
      if (!target || isTestMatchedByTemplate(each.reference, target) || isErased(graph, file, each.reference)) continue;
      const next = devFileAt(target);
      if (next) reached.set(next.absolute, next);
      const dependency = directDependency(file, each.reference, target);
      const breach = isPackage(target) && checkPackage(architecture, dependency, { ...file, isShipped: true });
      if (breach)
        return {
          messageId: "shipsDevFile",
          path: from.path,
          devFile: first.path,
          breach: wordMessage(messages, breach),
        };
    }
  }
  return undefined;
}

/** `isShipped` is set where that is known, whatever the file's name and folder say. */
function checkPackage(
  architecture: Architecture,
  dependency: Dependency,
  file: SourceFile & { isShipped?: true },
): OwnMessage | undefined {
  const { from, reference } = dependency;
  const importer = architecture.resolver.importerOf(from.absolute, from.folder.absolute);
  // The usual case, which spares the rest.
  if (importer.manifests[0]?.runtimeDependencies.has(reference.specifier)) return undefined;
  const needed = neededPackage(architecture, importer, dependency);
  if (!needed) return undefined;
  const own = manifestsThatCount(architecture, from, importer.manifests);
  // `valid-config` reports a package.json that cannot be read.
  if (own.some(({ unreadable }) => unreadable)) return undefined;
  const { names, isWorkspacePackage } = needed;
  const listsForRuntime = ({ name, runtimeDependencies }: Manifest): boolean =>
    names.some((each) => each === name || runtimeDependencies.has(each));
  if (own.some(listsForRuntime)) return undefined;

  const listing = (manifests: readonly Manifest[], wanted: readonly string[]): Manifest | undefined =>
    manifests.find(({ dependencies }) => wanted.some((each) => dependencies.has(each)));
  const forDevelopment = listing(own, names);
  if (forDevelopment && architecture.policy.allowDev) return undefined;
  // Nx bundles the workspace's packages into a project, which lists them only to have them linked.
  if (isWorkspacePackage && from.project?.isNx && forDevelopment === own[0]) return undefined;
  const isDev = !file.isShipped && isDevFile(architecture, from);
  const usable = isDev ? importer.manifests : own;
  if (isDev && listing(usable, names)) return undefined;
  const isTypeOnly = MACRO.test(reference.specifier) || isErased(architecture.graph, file, reference);
  if (isTypeOnly && listing(usable, [...names, ...names.map(typesPackageOf)])) return undefined;

  const about = { path: from.path, name: quote(names[0]) };
  const nearest = forDevelopment ?? own.find(({ name }) => name !== undefined) ?? own[0];
  if (!nearest) return { messageId: "noManifest", ...about };
  const manifest = relativePath(architecture.root, childOf(nearest.folder, "package.json"));
  const list = quote(isDev || isTypeOnly ? "devDependencies" : "dependencies");
  if (!forDevelopment) return { messageId: "notListed", ...about, manifest, list };
  const otherwise = file.isShipped
    ? ", or take what is needed out of that file"
    : " or, if this file is never shipped, add the file to checkPackages.devFiles";
  return { messageId: "devOnly", ...about, manifest, otherwise };
}

/** Of the manifests above a file, nearest first, those whose dependencies its shipped code may use. */
function manifestsThatCount(
  { resolver: { workspaces, projects }, policy }: Architecture,
  { project }: PlacedFile,
  manifests: readonly Manifest[],
): readonly Manifest[] {
  const above = manifests.filter(({ folder }) => workspaces.isPackage(folder));
  if (!above[0] || !workspaces.isMember(above[0].folder)) return above;
  const rootCounts = policy.allowRoot || project?.isNx;
  return above.filter(({ folder }, index) => index === 0 || (rootCounts && projects.isRoot(folder)));
}
