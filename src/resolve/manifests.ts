import { objectIn, strings } from "../base/json-values.js";
import { childOf } from "../base/paths.js";
import type { Memo } from "../disk/cache.js";
import type { Disk } from "../disk/disk.js";
import { readJson, type JsonFile } from "../disk/json.js";
import type { ConfigFolders } from "./config-folders.js";

const DEPENDENCY_FIELDS = ["peerDependencies", "optionalDependencies", "devDependencies", "dependencies"];
/** What a package.json may have that only describes the files of a folder, as `{ "type": "module" }` does. */
const FOLDER_FIELDS = /^(?:type|sideEffects|imports|\/\/.*)$/;

export interface Manifest extends JsonFile {
  readonly folder: string;
  readonly name: string | undefined;
  /** Set if it only says how the files of its folder are loaded. They still belong to the package around it. */
  readonly onlySetsType: boolean;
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
  /** As `above`, without those that only set the module type within another. */
  readonly packagesAbove: Memo<readonly Manifest[]>;
  /** The nearest of those with a name, or else the nearest. */
  readonly packageOf: Memo<Manifest | undefined>;

  constructor(disk: Disk, configFolders: ConfigFolders) {
    this.in = disk.cache.lasting((folder) => readManifest(disk, folder));
    this.above = configFolders.upward(this.in);
    this.packagesAbove = disk.cache.brief((folder) =>
      this.above(folder).filter(({ onlySetsType }, index, all) => !onlySetsType || index === all.length - 1),
    );
    this.packageOf = disk.cache.brief((folder) => {
      const manifests = this.packagesAbove(folder);
      return manifests.find(({ name }) => name !== undefined) ?? manifests[0];
    });
  }
}

function readManifest(disk: Disk, folder: string): Manifest | undefined {
  const path = childOf(folder, "package.json");
  if (!disk.isFile(path)) return undefined;
  const file = readJson(disk, path);
  const bundled = strings(file.json.bundleDependencies ?? file.json.bundledDependencies);
  const dependencies = new Map(bundled.map((name) => [name, ""]));
  const runtimeDependencies = new Set(bundled);
  for (const field of DEPENDENCY_FIELDS) {
    for (const [name, version] of Object.entries(objectIn(file.json[field]))) {
      dependencies.set(name, typeof version === "string" ? version : "");
      if (field !== "devDependencies") runtimeDependencies.add(name);
    }
  }
  const fields = Object.keys(file.json);
  return {
    ...file,
    folder,
    name: typeof file.json.name === "string" ? file.json.name : undefined,
    onlySetsType: !file.unreadable && fields.length > 0 && fields.every((field) => FOLDER_FIELDS.test(field)),
    dependencies,
    runtimeDependencies,
  };
}
