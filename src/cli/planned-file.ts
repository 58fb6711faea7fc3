// `explain` and `where` are asked before a file is written, so they judge paths that need not be on disk.
import { childOf } from "../base/paths.js";
import { SetupError } from "../base/setup-error.js";
import type { FileToCheck } from "../engine/check-file.js";
import { NO_LAYERS } from "./files.js";
import type { Host } from "./host.js";

/** The name of a file that stands for any new one. A message may show it. */
export const NEW_FILE = "new-file";

const EXTENSIONS = ["ts", "js", "tsx", "jsx", "mts", "mjs", "cts", "cjs", "vue", "svelte", "astro"];

/** Undefined if ESLint would not run these rules on it. */
export async function lintedFileAt(host: Host, path: string): Promise<FileToCheck | undefined> {
  const config = await host.configFor(path);
  return config?.rules.size ? host.project.fileToCheck(path, host.cwd, config.setting, config.rules) : undefined;
}

/** A style sheet or a file that ESLint ignores has a layer too. It is judged under the config of the project's root. */
export async function unlintedFileAt(host: Host, path: string): Promise<FileToCheck> {
  const config = await host.configFor(childOf(host.folder, "index.js"));
  if (!config?.rules.size) throw new SetupError(NO_LAYERS);
  return host.project.fileToCheck(path, host.cwd, config.setting, config.rules);
}

export function isInSomeLayer({ path, architectures }: FileToCheck): boolean {
  return architectures.some((architecture) => architecture.file(path).place);
}

/** The path of a new file in a folder. A pattern may go by the extension, so one that gets a layer is preferred. */
export async function newFileIn(host: Host, folder: string): Promise<string> {
  const paths = EXTENSIONS.map((extension) => childOf(folder, `${NEW_FILE}.${extension}`));
  let firstLinted: string | undefined;
  for (const path of paths) {
    const file = await lintedFileAt(host, path);
    if (file && isInSomeLayer(file)) return path;
    if (file) firstLinted ??= path;
  }
  return firstLinted ?? paths[0]!;
}
