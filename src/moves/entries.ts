// A file that has moved into a module with an entry is private there. So the entry gets the exports that others need.
import type { Architecture } from "../architecture/architecture.js";
import type { PlacedFile } from "../architecture/placed.js";
import { isTypeScript } from "../base/file-kinds.js";
import { groupBy } from "../base/maps.js";
import { childOf, extensionOf, parentOf, resolvePath } from "../base/paths.js";
import { isUnreadable } from "../disk/disk.js";
import { findExports } from "../graph/export-lookup.js";
import type { ExportedName } from "../graph/origin.js";
import { isEntry } from "../layers/placement.js";
import { insertion } from "../repair/source.js";
import { spellingsOf } from "../repair/specifiers.js";
import { encodeEscapes, relativeSpecifier } from "../resolve/specifier.js";
import type { Stage } from "./stage.js";

/** A re-export to add to an entry. */
export interface WantedExport extends ExportedName {
  readonly entry: string;
  /** Its name in the entry, which differs for a default export. */
  readonly as: string;
  readonly isType: boolean;
  /** The specifier of an import of it, with quotes and semicolon, as in `'./a.js';`. The new line copies that style. */
  readonly model: string;
  /** Whether that import has URL escapes, as "./a%23b.js" has. */
  readonly usesEscapes: boolean;
}

/** The real path of the entry through which `from` should reach a file. It need not be on disk. */
export function entryFor(architecture: Architecture, from: PlacedFile, file: PlacedFile): string | undefined {
  const { disk, resolver, root } = architecture;
  if (file.place && !isEntry(file) && from.place?.module !== file.place.module) {
    const module = resolvePath(root, file.place.module);
    const isScript = /\.[cm]?jsx?$/.test(file.path);
    const present = [...disk.list(module).children.keys()].sort(
      (a, b) => Number(b.startsWith("index.")) - Number(a.startsWith("index.")),
    );
    return [...present, ...(isScript ? [`index${extensionOf(file.path)}`, "index.js"] : ["index.ts", "index.js"])]
      .map((name) => architecture.file(childOf(module, name)))
      .find((each) => each.isSource && each.isChecked && isEntry(each))?.absolute;
  }
  const [own, manifest] = [from, file].map(({ folder }) => resolver.manifests.packageOf(folder.absolute));
  if (!manifest || own?.folder === manifest.folder) return undefined;
  return resolver.mainSourcesOf(manifest).find((path) => path !== file.absolute);
}

/**
 * Writes the re-exports, and creates an entry that is missing. A name that an entry exports already is skipped, so its
 * import stays a breach.
 */
export async function addToEntries(stage: Stage, wanted: readonly WantedExport[]): Promise<void> {
  const created = new Map<string, string>();
  const edits = [...groupBy(wanted, ({ entry }) => entry)].flatMap(([entry, all]) => {
    const { graph, sources } = stage.architectureFor(entry);
    const exists = stage.disk.isFile(entry);
    const exports = exists ? sources.exports(entry) : undefined;
    const text = stage.textOf(entry);
    if (exports && (isUnreadable(exports) || (!exports.isEsModule && exports.named.size + exports.stars.length > 0)))
      return [];
    const fresh = [...groupBy(all, ({ as }) => as).values()]
      .map(([first]) => first)
      .filter(({ as }) => !exists || findExports(graph, entry, as).length === 0);
    const lineBreak = (exists ? text : stage.textOf(all[0].path)).includes("\r\n") ? "\r\n" : "\n";
    const model = /\bfrom\s*(["'].*?["'];?)/.exec(text)?.[1];
    const lines = [...groupBy(fresh, ({ path }) => path)]
      .map(([path, own]) => statementFor(entry, path, own, model ?? own[0].model) + lineBreak)
      .join("");
    if (lines !== "" && !exists) created.set(entry, lines);
    const gap = text === "" || text.endsWith("\n") ? "" : lineBreak;
    return lines !== "" && exists ? { path: entry, ...insertion(text.length, gap + lines) } : [];
  });
  stage.edit(edits);
  if (created.size > 0) await stage.create(created);
}

function statementFor(entry: string, path: string, own: readonly WantedExport[], model: string): string {
  const [, mark = '"', written = "", ending = ""] = /^(["'])(.*)\1(;?)/.exec(model) ?? [];
  const [spelling = path] = spellingsOf(path, written).filter((each) => each !== parentOf(entry));
  const areTypes = isTypeScript(entry) && own.every(({ isType }) => isType);
  const names = own.map(
    ({ name, as, isType }) => (isType && !areTypes ? "type " : "") + (name === as ? name : `${name} as ${as}`),
  );
  const relative = relativeSpecifier(entry, spelling);
  const isEscaped = own.some(({ usesEscapes }) => usesEscapes);
  const specifier = mark + (isEscaped ? encodeEscapes(relative) : relative) + mark;
  return `export ${areTypes ? "type " : ""}{ ${names.join(", ")} } from ${specifier}${ending}`;
}
