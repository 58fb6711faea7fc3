import { nameOf } from "../../base/paths.js";
import type { LayerConfig } from "../../config/types.js";
import { orderByImports } from "./order.js";
import type { Part } from "./parts.js";
import type { SurveyedFile } from "./survey.js";

export interface Proposal {
  readonly layer: LayerConfig;
  readonly files: number;
  /** Why it has the settings that it has. */
  readonly notes: readonly string[];
}

/** A name may hold characters that mean something in a pattern. `*` matches those too. */
function patternOf({ path, kind, name }: Part): string {
  const plain = path.replace(/[*{}<>\\]+|\s+$/g, "*").replace(/^(?=[!\s]|[a-z]:\/)/i, "./");
  const placeholder =
    name
      .replace(/[^\w-]/g, "")
      .replace(/ies$/, "y")
      .replace(/(?<=\w[^s])s$/, "") || "module";
  return kind === "peers" ? `${plain}/<${placeholder}>` : plain;
}

export function proposeLayers(parts: readonly Part[], files: readonly SurveyedFile[]): Proposal[] {
  const byPath = new Map(parts.map((part) => [part.path, part]));
  const partOf = (path: string): Part | undefined => {
    for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1)) {
      const part = byPath.get(path.slice(0, end));
      if (part && (part.kind !== "peers" || path.includes("/", end + 1))) return part;
    }
    return undefined;
  };
  const filesOf = new Map(parts.map((part) => [part, [] as SurveyedFile[]]));
  const imports = new Map(parts.map((part) => [part, new Map<Part | undefined, number>()]));
  for (const file of files) {
    const from = partOf(file.path);
    if (!from) continue;
    filesOf.get(from)!.push(file);
    for (const to of file.imports.map(partOf))
      if (to !== from) imports.get(from)!.set(to, (imports.get(from)!.get(to) ?? 0) + 1);
  }

  const used = parts.filter((part) => filesOf.get(part)!.length > 0);
  const groups: Part[][] = [];
  for (const part of orderByImports(used, (from, to) => imports.get(from)!.get(to) ?? 0)) {
    // Loose files that end up next to each other make one layer.
    if (part.kind === "file" && groups.at(-1)?.[0]!.kind === "file") groups.at(-1)!.push(part);
    else groups.push([part]);
  }

  const names = new Set(["*"]);
  return groups.map((group, rank) => {
    const [{ kind, name, path }] = group as [Part];
    const own = group.flatMap((part) => filesOf.get(part)!);
    const isImported = used.some(
      (other) => !group.includes(other) && group.some((part) => imports.get(other)!.has(part)),
    );
    const importsOthers = group.some((part) => [...imports.get(part)!.keys()].some((to) => !to || !group.includes(to)));
    const leaf = isImported && !importsOthers && !own.some(({ usesPackages }) => usesPackages);
    const database = own.some(({ usesDriver }) => usesDriver);
    const wanted = group.length === 1 ? name.trim() || "layer" : rank === 0 ? "main" : "common";
    const parent = nameOf(path.slice(0, Math.max(path.lastIndexOf("/"), 0)));
    let unique = names.has(wanted) && parent !== "" && parent !== wanted ? `${parent}-${wanted}` : wanted;
    for (let number = 2; names.has(unique); number++) unique = `${wanted}-${number}`;
    names.add(unique);
    const patterns = group.map(patternOf);
    const settings = {
      ...(kind === "peers" && { isolated: true }),
      ...(database && { database }),
      ...(leaf && { leaf }),
    };
    const notes = [
      kind === "package" && "workspace package",
      kind === "peers" && "isolated: its subfolders hardly import each other",
      database && "database: it uses a driver",
      leaf && "leaf: it imports only built-ins",
    ].filter((note) => note !== false);
    return {
      layer: { name: unique, files: patterns.length === 1 ? patterns[0]! : patterns, ...settings },
      files: own.length,
      notes,
    };
  });
}
