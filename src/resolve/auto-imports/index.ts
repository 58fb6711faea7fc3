// Finds the generated lists of auto-imports that hold for a file.
import { isDeclaration, SCRIPT_ENDING } from "../../base/file-kinds.js";
import { nameOf, parentOf, resolvePath } from "../../base/paths.js";
import type { Memo } from "../../disk/cache.js";
import type { Disk } from "../../disk/disk.js";
import { readAutoImportList, type AutoImportList } from "../../syntax/auto-imports/list.js";
import type { ConfigFolders } from "../config-folders.js";
import { hasGeneratedName } from "../generated.js";
import type { Manifests } from "../manifests.js";
import type { NuxtProjects } from "../nuxt.js";
import { isRelative } from "../specifier.js";
import { nitroFinder, nuxtFinder } from "./frameworks.js";
import { scanner, type Scan } from "./scan.js";
import type { Tool } from "./tool.js";
import { unpluginFinder } from "./unplugin.js";

export interface ListFile extends AutoImportList {
  readonly path: string;
  readonly isOfFramework: boolean;
}

/** A tool whose list is missing, or else out of date. */
export interface UnknownAutoImports {
  readonly tool: Tool;
  /** A file that the list names, and that does not exist. */
  readonly gone?: string;
}

export class AutoImports {
  readonly #goneFrom: Memo<string | undefined>;
  readonly #toolsFor: Memo<readonly Tool[]>;
  readonly #read: Memo<AutoImportList>;
  readonly #scan: Memo<AutoImportList, Scan>;

  constructor(disk: Disk, configFolders: ConfigFolders, manifests: Manifests, nuxt: NuxtProjects) {
    const nuxtAround = nuxtFinder(disk, configFolders, nuxt);
    const nitroAround = nitroFinder(disk, configFolders, manifests);
    const unpluginsAround = unpluginFinder(disk, manifests);
    const toolsBelow: Memo<readonly Tool[]> = disk.cache.brief((configFolder) => [
      ...nitroAround(configFolder),
      ...unpluginsAround(configFolder),
    ]);
    this.#toolsFor = (folder): readonly Tool[] => {
      const configFolder = configFolders.nearest(folder);
      const tool = nuxtAround(folder);
      return tool
        ? [tool, ...toolsBelow(configFolder).filter(({ lists }) => lists.length > 0)]
        : toolsBelow(configFolder);
    };
    this.#read = disk.cache.lasting((path) => {
      const text = disk.readText(path);
      return readAutoImportList(typeof text === "string" ? text : "");
    });
    this.#scan = scanner(disk);
    this.#goneFrom = disk.cache.lasting((path) => firstGoneFrom(disk, path, this.#read(path)));
  }

  /**
   * If two lists have the same name, the first counts. After the lists on disk come those that each tool would write if
   * it ran now.
   */
  listsFor(file: string): ListFile[] {
    const tools = this.#toolsFor(parentOf(file));
    return [
      ...tools.flatMap(({ lists, isFramework }) =>
        lists.map((path) => ({ ...this.#read(path), path, isOfFramework: isFramework })),
      ),
      ...tools.flatMap(({ lists: [path], isFramework, scannedFolders }) =>
        path === undefined
          ? []
          : { ...this.#scan({ folders: scannedFolders(), path }), path, isOfFramework: isFramework },
      ),
    ];
  }

  /** Whether a file is a list that a bundler's plugin has written among the project's code. */
  isList(file: string): boolean {
    return (
      isDeclaration(file) &&
      this.#toolsFor(parentOf(file)).some(({ lists, isFramework }) => !isFramework && lists.includes(file))
    );
  }

  /** The tools whose auto-imports are not known for the files of a folder. */
  unknownIn(folder: string): UnknownAutoImports[] {
    return this.#toolsFor(folder).flatMap((tool) => {
      if (tool.lists.length === 0) return tool.importsProjectFiles() ? { tool } : [];
      // A bundler's plugin never removes the names of deleted files, so such a name does not show that its list is out
      // of date.
      const gone = tool.isFramework ? tool.lists.map((path) => this.#goneFrom(path)).find(Boolean) : undefined;
      return gone === undefined ? [] : { tool, gone };
    });
  }
}

/** The first project file that a list names and that does not exist. A list leaves most extensions out. */
function firstGoneFrom(disk: Disk, path: string, list: AutoImportList): string | undefined {
  const specifiers = Object.values(list).flatMap((names) =>
    [...names.values()].flat().map(({ specifier }) => specifier),
  );
  return [...new Set(specifiers.filter(isRelative))]
    .map((specifier) => resolvePath(parentOf(path), specifier))
    .filter((file) => !file.includes("/node_modules/") && !hasGeneratedName(file))
    .find(
      (file) =>
        ![...disk.list(parentOf(file)).children.keys()].some((name) =>
          `${name}.`.startsWith(`${nameOf(file).replace(SCRIPT_ENDING, "")}.`),
        ),
    );
}
