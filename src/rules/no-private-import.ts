import type { Architecture } from "../architecture/architecture.js";
import { isDevFile } from "../architecture/dev-files.js";
import { internalDepthOf, isBelowRoot, isLayered } from "../architecture/placed.js";
import type { PlacedFile, PlacedFileTarget } from "../architecture/placed.js";
import { otherProjectOf, publicFilesOf } from "../architecture/public-files.js";
import { guessedTestFolderOf } from "../architecture/test-files.js";
import { isSource } from "../base/file-kinds.js";
import { isInside, relativePath } from "../base/paths.js";
import { quote, quoteAll } from "../base/text.js";
import type { Dependency } from "../dependencies/dependency.js";
import { isEntry } from "../layers/placement.js";
import { isOpenSibling } from "../layers/siblings.js";
import { cleanSpecifier, isRelative } from "../resolve/specifier.js";
import { phrasesFor, type Phrases } from "./phrases.js";
import type { ImportRule, Message } from "./rule.js";

const IMPORTS = "{{source}} imports {{namesFrom}}{{targetName}}{{through}}";
const messages = {
  pastEntry: `${IMPORTS}, which is not the entry of {{module}}. {{advice}}`,
  internal: `${IMPORTS}, which is private to {{owner}}. Use a file of that folder outside {{folder}}, or move it out.`,
  test: `${IMPORTS}, which is a test, and so is not checked. Move what they share to a file that is not a test.`,
  testFolder: `${IMPORTS}, which is not checked, since {{folder}} counts as a test folder. If that folder is production code, add tests: [{{pattern}}] to defineLayers. If not, move what they share out of it.`,
  byPath: `${IMPORTS}, which is in the project {{project}}, by a relative path. {{advice}}`,
  bySubpath: `${IMPORTS}, by a subpath that {{project}} does not export. {{advice}}`,
  notPublic: `${IMPORTS}, which {{project}} does not make public. {{advice}}`,
} as const;

/** A message without the slots that all share. */
type Reason<Each = Message<typeof messages>> = Each extends unknown ? Omit<Each, keyof Phrases> : never;

export const noPrivateImport: ImportRule<typeof messages> = {
  name: "no-private-import",
  description: "Disallow deep imports into a module, a package or an internal folder, and imports of tests",
  messages,

  checkImport(dependency, file) {
    const { from, to, via } = dependency;
    const { architecture } = file;
    if (to.kind !== "file") return undefined;
    // If both files are in no layer and outside this config's root, the config does not apply to them.
    if (!from.place && !to.file.place && !isBelowRoot(from) && !isBelowRoot(to.file)) return undefined;
    const reason = whyPrivateToProject(architecture, dependency, to) ?? whyPrivate(architecture, from, to);
    // A barrel that may import a private file may also pass it on.
    if (!reason || (via?.importer && !whyPrivate(architecture, architecture.file(via.importer), to))) return undefined;
    return { ...reason, ...phrasesFor(dependency, file) };
  },
};

function whyPrivate(architecture: Architecture, from: PlacedFile, target: PlacedFileTarget): Reason | undefined {
  const { file: to, twin } = target;
  const { policy } = architecture;
  if (twin && twin.file.place?.layer === to.place?.layer && !whyPrivate(architecture, from, twin)) return undefined;
  const isOpen = isEntry(to) || (isLayered(from) && isLayered(to) && isOpenSibling(from, to));
  if (!isOpen && isLayered(to) && !sharesFolder(from, to, to.place.depth)) {
    const all = to.place.layer.entry?.included.map(({ text }) => `${to.place.module}/${text}`) ?? [];
    // An entry such as "**/__mocks__" is no place to export from.
    const plain = all.filter((path) => !path.includes("**"));
    const advice = all.length > 0 ? importFrom(plain.length > 0 ? plain : all) : "Give the layer an entry.";
    return { messageId: "pastEntry", module: quote(to.place.module), advice };
  }
  const depth = internalDepthOf(policy, to);
  if (depth !== undefined && !sharesFolder(from, to, depth)) {
    const owner = to.segments.slice(0, depth).join("/") || ".";
    return { messageId: "internal", owner: quote(owner), folder: quote(to.segments[depth] ?? "") };
  }
  if (to.isUncheckedTest && to.hasTestCases) return { messageId: "test" };
  const folder = to.isSource ? guessedTestFolderOf(policy, to) : undefined;
  if (folder === undefined || isDevFile(architecture, from)) return undefined;
  return { messageId: "testFolder", folder: quote(folder), pattern: quote(`!${folder}`) };
}

/** With `checkPackages`, a project is imported by its name or an alias, and only at the files that it makes public. */
function whyPrivateToProject(
  architecture: Architecture,
  { from, reference, via }: Dependency,
  to: PlacedFileTarget,
): Reason | undefined {
  // Nobody chooses the path by which a tool imports a file.
  const project = via || reference.autoImport ? undefined : otherProjectOf(architecture, from, to.file);
  if (!project || to.byExports === "offered" || !(isBelowRoot(from) || to.byExports === "withheld")) return undefined;
  const publicFiles = publicFilesOf(architecture);
  const { isClosed, files } = publicFiles.surfaceOf([from, project]);
  const isByPath = isRelative(cleanSpecifier(reference.specifier));
  if (!isClosed && !isByPath) return undefined;
  const offered = publicFiles.find(from, to.file) ?? (to.twin && publicFiles.find(from, to.twin.file));
  if (offered && !isByPath && to.byExports !== "withheld") return undefined;

  const { packageName } = project;
  const adviceFor = (): string => {
    if (offered?.specifier !== undefined) return `Import it as ${quote(offered.specifier)}.`;
    if (!isClosed && packageName !== undefined) return "Import it by that name, with a subpath if need be.";
    const alike = files.filter(({ path }) => isSource(path) === to.file.isSource);
    const specifiers = [...new Set(alike.flatMap(({ specifier }) => specifier ?? []))];
    if (specifiers.length > 0) return importFrom(specifiers);
    return packageName === undefined
      ? `Give that project an alias in the tsconfig's "paths", and import it by that.`
      : `Add it to that package's "exports", and import it by that name.`;
  };
  const name = packageName ?? relativePath(architecture.root, project.folder);
  return {
    messageId: isByPath ? "byPath" : offered ? "bySubpath" : "notPublic",
    project: quote(name),
    advice: adviceFor(),
  };
}

function importFrom(places: readonly string[]): string {
  return `Import it from ${quoteAll(places, "or")}, and export it there if need be.`;
}

/** Whether `from` lies in the folder that the first `depth` segments of the path of `to` name. */
function sharesFolder(from: PlacedFile, { absolute, segments }: PlacedFile, depth: number): boolean {
  return isInside(absolute.slice(0, absolute.length - ["", ...segments.slice(depth)].join("/").length), from.absolute);
}
