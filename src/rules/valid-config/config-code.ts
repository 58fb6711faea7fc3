// A rule cannot ask ESLint about another config, and to run one could do anything. So this reads its code.
import { getOrAdd } from "../../base/maps.js";
import { PACKAGE_NAME } from "../../config/settings.js";
import type { Memo } from "../../disk/cache.js";
import { isUnreadable } from "../../disk/disk.js";
import type { Architecture } from "../../graph/architecture.js";
import { packageNameOf } from "../../graph/target.js";
import { splitPackage } from "../../resolve/specifier.js";
import { codeBehind } from "../../syntax/code-behind.js";
import { parseTree } from "../../syntax/parse.js";

/** All the code of the project that an ESLint config is made from. */
export interface ConfigCode {
  readonly text: string;
  /** The files that it stands in. */
  readonly files: readonly string[];
  /** The files in which that code uses the plugin, and the installed packages that it uses and that depend on the plugin. */
  readonly declarers: readonly string[];
}

export function readConfigCode(architecture: Architecture, config: string): ConfigCode {
  const { ruleCaches, disk } = architecture;
  const create = (): Memo<ConfigCode> => disk.cache.brief((path) => followConfig(architecture, path));
  return (getOrAdd(ruleCaches, "config code", create) as Memo<ConfigCode>)(config);
}

function followConfig(architecture: Architecture, config: string): ConfigCode {
  const { sources, resolver } = architecture;
  const wanted = new Map<string, readonly [file: string, name: string | undefined]>([[config, [config, "default"]]]);
  const declarers = new Set<string>();
  let text = "";
  for (const [file, exported] of wanted.values()) {
    const from = architecture.file(file);
    const script = sources.script(file);
    if (isUnreadable(script)) continue;
    const tree = from.isSource ? parseTree(script) : "";
    if (typeof tree === "string") {
      // The layers may be in a JSON file.
      text += script.code;
      continue;
    }
    const { statements, imports } = codeBehind(tree, exported);
    text += statements.map(({ range }) => script.code.slice(...range)).join("\n");
    for (const { reference, name } of imports) {
      for (const target of architecture.targetsFrom(from)(reference)) {
        const home =
          target.kind === "package"
            ? resolver.packages.folderOf(from.folder.absolute, splitPackage(target.name)[0])
            : undefined;
        if ([reference.specifier, packageNameOf(target)].includes(PACKAGE_NAME) || name === "defineLayers")
          declarers.add(file);
        else if (home !== undefined && resolver.manifests.in(home)?.dependencies.has(PACKAGE_NAME))
          declarers.add(target.name);
        else if (target.kind === "file") wanted.set(`${target.file.absolute}\0${name}`, [target.file.absolute, name]);
      }
    }
  }
  return { text, files: [...wanted.values()].map(([file]) => file), declarers: [...declarers] };
}
