// Reads the imports of a project that has no layers yet.
import { isDeclaration } from "../base/file-kinds.js";
import { isInside, nameOf, parentOf } from "../base/paths.js";
import { needsLayer } from "../architecture/needs-layer.js";
import { withProgress } from "../host/progress.js";
import type { KnownPackages } from "./convert/packages.js";
import type { Tree } from "./tree.js";

export interface SurveyedFile {
  /** From the root. */
  readonly path: string;
  /** The path of each import that leads to a project file. */
  readonly imports: readonly string[];
  readonly usesPackages: boolean;
  readonly usesDriver: boolean;
}

export interface Survey {
  /** The code that layers are for: no tests, tool configs, build output or dot folders. */
  readonly files: readonly SurveyedFile[];
  readonly packages: KnownPackages;
}

/** `sources` are absolute paths, of which those below `start` may get a layer. */
export function survey(tree: Tree, start: string, sources: readonly string[]): Survey {
  const { disk, resolver } = tree.project;
  const architecture = tree.architectureOf({ layers: [{ name: "all", files: "." }] });
  const manifests = tree.paths.flatMap(
    (path) => (nameOf(path) === "package.json" && resolver.manifests.in(parentOf(path))) || [],
  );
  const installed = new Set(manifests.flatMap(({ dependencies }) => [...dependencies.keys()]));
  const files: SurveyedFile[] = [];
  for (const absolute of withProgress("Reading", sources)) {
    const file = architecture.file(absolute);
    const targets = architecture.targetsOfFile(absolute);
    for (const { kind, name } of targets) if (kind === "package" || kind === "builtin") installed.add(name);
    const isHidden = file.segments.some((name) => name.startsWith("."));
    const isOutput = tree.trackedOutput.some((folder) => isInside(folder, absolute));
    // A declaration file needs no layer, but in one its imports are judged.
    const counts = needsLayer(disk, absolute) || (isDeclaration(absolute) && targets.length > 0);
    if (!isInside(start, absolute) || isHidden || isOutput || file.isUncheckedTest || !counts) continue;
    files.push({
      path: file.path,
      imports: targets.flatMap((target) => (target.kind === "file" ? target.file.path : [])),
      usesPackages: targets.some(({ kind }) => kind !== "file" && kind !== "builtin"),
      usesDriver: targets.some(({ isDriver }) => isDriver),
    });
  }
  // An import of a file in another package of the project also goes by that package's name.
  const members = manifests.length > 1 ? manifests.flatMap(({ name }) => name ?? []) : [];
  return {
    files,
    packages: { installed: [...installed].filter((name) => !members.some((each) => isInside(each, name))), members },
  };
}
