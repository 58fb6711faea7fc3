import { recordIn } from "../base/json-values.js";
import { childOf } from "../base/paths.js";
import type { Memo } from "../disk/cache.js";
import type { Disk } from "../disk/disk.js";
import { readJson, type JsonFile } from "../disk/json.js";
import type { Landmarks } from "./landmarks.js";

const DEPENDENCY_FIELDS = ["peerDependencies", "optionalDependencies", "devDependencies", "dependencies"];

export interface Manifest extends JsonFile {
  readonly folder: string;
  readonly name: string | undefined;
  /** From a package's name to its version, of every kind of dependency. */
  readonly dependencies: ReadonlyMap<string, string>;
  /** Those that are not only among `devDependencies`. */
  readonly runtimeDependencies: ReadonlySet<string>;
}

/** The project's package.json files. */
export class Manifests {
  readonly in: Memo<Manifest | undefined>;
  /** Nearest first. */
  readonly above: Memo<readonly Manifest[]>;
  /** The nearest manifest with a name. One without only sets the module type of a folder. */
  readonly packageOf: Memo<Manifest | undefined>;

  constructor(disk: Disk, landmarks: Landmarks) {
    this.in = disk.cache.lasting((folder) => readManifest(disk, folder));
    this.above = landmarks.upward(this.in);
    this.packageOf = disk.cache.brief((folder) => {
      const manifests = this.above(folder);
      return manifests.find(({ name }) => name !== undefined) ?? manifests[0];
    });
  }
}

function readManifest(disk: Disk, folder: string): Manifest | undefined {
  const path = childOf(folder, "package.json");
  if (!disk.isFile(path)) return undefined;
  const file = readJson(disk, path);
  const entriesIn = (fields: readonly string[]): [string, unknown][] =>
    fields.flatMap((field) => Object.entries(recordIn(file.json[field])));
  const entries = entriesIn(DEPENDENCY_FIELDS);
  const atRunTime = entriesIn(DEPENDENCY_FIELDS.filter((field) => field !== "devDependencies"));
  return {
    ...file,
    folder,
    name: typeof file.json.name === "string" ? file.json.name : undefined,
    dependencies: new Map(entries.map(([name, version]) => [name, typeof version === "string" ? version : ""])),
    runtimeDependencies: new Set(atRunTime.map(([name]) => name)),
  };
}
