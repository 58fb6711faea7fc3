// Feature-Sliced Design: layers with fixed names, and slices within them.
import { isTypeScript } from "../../base/file-kinds.js";
import { orderByRanks } from "../../base/import-order.js";
import { nameOf, relativePath } from "../../base/paths.js";
import { below, oneOrMany, placeholderFor, withBraces } from "../pattern-text.js";
import { divide, importsAmong, isSideFolder, pathIn, type App } from "./app.js";
import { patternFor, type Draft, type DraftLayer } from "./draft.js";
import { LOOSE_FILES, splitLooseFiles } from "./loose-files.js";

/** The names of each layer, top first. Next.js's router reads `pages`, so teams there call it `views` or `screens`. */
const LAYERS = [
  ["app"],
  ["processes"],
  ["pages", "views", "screens"],
  ["widgets"],
  ["features"],
  ["entities"],
  ["shared"],
];
const [APP, PAGES, WIDGETS, FEATURES, ENTITIES, SHARED] = [0, 2, 3, 4, 5, 6];
const SEGMENTS = ["ui", "model", "api", "lib", "config"];

/** A draft for each folder, at any depth, whose subfolders are the layers of Feature-Sliced Design. */
export function featureSliced(app: App): Draft[] {
  const { folders } = divide(app);
  const ranks = new Set(folders.flatMap((each) => rankOf(each) ?? []));
  const hasSlices = ranks.has(ENTITIES) || ranks.has(WIDGETS) || (ranks.has(APP) && ranks.has(PAGES));
  const hasBottom = ranks.has(SHARED) || (ranks.has(FEATURES) && ranks.has(ENTITIES) && ranks.has(WIDGETS));
  const inner = folders.filter(({ folder }) => !isSideFolder(folder));
  return ranks.size >= 3 && hasSlices && hasBottom ? [draftFor(app, inner)] : inner.flatMap(featureSliced);
}

/** "pages" for "2_pages" or "_pages": some teams number the folders, or hide them from a router with an underscore. */
function plainName({ folder }: App): string {
  return nameOf(folder).replace(/^\d*[_.-]?/, "");
}

function rankOf(part: App): number | undefined {
  const rank = LAYERS.findIndex((names) => names.includes(plainName(part)));
  return rank < 0 ? undefined : rank;
}

function draftFor(app: App, present: readonly App[]): Draft {
  // A project adds these layers as it grows.
  const toCome = [APP, PAGES, WIDGETS, FEATURES, ENTITIES, SHARED]
    .filter((rank) => !present.some((each) => rankOf(each) === rank))
    .map((rank): App => ({ ...app, folder: below(app.folder, String(LAYERS[rank]?.[0])), files: [] }));
  const imports = importsAmong(present);
  const parts = [...present, ...toCome].map((part) => ({ part, rank: rankOf(part) }));
  const sliced = parts
    .filter(({ rank }) => rank !== undefined && rank !== APP && rank !== SHARED)
    .map(({ part }) => part);
  const loose = splitLooseFiles(app, [...sliced, ...present.filter((each) => rankOf(each) === SHARED)]);
  const ordered = orderByRanks(
    parts,
    (from, to) => imports([from.part], [to.part]) + Number(from.rank === APP || to.rank === SHARED) / 2,
  );
  const layers = ordered.map(({ part, rank }): DraftLayer => {
    const [name, start] = [plainName(part) || nameOf(part.folder), patternFor(app, part.folder)];
    if (rank === APP || rank === SHARED) return { name, files: [start, ...(rank === APP ? loose.top : loose.bottom)] };
    if (rank === undefined || (part.files.length > 0 && divide(part).folders.length === 0))
      return { name, files: start };
    const files = `${start}/<${placeholderFor(name)}>`;
    return {
      name,
      files,
      ifPresent: below(start, LOOSE_FILES),
      ...settingsOf(part, part.files.length > 0 ? [part] : sliced),
    };
  });
  const found = present.filter((each) => rankOf(each) !== undefined).map(({ folder }) => nameOf(folder));
  return {
    app: { ...app, files: [...divide(app).loose, ...present.flatMap(({ files }) => files)] },
    why: `${app.folder || "The root folder"} has the folders of Feature-Sliced Design (${found.join(", ")}), so they get its standard order, and the slices of a layer may not import each other.`,
    layers,
  };
}

/** Settings for a layer of slices, to suit those in `models`: the layer itself, or the others if it is empty. */
function settingsOf(layer: App, models: readonly App[]): Partial<DraftLayer> {
  const { tree } = layer;
  const paths = models.flatMap(({ folder, files }) => files.map(({ path }) => relativePath(folder, path).split("/")));
  const extensions = paths.flat().some(isTypeScript) ? ["ts", "tsx"] : ["js", "jsx"];
  const inSlices = paths.filter((path) => path.length > 1);
  // An index inside a segment, such as `ui/index.ts`, is not the slice's entry.
  const indexes = inSlices
    .filter((path) => !path.slice(1).some((name) => SEGMENTS.includes(name)))
    .flatMap((path) => path.slice(-1))
    .filter((name) => name.startsWith("index."));
  const index = withBraces([...extensions.map((each) => `index.${each}`), ...indexes]);
  const hasMarker =
    indexes.length > 0 || inSlices.some((path) => path.slice(1, -1).some((name) => SEGMENTS.includes(name)));
  const hasMocks = tree.paths.some((path) =>
    pathIn(layer.folder, relativePath(tree.root, path))?.includes("/__mocks__/"),
  );
  const hasCrossImports = rankOf(layer) === ENTITIES || layer.files.some(({ path }) => path.includes("/@x"));
  return {
    ...(hasMarker && { markers: [...index, ...SEGMENTS] }),
    // The app layer imports each slice's mocks to start them, so those are entries too.
    ...(indexes.length > 0 && { entry: oneOrMany([...index, ...(hasMocks ? ["**/__mocks__"] : [])]) }),
    isolated: hasCrossImports ? { except: `@x/<${placeholderFor(plainName(layer))}>{,.*}` } : true,
  };
}
