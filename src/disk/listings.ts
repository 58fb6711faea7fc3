import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { normalizePath } from "../base/paths.js";

/** Runs someone else's code, and adds each folder that it lists to `listed`. */
export async function notingListings<Result>(listed: Set<string>, run: () => Promise<Result>): Promise<Result> {
  const { readdirSync } = fs;
  fs.readdirSync = new Proxy(readdirSync, {
    apply(list, self, input: [fs.PathLike]): unknown {
      const [path] = input;
      listed.add(normalizePath(resolve(path instanceof URL ? fileURLToPath(path) : String(path))));
      return Reflect.apply(list, self, input);
    },
  });
  syncBuiltinESMExports();
  try {
    return await run();
  } finally {
    fs.readdirSync = readdirSync;
    syncBuiltinESMExports();
  }
}
