// Feature-Sliced Design: layers with fixed names, and slices within them.
import { isTypeScript } from "../../base/file-kinds.js";
import { isInside, nameOf, relativePath } from "../../base/paths.js";
import { divide, filePart, folderParts, type Part } from "../infer/parts.js";
import { proposeLayers } from "../infer/propose.js";
import { oneOrMany, placeholderFor, withBraces } from "../patterns/text.js";
import type { Call } from "../plan.js";
import type { SurveyedFile } from "../survey.js";
import type { Tree } from "../tree.js";

/** Top first. Under Next.js, whose router reads `pages`, that layer goes by another name. */
const LAYERS = [
  /^app$/,
  /^processes$/,
  /^(?:pages|views|screens)$/,
  /^widgets$/,
  /^features$/,
  /^entities$/,
  /^shared$/,
];
const [APP, PAGES, WIDGETS, FEATURES, ENTITIES, SHARED] = [0, 2, 3, 4, 5, 6];
const SEGMENTS = ["ui", "model", "api", "lib", "config"];

/** Some teams number the folders, or hide them from a router with an underscore. */
function plainName(folder: string): string {
  return nameOf(folder).replace(/^\d*[_.-]?/, "");
}

export function featureSliced(tree: Tree, source: string, files: readonly SurveyedFile[]): Call | undefined {
  const { loose, folders } = divide(source, files);
  const rankOf = (folder: string): number => LAYERS.findIndex((name) => name.test(plainName(folder)));
  const ranks = new Set([...folders.keys()].map(rankOf).filter((rank) => rank >= 0));
  const hasSlices = ranks.has(ENTITIES) || ranks.has(WIDGETS) || (ranks.has(APP) && ranks.has(PAGES));
  const hasBottom = ranks.has(SHARED) || (ranks.has(FEATURES) && ranks.has(ENTITIES) && ranks.has(WIDGETS));
  if (ranks.size < 3 || !hasSlices || !hasBottom) return undefined;

  const parts = [...folders].flatMap(([path, own]): Part[] => {
    const [rank, name] = [rankOf(path), plainName(path)];
    if (rank < 0) return folderParts(path, own);
    const inside = divide(path, own);
    if (rank === APP || rank === SHARED || inside.folders.size === 0)
      return [{ path, kind: "folder", name, rank, settings: {} }];
    return [
      {
        path,
        kind: "peers",
        name,
        rank,
        settings: slicedSettings(tree, path, own, rank),
        hasLooseFiles: inside.loose.length > 0,
      },
    ];
  });
  const found = [...folders.keys()].filter((folder) => rankOf(folder) >= 0).map(nameOf);
  const why = `${source || "The root"} has the folders of Feature-Sliced Design (${found.join(", ")}), so they get its order, and slices are closed to each other.`;
  return proposeLayers([...loose.map(filePart), ...parts], files, why);
}

function slicedSettings(tree: Tree, folder: string, files: readonly SurveyedFile[], rank: number): Part["settings"] {
  const paths = files.map(({ path }) => relativePath(folder, path).split("/"));
  const extensions = files.some(({ path }) => isTypeScript(path)) ? ["ts", "tsx"] : ["js", "jsx"];
  const inSlices = paths.filter((path) => path.length > 1);
  // A slice's own index lies above its segments.
  const indexes = inSlices
    .filter((path) => !path.slice(1).some((name) => SEGMENTS.includes(name)))
    .flatMap((path) => path.slice(-1))
    .filter((name) => name.startsWith("index."));
  const index = withBraces([...extensions.map((each) => `index.${each}`), ...indexes]);
  const hasMarker =
    indexes.length > 0 || inSlices.some((path) => path.slice(1, -1).some((name) => SEGMENTS.includes(name)));
  const hasMocks = tree.paths.some(
    (path) => isInside(folder, relativePath(tree.root, path)) && path.includes("/__mocks__/"),
  );
  const hasCrossImports = rank === ENTITIES || paths.some((path) => path.includes("@x"));
  return {
    ...(hasMarker && { markers: [...index, ...SEGMENTS] }),
    // The app starts the mocks of each slice.
    ...(indexes.length > 0 && { entry: oneOrMany([...index, ...(hasMocks ? ["**/__mocks__"] : [])]) }),
    isolated: hasCrossImports ? { except: `@x/<${placeholderFor(plainName(folder))}>{,.*}` } : true,
  };
}
