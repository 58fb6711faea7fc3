import { orderByRanks } from "../../base/import-order.js";
import type { NonEmpty } from "../../base/lists.js";
import { countEach, groupBy } from "../../base/maps.js";
import { nameOf, parentOf } from "../../base/paths.js";
import type { LayerConfig } from "../../config/types.js";
import { literalPattern, oneOrMany, placeholderFor, uniqueName, withBraces } from "../patterns/text.js";
import type { Call } from "../plan.js";
import type { SurveyedFile } from "../survey.js";
import type { Part } from "./parts.js";

export function patternOf({ path, kind, name }: Part): string {
  return literalPattern(path) + (kind === "peers" ? `/<${placeholderFor(name)}>` : "");
}

/** Which files each part has, and how often they import each other part. Undefined stands for files in none. */
export class PartImports {
  readonly #files: ReadonlyMap<Part | undefined, readonly SurveyedFile[]>;
  readonly #counts: Map<Part | undefined, Map<Part | undefined, number>> = new Map();

  constructor(parts: readonly Part[], files: readonly SurveyedFile[]) {
    const byPath = new Map(parts.map((part) => [part.path, part]));
    const partOf = (path: string): Part | undefined => {
      for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1)) {
        const part = byPath.get(path.slice(0, end));
        if (part && (part.kind !== "peers" || path.includes("/", end + 1))) return part;
      }
      return undefined;
    };
    this.#files = groupBy(files, ({ path }) => partOf(path));
    for (const [from, own] of this.#files) {
      const targets = own.flatMap(({ imports }) => imports.map(partOf));
      this.#counts.set(from, countEach(targets.filter((to) => to !== from)));
    }
  }

  filesOf(part: Part): readonly SurveyedFile[] {
    return this.#files.get(part) ?? [];
  }

  between(from: readonly Part[], to: readonly (Part | undefined)[]): number {
    return from.reduce((sum, own) => to.reduce((row, other) => row + (this.#counts.get(own)?.get(other) ?? 0), sum), 0);
  }
}

/** The loose files of a folder share one layer. Those that belong further down join the layer of a folder there. */
function groupLooseFiles(ordered: readonly Part[]): NonEmpty<Part>[] {
  const groups: [Part, ...Part[]][] = [];
  const foldersWithLayer = new Set<string>();
  for (const part of ordered) {
    const last = groups.at(-1);
    const folder = parentOf(part.path);
    if (part.kind === "file" && last && (last[0].kind === "file" || foldersWithLayer.has(folder))) last.push(part);
    else groups.push([part]);
    if (part.kind === "file") foldersWithLayer.add(folder);
  }
  return groups;
}

/** Orders the parts, and gives each the settings that its imports suggest. */
export function proposeLayers(parts: readonly Part[], files: readonly SurveyedFile[], why: string): Call {
  const imports = new PartImports(parts, files);
  const used = parts.filter((part) => imports.filesOf(part).length > 0);
  const names = new Set(["*"]);
  const notes = new Map<string, string[]>();
  const layers = groupLooseFiles(orderByRanks(used, (from, to) => imports.between([from], [to]))).map(
    (group, rank): LayerConfig => {
      const [{ kind, name, path, settings: known }] = group;
      const own = group.flatMap((part) => imports.filesOf(part));
      const others = used.filter((part) => !group.includes(part));
      const importsNothing =
        imports.between(group, [...others, undefined]) === 0 && !own.some(({ usesPackages }) => usesPackages);
      const leaf = !known && importsNothing && imports.between(others, group) > 0;
      const isolated = !known && kind === "peers";

      const wanted = kind !== "file" || group.length === 1 ? name.trim() || "layer" : rank === 0 ? "main" : "common";
      const parent = nameOf(parentOf(path));
      const isVague = names.has(wanted) || (wanted === "index" && parent !== "src");
      const unique = uniqueName(isVague && parent !== "" && parent !== wanted ? `${parent}-${wanted}` : wanted, names);
      notes.set(
        unique,
        [
          isolated && "isolated: its subfolders hardly import each other",
          leaf && "leaf: it imports only built-ins",
        ].filter((note) => note !== false),
      );
      const loose = group.flatMap((part) => (part.hasLooseFiles ? `${literalPattern(part.path)}/*.*` : []));
      const patterns = oneOrMany(withBraces([...group.map(patternOf), ...loose]));
      return { name: unique, files: patterns, ...known, ...(isolated && { isolated }), ...(leaf && { leaf }) };
    },
  );
  return { config: { layers }, why, notes };
}
