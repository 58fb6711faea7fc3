// Prisma generates its client into the project, where no package name shows that it is a database driver.
import { childOf, nameOf, parentOf, resolvePath } from "../base/paths.js";
import type { Memo } from "../disk/cache.js";
import type { Disk } from "../disk/disk.js";
import type { Manifests } from "./manifests.js";

/** Of the generated files, those that export `PrismaClient`. Others, such as `enums.ts`, are meant for any code. */
const CLIENT_FILE = /^(?:client|index|default|edge|wasm)\.[^/]+$/;

const SCHEMA_FOLDERS = [".", "prisma", "prisma/schema"];
const GENERATOR = /^\s*generator\s+\w+\s*\{([^]*?)^\s*\}/gm;
const IS_CLIENT = /^\s*provider\s*=\s*"prisma-client(?:-js)?"/m;
const OUTPUT = /^\s*output\s*=\s*"([^"]+)"/m;

/** Tells whether a file is a generated client, by the schemas in and near the folders above it. It need not exist yet. */
export function prismaClients(disk: Disk, manifests: Manifests): (file: string) => boolean {
  const outputsOf = (schema: string): string[] => {
    const text = disk.readText(schema);
    return [...(typeof text === "string" ? text : "").matchAll(GENERATOR)].flatMap(([, block = ""]) => {
      const output = IS_CLIENT.test(block) ? OUTPUT.exec(block)?.[1] : undefined;
      return output === undefined ? [] : disk.realPath(resolvePath(parentOf(schema), output));
    });
  };
  const outputsAbove: Memo<readonly string[]> = disk.cache.brief((folder) => {
    const schemas = SCHEMA_FOLDERS.map((each) => resolvePath(folder, each)).flatMap((each) =>
      [...disk.list(each).children.keys()]
        .filter((name) => name.endsWith(".prisma"))
        .map((name) => childOf(each, name)),
    );
    return [...schemas.flatMap(outputsOf), ...(usesPrisma(parentOf(folder)) ? outputsAbove(parentOf(folder)) : [])];
  });
  const usesPrisma = (folder: string): boolean =>
    parentOf(folder) !== folder &&
    manifests
      .above(folder)
      .some(({ dependencies }) => dependencies.has("prisma") || dependencies.has("@prisma/client"));
  return (file) => {
    const folder = parentOf(file);
    return CLIENT_FILE.test(nameOf(file)) && usesPrisma(folder) && outputsAbove(folder).includes(folder);
  };
}
