// `explain` and `where` are asked before a file is written, so they judge paths that need not be on disk.
import { isSource } from "../base/file-kinds.js";
import { byFrequency } from "../base/maps.js";
import { childOf, extensionOf, isInside, nameOf, parentOf } from "../base/paths.js";
import { SetupError } from "../base/setup-error.js";
import type { Disk } from "../disk/disk.js";
import { fileToCheck, type FileToCheck } from "../check/file-to-check.js";
import { needsLayer } from "../architecture/needs-layer.js";
import { RULES } from "../rules/index.js";
import { NO_LAYERS } from "./files.js";
import type { FileConfig, Host } from "./host.js";

/** The name of a file that stands for any new one. A message may show it. */
export const NEW_FILE = "new-file";

const USUAL_EXTENSIONS = [".ts", ".js", ".tsx", ".jsx", ".vue", ".svelte", ".astro"];
/** So many files show which extensions a folder uses. */
const SAMPLE = 100;

export interface PlannedFile extends FileToCheck {
  /** The names of the rules that refuse nothing: those that are meant as warnings, unless the config raises them. */
  readonly warnings: readonly string[];
}

/** Undefined if ESLint would not run these rules on it. */
export async function lintedFileAt(host: Host, path: string): Promise<PlannedFile | undefined> {
  const config = await host.configFor(path);
  return config?.activeRules.size ? plannedFile(host, path, config) : undefined;
}

/** A style sheet or a file that ESLint ignores has a layer too. It is judged under the config of the project's root. */
export async function unlintedFileAt(host: Host, path: string): Promise<PlannedFile> {
  const config = await host.configFor(childOf(host.folder, "index.js"));
  if (!config?.activeRules.size) throw new SetupError(NO_LAYERS);
  return plannedFile(host, path, config);
}

function plannedFile(host: Host, path: string, { settings, rules, activeRules }: FileConfig): PlannedFile {
  const warnings = RULES.filter((rule) => rule.severity === "warn" && rules[rule.name]?.severity !== 2).map(
    ({ name }) => name,
  );
  return { ...fileToCheck(host.project, { filename: path, cwd: host.cwd, settings }, activeRules), warnings };
}

export function isInSomeLayer({ path, architectures }: FileToCheck): boolean {
  return architectures.applyingTo(path).some((architecture) => architecture.file(path).place);
}

/**
 * The new files that a folder could get: one for each extension of the code in or near it, since a pattern may go by
 * that. Those in a layer are preferred, with another extension if need be. The most usual comes first.
 */
export async function newFilesIn(host: Host, folder: string): Promise<PlannedFile[]> {
  const filesWith = async (extensions: readonly string[]): Promise<PlannedFile[]> => {
    const paths = extensions.map((extension) => childOf(folder, NEW_FILE + extension));
    return (await Promise.all(paths.map((path) => lintedFileAt(host, path)))).filter((file) => file !== undefined);
  };
  const likely = await filesWith(extensionsNear(host, folder));
  if (likely.some(isInSomeLayer)) return likely.filter(isInSomeLayer);
  const others = await filesWith(USUAL_EXTENSIONS);
  const layered = others.find(isInSomeLayer);
  return layered ? [layered] : likely.length > 0 ? likely : others.slice(0, 1);
}

/** Those of the code below a folder, or else below the nearest one above it that has any. */
function extensionsNear(host: Host, folder: string): string[] {
  const extensions = byFrequency(sampleOfCode(host.project.disk, folder).map(extensionOf));
  if (extensions.length > 0) return extensions;
  return isInside(host.folder, parentOf(folder)) && parentOf(folder) !== folder
    ? extensionsNear(host, parentOf(folder))
    : [];
}

function sampleOfCode(disk: Disk, folder: string): string[] {
  const sample: string[] = [];
  for (const path of disk.walk(folder, (each) => !nameOf(each).startsWith(".")))
    if (isSource(path) && needsLayer(disk, path) && sample.push(path) === SAMPLE) break;
  return sample;
}
