// Faults in the config are reported in the config file, but `eslint src` never lints that. So one source file of each
// architecture repeats them. A rule cannot ask ESLint what it lints, so this picks the file that is least likely to be
// ignored.
import { isComponent, isOutputName, isTypeScript } from "../base/file-kinds.js";
import { groupBy, oncePer } from "../base/maps.js";
import { childOf, isInside } from "../base/paths.js";
import { judgedPatternsOf } from "../config/policy.js";
import { isValidConfigDisabled } from "../syntax/disable-comments.js";
import type { Architecture, Architectures } from "./architecture.js";
import { isJudged } from "./bans.js";
import { guessEslintIgnores } from "./eslint-ignores.js";
import { needsLayer } from "./needs-layer.js";
import type { PlacedFile } from "./placed.js";

const FILES_TO_TRY = 30;
const OFTEN_IGNORED = /^(?:\..*|node_modules|coverage|public|vendor|.*generated.*|.*\.(?:gen|min)\..*)$/;

const byRepeatingFile = oncePer(({ all }: Architectures) =>
  all[0].disk.cache.brief<Map<string | undefined, Architecture[]>, void>(() => {
    const isIgnored = guessEslintIgnores(all[0]);
    return groupBy(all, (architecture) => repeatingFileOf(architecture, isIgnored));
  }),
);

/** The architectures whose faults a file repeats. */
export function repeatedBy(architectures: Architectures, path: string): readonly Architecture[] {
  return byRepeatingFile(architectures)().get(path) ?? [];
}

/** Undefined if the architecture checks no file. */
function repeatingFileOf(architecture: Architecture, isIgnored: (path: string) => boolean): string | undefined {
  const { policy, configFolder, root, disk, sources, eslintConfigs } = architecture;
  const mayBeIgnored = (path: string, name: string): boolean =>
    OFTEN_IGNORED.test(name) || isOutputName(name) || isIgnored(path);
  function* filesAt(path: string): Generator<PlacedFile> {
    if (disk.isFile(path)) return yield architecture.file(path);
    if (path !== configFolder && eslintConfigs.in(path) !== undefined) return;
    const rank = ([name, kind]: [string, string]): number => (name === "src" ? 0 : kind === "file" ? 1 : 2);
    for (const [name, kind] of [...disk.list(path).children].sort((a, b) => rank(a) - rank(b)))
      if (kind !== "link" && !mayBeIgnored(childOf(path, name), name)) yield* filesAt(childOf(path, name));
  }
  const getsReports = ({ absolute, folder, isSource, isChecked }: PlacedFile): boolean =>
    isSource &&
    isChecked &&
    needsLayer(disk, absolute) &&
    !isIgnored(absolute) &&
    (eslintConfigs.nearestFolder(folder.absolute) ?? configFolder) === configFolder &&
    !isValidConfigDisabled(sources.script(absolute), undefined);

  const starts = judgedPatternsOf(policy)
    .map((pattern) => architecture.startOf(pattern))
    .map((start) => (isInside(start, configFolder) ? configFolder : start));
  const inSrc = starts.filter((start) => isInside(childOf(root, "src"), start));
  function* judgedScripts(): Generator<PlacedFile> {
    // ESLint may have no parser for a component.
    for (const start of new Set([...inSrc, ...starts]))
      for (const file of filesAt(start))
        if (file.isSource && file.isChecked && !isComponent(file.path) && isJudged(architecture, file)) yield file;
  }
  // A config's `files` may name only TypeScript, so such a file is preferred if one comes early.
  const passedOver: PlacedFile[] = [];
  for (const file of judgedScripts()) {
    if (isTypeScript(file.path) && getsReports(file)) return file.absolute;
    if (passedOver.push(file) === FILES_TO_TRY) break;
  }
  const script = passedOver.find(getsReports);
  if (script) return script.absolute;
  // A typo in `from` may leave it with no file to judge.
  for (const file of filesAt(isInside(root, configFolder) ? configFolder : root))
    if (getsReports(file)) return file.absolute;
  return undefined;
}
