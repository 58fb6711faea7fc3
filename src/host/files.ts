// The files that `eslint` would lint, each with its layers.
import { Minimatch } from "minimatch";
import { isComponent, isTypeScript } from "../base/file-kinds.js";
import { getOrAdd } from "../base/maps.js";
import { isInside, nameOf, parentOf, relativePath, resolvePath } from "../base/paths.js";
import { SetupError } from "../base/setup-error.js";
import { compareText, quote } from "../base/text.js";
import { fileToCheck, type FileToCheck } from "../check/file-to-check.js";
import type { Architecture, Architectures } from "../architecture/architecture.js";
import type { FileConfig, Host } from "./host.js";
import { withProgress } from "./progress.js";

export interface LintedFile {
  /** As ESLint knows it, which may be by way of a link. */
  readonly path: string;
  readonly config: FileConfig;
  /** Absent where none of the plugin's rules is on. */
  readonly toCheck: FileToCheck | undefined;
}

export type CheckedFile = LintedFile & { readonly toCheck: FileToCheck };

export const NO_LAYERS =
  "the ESLint config declares no layers for these files. Add defineLayers({ layers: [...] }) to it, or run `layer-boundaries init`.";

async function filesUnder(host: Host, top: string): Promise<string[]> {
  const { disk } = host.project;
  const files: string[] = [];
  const starts = [top];
  for (const start of starts) {
    const nested: string[] = [];
    const enters = (folder: string): boolean => {
      const { problem } = disk.list(folder);
      if (problem !== undefined || host.project.eslintConfigs.nearestFolder(folder) === folder) nested.push(folder);
      return nested.at(-1) !== folder;
    };
    for (const file of disk.walk(start, enters)) files.push(file);
    for (const folder of nested) {
      const { problem } = disk.list(folder);
      if (problem === undefined && (await host.entersFolder(folder))) starts.push(folder);
      if (problem !== undefined && (await host.configFor(`${folder}/index.js`))) {
        throw new SetupError(
          `the folder ${folder} ${problem}. Make it readable, or add it to the ignores of the ESLint config.`,
        );
      }
    }
  }
  return files;
}

async function filesNamedBy(host: Host, typed: string): Promise<string[]> {
  const { disk } = host.project;
  const path = resolvePath(host.cwd, typed);
  if (disk.isFile(path)) return [path];
  if (disk.isFolder(path)) return filesUnder(host, path);
  const start = isInside(host.cwd, path) ? host.cwd.length : 0;
  const wildcard = path.slice(start).search(/[*?{[]/);
  if (wildcard < 0) return [];
  const folder = parentOf(path.slice(0, start + wildcard));
  const matcher = new Minimatch(relativePath(folder, path), { dot: true, nocomment: true });
  return (await filesUnder(host, folder)).filter((file) => matcher.match(relativePath(folder, file)));
}

/**
 * Without paths, the whole project, which must have layers. It refuses a missing path, and a baseline that cannot be read.
 * `onFound` gets each file at once, so that work on it can start.
 */
export async function lintedFiles(
  host: Host,
  paths: readonly string[],
  onFound?: (file: LintedFile) => void,
): Promise<LintedFile[]> {
  const files = new Map<string, LintedFile>();
  for (const typed of paths.length > 0 ? paths : [host.folder]) {
    const named = await filesNamedBy(host, typed);
    const whole = resolvePath(host.cwd, typed);
    if (named.length === 0 && !host.project.disk.list(parentOf(whole)).children.has(nameOf(whole)))
      throw new SetupError(`no file matches ${quote(typed)}. Correct the path, which starts at ${host.cwd}.`);
    for (const path of withProgress("Reading the config", named)) {
      const file = files.has(path) ? undefined : await lintedFile(host, path);
      if (!file) continue;
      files.set(path, file);
      onFound?.(file);
    }
  }
  const linted = [...files.values()].sort((a, b) => compareText(a.path, b.path));
  if (paths.length === 0 && !linted.some(({ toCheck }) => toCheck)) throw new SetupError(NO_LAYERS);
  for (const root of rootsOf(linted).keys()) requireSoundBaseline(host, root);
  return linted;
}

export async function lintedFile(host: Host, path: string): Promise<LintedFile | undefined> {
  if (host.namedConfig === undefined && host.project.eslintConfigs.nearestFolder(parentOf(path)) === undefined)
    return undefined;
  const own = await host.configFor(path);
  if (!own) return undefined;
  // A processor's code blocks have a config of their own.
  const block = own.hasProcessor && own.activeRules.size === 0 ? await host.configFor(`${path}/0.js`) : undefined;
  const config = block ? { ...block, hasProcessor: true } : own;
  const { settings, activeRules } = config;
  if (activeRules.size === 0) return config.parser === "none" ? undefined : { path, config, toCheck: undefined };
  return { path, config, toCheck: fileToCheck(host.project, { filename: path, cwd: host.cwd, settings }, activeRules) };
}

export function isCheckedFile(file: LintedFile | undefined): file is CheckedFile {
  return file?.toCheck !== undefined;
}

/** Whether ESLint could parse a file. */
export function hasParser({ path, config: { parser } }: LintedFile): boolean {
  return parser === "own" || (parser === "default" && !isTypeScript(path) && !isComponent(path));
}

export function requireSoundBaseline({ project }: Host, root: string): void {
  const { fault, path } = project.baselineAt(root);
  if (fault !== undefined) throw new SetupError(`${path} ${fault}`);
}

/** The distinct sets of architectures that the files have. */
export function architecturesOf(files: readonly LintedFile[]): Architectures[] {
  return [...new Set(files.flatMap(({ toCheck }) => toCheck?.architectures ?? []))];
}

/** The roots of all architectures that any of the files has, each with one of its architectures. */
export function rootsOf(files: readonly LintedFile[]): Map<string, Architecture> {
  const roots = new Map<string, Architecture>();
  for (const architecture of architecturesOf(files).flatMap(({ all }) => all))
    getOrAdd(roots, architecture.root, () => architecture);
  return roots;
}
