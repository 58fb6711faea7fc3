// Finds the generated lists of auto-imports that hold for a file.
import { isDeclaration } from "../../base/file-kinds.js";
import { parentOf } from "../../base/paths.js";
import type { Memo } from "../../disk/cache.js";
import type { Disk } from "../../disk/disk.js";
import { readAutoImportList, type AutoImportList } from "../../syntax/auto-imports/list.js";
import type { Landmarks } from "../landmarks.js";
import type { Manifests } from "../manifests.js";
import type { NuxtProjects } from "../nuxt.js";
import { nitroFinder, nuxtTool } from "./frameworks.js";
import type { Tool } from "./tool.js";
import { unpluginFinder } from "./unplugin.js";

export interface ListFile extends AutoImportList {
  readonly path: string;
  readonly isOfFramework: boolean;
}

export class AutoImports {
  readonly #toolsFor: Memo<readonly Tool[]>;
  readonly #read: Memo<AutoImportList>;

  constructor(disk: Disk, landmarks: Landmarks, manifests: Manifests, nuxt: NuxtProjects) {
    const nitroAround = nitroFinder(disk, landmarks, manifests);
    const unpluginsAround = unpluginFinder(disk, manifests);
    const toolsBelow: Memo<readonly Tool[]> = disk.cache.brief((landmark) => [
      ...nitroAround(landmark),
      ...unpluginsAround(landmark),
    ]);
    this.#toolsFor = (folder): readonly Tool[] => {
      const landmark = landmarks.nearest(folder);
      const tool = nuxtTool(disk, nuxt.around(landmark), folder);
      return tool ? [tool, ...toolsBelow(landmark).filter(({ lists }) => lists.length > 0)] : toolsBelow(landmark);
    };
    this.#read = disk.cache.lasting((path) => {
      const text = disk.readText(path);
      return readAutoImportList(typeof text === "string" ? text : "");
    });
  }

  listsFor(file: string): ListFile[] {
    return this.#toolsFor(parentOf(file)).flatMap(({ lists, isFramework }) =>
      lists.map((path) => ({ ...this.#read(path), path, isOfFramework: isFramework })),
    );
  }

  /** Whether a file is a list that a bundler's plugin has written among the project's code. */
  isList(file: string): boolean {
    return (
      isDeclaration(file) &&
      this.#toolsFor(parentOf(file)).some(({ lists, isFramework }) => !isFramework && lists.includes(file))
    );
  }

  /** The tools that would import project files into those of a folder, and that have written no list. */
  withoutList(folder: string): Tool[] {
    return this.#toolsFor(folder).filter((tool) => tool.lists.length === 0 && tool.importsProjectFiles());
  }
}
