// The parts that the messages of several rules share.
import type { PlacedFile, PlacedTarget } from "../architecture/placed.js";
import { capitalized, listAll, quote } from "../base/text.js";
import { chainOf, type Dependency, type ImportingFile } from "../dependencies/dependency.js";
import type { Siblings } from "../layers/siblings.js";

const MAX_CHAIN = 10;

/** The values for the usual slots of a message about a dependency. */
export interface Phrases {
  /** `Layer "api"`, or the path of a file in no layer. */
  readonly source: string;
  /** `"Button" from `, or nothing for an import that names no export. */
  readonly namesFrom: string;
  /** `layer "ui" (src/ui/button.ts)`, `the package "zod"` and so on. */
  readonly target: string;
  /** The target's path or name alone. */
  readonly targetName: string;
  /** ` through lib/index.ts`, or nothing for a direct import. */
  readonly through: string;
}

export function phrasesFor(dependency: Dependency, { architecture }: ImportingFile): Phrases {
  const { from, to, names } = dependency;
  const { autoImport } = dependency.reference;
  const files = chainOf(dependency).map((path) => architecture.file(path).path);
  const chain = describeChain(autoImport ? [`the auto-import ${quote(autoImport.name)}`, ...files] : files, String);
  const taken = typeof names === "string" || autoImport ? [] : [...new Set(names.map(({ name }) => name))];
  const listed = listAll(
    taken.map((name) => (name === "default" ? "the default export" : quote(name))),
    "and",
  );
  return {
    source: describeSource(from),
    namesFrom: listed && `${listed} from `,
    target: describeTarget(to),
    targetName: to.name,
    through: chain && ` through ${chain}`,
  };
}

/** `source` is such as `Format "oci"`, for the placeholder `<format>`. */
export function siblingPhrases({ placeholder, own, other }: Siblings): Record<"source" | "sibling", string> {
  return { source: `${capitalized(placeholder ?? "module")} ${quote(own)}`, sibling: quote(other) };
}

export function describeSource({ place, path }: PlacedFile): string {
  return place ? `Layer ${quote(place.layer.name)}` : path;
}

export function describeTarget(target: PlacedTarget): string {
  if (target.kind !== "file") {
    const kinds = { package: "the package ", builtin: "the built-in ", virtual: "the virtual module ", unresolved: "" };
    return kinds[target.kind] + quote(target.name);
  }
  const { place } = target.file;
  return place ? `layer ${quote(place.layer.name)} (${target.name})` : target.name;
}

/** `a → b → c`, without the middle of a long chain. */
export function describeChain<Item>(items: readonly Item[], nameOf: (item: Item) => string): string {
  if (items.length <= MAX_CHAIN) return items.map(nameOf).join(" → ");
  const [start, end] = [items.slice(0, MAX_CHAIN / 2).map(nameOf), items.slice(-MAX_CHAIN / 2).map(nameOf)];
  return [...start, `(${items.length - MAX_CHAIN} more)`, ...end].join(" → ");
}
