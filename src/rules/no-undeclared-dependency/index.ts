import { childOf, relativePath } from "../../base/paths.js";
import { quote } from "../../base/text.js";
import { isUnreadable } from "../../disk/disk.js";
import type { Architecture } from "../../graph/architecture.js";
import { directDependency, type Dependency } from "../../graph/dependencies.js";
import { isDevFile } from "../../graph/dev-files.js";
import type { ImportingCode } from "../../graph/importing-code.js";
import { isBelowRoot, sourceFileOf, type PlacedFile, type Target } from "../../graph/target.js";
import type { Manifest } from "../../resolve/manifests.js";
import { typesPackageOf } from "../../resolve/specifier.js";
import type { Rule } from "../rule.js";
import { neededEntry } from "./needed-entry.js";

/** Babel runs such a package while it compiles, and drops the import. */
const MACRO = /[./]macro(?:\.c?js)?$/;

export const noUndeclaredDependency: Rule = {
  name: "no-undeclared-dependency",
  description: "Disallow packages that the nearest package.json does not list",
  isTurnedOnBy: ({ checkPackages }) => Boolean(checkPackages),
  sameForAllCalls: true,

  checkImports({ architecture }) {
    if (!architecture.policy.checkPackages) return undefined;
    return (dependency, code) => {
      const { from, to, behind } = dependency;
      if (behind || !isBelowRoot(from)) return undefined;
      if (isPackage(to)) return check(architecture, dependency, { readUses: code.readUses });
      return checkShippedDevFiles(architecture, dependency, code);
    };
  },
};

function isPackage(to: Target): boolean {
  return to.kind === "package" || (to.kind === "file" && to.packageName !== undefined);
}

/** A dev file that shipped code loads is shipped with it, and so are the packages that it loads. */
function checkShippedDevFiles(
  architecture: Architecture,
  dependency: Dependency,
  code: ImportingCode,
): string | undefined {
  const { from, to, reference } = dependency;
  const { loads } = architecture;
  const devFileAt = (target: Target): PlacedFile | undefined => {
    const file = isPackage(target) ? undefined : sourceFileOf(target);
    return file && isDevFile(architecture, file) ? file : undefined;
  };
  const first = devFileAt(to);
  if (!first || isDevFile(architecture, from) || loads.isErased(from, reference, code.readUses)) return undefined;
  const reached = new Map([[first.absolute, first]]);
  for (const file of reached.values()) {
    const links = loads.linksOf(file.absolute);
    for (const link of isUnreadable(links) ? [] : links) {
      if (loads.isErased(file, link.reference)) continue;
      const next = devFileAt(link.to);
      if (next) reached.set(next.absolute, next);
      const fault =
        isPackage(link.to) && check(architecture, directDependency(file, link.reference, link.to), { isShipped: true });
      if (fault) return `${from.path} loads ${first.path}, which is therefore shipped. ${fault}`;
    }
  }
  return undefined;
}

interface Importing {
  readonly readUses?: ImportingCode["readUses"];
  /** Set where it is known, whatever the file's name and folder say. */
  readonly isShipped?: boolean;
}

function check(architecture: Architecture, dependency: Dependency, importing: Importing): string | undefined {
  const { from, reference } = dependency;
  const importer = architecture.resolver.importerOf(from.absolute, from.folder.absolute);
  // The usual case, which spares the rest.
  if (importer.manifests[0]?.runtimeDependencies.has(dependency.reference.specifier)) return undefined;
  const needed = neededEntry(architecture, importer, dependency);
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
  // Nx bundles the workspace's packages into a project, which lists them only to have them linked.
  if (isWorkspacePackage && from.project?.isNx && forDevelopment === own[0]) return undefined;
  const isDev = !importing.isShipped && isDevFile(architecture, from);
  const usable = isDev ? importer.manifests : own;
  if (isDev && listing(usable, names)) return undefined;
  const isTypeOnly =
    MACRO.test(reference.specifier) || architecture.loads.isErased(from, reference, importing.readUses);
  if (isTypeOnly && listing(usable, [...names, ...names.map(typesPackageOf)])) return undefined;

  const what = `${from.path} imports the package ${quote(names[0]!)}`;
  const nearest = forDevelopment ?? own.find(({ name }) => name !== undefined) ?? own[0];
  if (!nearest) return `${what}, and there is no package.json above it. Add one that lists it.`;
  const manifest = relativePath(architecture.root, childOf(nearest.folder, "package.json"));
  const otherwise = importing.isShipped
    ? ", or take what is needed out of that file"
    : " or, if this file is never shipped, add the file to checkPackages.devFiles";
  return forDevelopment
    ? `${what}, which ${manifest} lists only in "devDependencies". Move it to "dependencies"${otherwise}.`
    : `${what}, which ${manifest} does not list. Add it to ${isDev || isTypeOnly ? '"devDependencies"' : '"dependencies"'} there.`;
}

/** Of the manifests above a file, nearest first, those whose dependencies its shipped code may use. */
function manifestsThatCount(
  { resolver: { workspaces, projects } }: Architecture,
  { project }: PlacedFile,
  manifests: readonly Manifest[],
): readonly Manifest[] {
  const above = manifests.filter(({ folder }) => workspaces.isPackage(folder));
  if (!above[0] || !workspaces.isMember(above[0].folder)) return above;
  return above.filter(({ folder }, index) => index === 0 || (project?.isNx && projects.isRoot(folder)));
}
