// Settings that can never match. A name that merely is not in use is fine, since a list may look ahead.
import { childOf, nameOf, parentOf, relativePath, resolvePath } from "../../base/paths.js";
import { didYouMean, quote, quoteAll } from "../../base/text.js";
import { listOf, namesIn, type Layer } from "../../config/policy.js";
import { NPM_PREFIX, REGEX_PREFIX } from "../../config/name-filter.js";
import { packageKey } from "../../config/name-list.js";
import type { Architecture } from "../../architecture/architecture.js";
import { isEntry } from "../../layers/placement.js";
import { splitPackage } from "../../resolve/specifier.js";
import { wholeFile } from "../../syntax/reference.js";
import type { Fault } from "./messages.js";

const PATH = /^(?:\.\.?(?:[\\/]|$)|\/(?!@))|\\/;
/** What people write into a package's name, each with what to write instead. */
const NO_PACKAGE_NAME: readonly (readonly [RegExp, string])[] = [
  [/^!/, 'This list does not take "!". Put the exception in "allow" or "own", where the longer name wins.'],
  [/.#/, "A package is judged as a whole, not by its exports. Name the package, or one of its subpaths."],
  [/[{},|\s]/, "Give each name as a string of its own."],
  [
    /^(?:npm|jsr):|^@?[^@/:]+(?:\/[^@/]+)?@|[?^()[\]]/,
    'Give the name alone, with no version or prefix. Only "*" is a wildcard.',
  ],
];
const USE_A_LAYER = "Put those files in a layer.";
const WRITE_DOTS = 'Write a global and its members with dots, as in "process.env.HOME".';
const GLOBAL_NAME = /^[\p{ID_Start}_$*][\p{ID_Continue}$*]*(?:\.[\p{ID_Continue}$*-]+)*$/u;

export function deadNameFaults(architecture: Architecture): Fault[] {
  const { layers, config } = architecture.policy;
  const faults: Fault[] = [];
  const add = (name: string, key: string, why: string | undefined): void => {
    if (why !== undefined)
      faults.push({ target: name, about: name, message: { messageId: "deadName", name: quote(name), key, why } });
  };
  for (const layer of layers) {
    const [markers, entry, name] = [listOf(layer.config.markers), listOf(layer.config.entry), quote(layer.name)];
    for (const key of ["allow", "deny", "own"] as const)
      for (const listed of namesIn(layer.config.packages?.[key]))
        add(listed, `packages.${key} of layer ${name}`, whyNoPackage(architecture, listed, USE_A_LAYER, layer));
    for (const key of ["deny", "own"] as const)
      for (const listed of layer.globals[key].listed.filter((each) => !GLOBAL_NAME.test(each.name)))
        add(listed.name, `globals.${key} of layer ${name}`, WRITE_DOTS);
    if (layer.markers && !layer.config.optional && !hasMarkedModule(architecture, layer)) {
      const message = { messageId: "deadMarkers", markers: quoteAll(markers, "and"), layer: name } as const;
      faults.push({ target: layer.name, about: markers[0], message });
    }
    if (hasDeadEntry(architecture, layer)) {
      const message = { messageId: "deadEntry", entry: quoteAll(entry, "or"), layer: name } as const;
      faults.push({ target: layer.name, about: entry[0], message });
    }
  }
  for (const name of listOf(config.database?.packages))
    add(name, "database.packages", whyNoPackage(architecture, name, USE_A_LAYER));
  for (const [index, { packages }] of (config.forbid ?? []).entries()) {
    for (const name of namesIn(packages).filter((each) => !REGEX_PREFIX.test(each))) {
      const plain = name.replace(NPM_PREFIX, "").trim().replace(/^!/, "");
      const typed = isPathFromRoot(architecture, plain) ? `./${plain}` : plain;
      add(name, `forbid[${index}].packages`, whyNoPackage(architecture, typed, 'Name those files in "to".'));
    }
  }
  return [...faults, ...misspeltPathFaults(architecture)];
}

/** `adviceForFiles` says what to do if the name stands for files of the project. */
function whyNoPackage(
  architecture: Architecture,
  typed: string,
  adviceForFiles: string,
  layer?: Layer,
): string | undefined {
  const name = packageKey(typed);
  if (PATH.test(name)) return `It is a path, and only packages can be listed here. ${adviceForFiles}`;
  const fault = NO_PACKAGE_NAME.find(([pattern]) => pattern.test(name));
  if (fault) return fault[1];
  const [pattern] = layer?.files.included ?? [];
  const from = (pattern && architecture.firstFileOf(pattern))?.absolute ?? childOf(architecture.root, "index.js");
  const [to] = architecture.targetsFrom(from)(
    wholeFile(name.replace(/\/?\*.*/, (rest) => (rest.startsWith("/") ? "/index" : "-"))),
  );
  if (to?.kind === "package" && !name.includes("*") && to.name !== name)
    return `It is an alias. Write the real name, ${quote(to.name)}.`;
  const isOwnName = architecture.resolver.manifests
    .above(parentOf(from))
    .some((each) => name.startsWith(each.name ?? "\0"));
  const isPath =
    to?.kind === "file" &&
    to.packageName === undefined &&
    !isOwnName &&
    !architecture.resolver.packages.homeOf(parentOf(from), name);
  return isPath && !name.startsWith("*") && (to.exists || to.file.place)
    ? `It is an alias for files of the project. ${adviceForFiles}`
    : undefined;
}

/** Whether a name such as "src/legacy" is a folder or file of the project, and no package's subpath. */
function isPathFromRoot({ disk, resolver, root }: Architecture, name: string): boolean {
  const [first, subpath] = splitPackage(name);
  const path = resolvePath(root, name);
  return subpath !== "" && (disk.isFolder(path) || disk.isFile(path)) && !resolver.packages.homeOf(root, first);
}

/** A layer whose modules are single files, or that has no file, needs no entry. */
export function hasDeadEntry(architecture: Architecture, layer: Layer): boolean {
  if (!layer.entry?.included.length || layer.config.optional) return false;
  const files = architecture.filesIn(layer).filter(({ place, segments }) => place.depth < segments.length);
  return !files.some(isEntry) && files.some(({ isSource }) => isSource);
}

/** True also for a layer that has no file, which is reported as that. */
function hasMarkedModule(architecture: Architecture, layer: Layer): boolean {
  const names = architecture.filesIn(layer).map(({ place, segments }) => segments.slice(place.depth, place.depth + 1));
  return names.length === 0 || names.some((segments) => layer.markers?.covers({ segments }));
}

/** Folders in `aliases` and files in `database.files` may be generated, so a missing one counts only as a slip for another. */
function misspeltPathFaults({ policy: { aliases, drivers, config }, root, disk }: Architecture): Fault[] {
  const paths = [
    ...aliases.map(([prefix, path]) => ({ path, about: config.aliases?.[prefix], key: `The alias ${quote(prefix)}` })),
    ...drivers.files.included.map(({ fixed, source }) => ({
      path: fixed.join("/"),
      about: source,
      key: "database.files",
    })),
  ];
  return paths.flatMap(({ path, about, key }) => {
    let missing = resolvePath(root, path);
    while (!disk.isFolder(parentOf(missing)) && parentOf(missing) !== missing) missing = parentOf(missing);
    const names = [...disk.list(parentOf(missing)).children.keys()];
    const exists = names.some((name) => name === nameOf(missing) || name.startsWith(`${nameOf(missing)}.`));
    const guess = exists ? "" : didYouMean(nameOf(missing), names);
    const message = { messageId: "misspeltPath", key, path: quote(relativePath(root, missing)), guess } as const;
    return guess === "" ? [] : [{ target: path, about, message }];
  });
}
