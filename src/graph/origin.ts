// Which declaration an exported name stands for. If there is any doubt, the answer is undefined.
import type { NonEmpty } from "../base/lists.js";
import type { Export } from "../syntax/exports.js";
import type { Reference } from "../syntax/reference.js";
import { exportedNames, findExports, knowsAllStars, type FoundExport } from "./export-lookup.js";
import type { ImportGraph } from "./import-graph.js";
import { loadsNothing, solePathOf, sourcePathOf } from "./target.js";

/** No edit is worth following a name through more files. */
const MAX_CHAIN = 30;

/** A name, and a file that exports it. */
export interface ExportedName {
  readonly path: string;
  readonly name: string;
}

export interface Origin {
  /** The same for all ways to the declaration. */
  readonly key: string;
  readonly declared: Export;
  /** From the file that was asked to the one that declares the name. */
  readonly chain: NonEmpty<ExportedName>;
  /** As `key`, unless a file on the way exports a copy, as `export default name` does. Then it identifies that copy. */
  readonly binding: string;
  readonly typeOnly: boolean;
}

/** `comparing` stops endless recursion: it has the names for which several `export *` are being compared already. */
export function originOf(
  graph: ImportGraph,
  start: ExportedName & { readonly isRequired?: boolean },
  comparing: ReadonlySet<string> = new Set(),
): Origin | undefined {
  // An `import` may not see the names that a file re-exports by `require`.
  const follow = (path: string, reference: Reference): string | undefined =>
    reference.loader === "static" || start.isRequired ? solePathOf(graph.targetsFrom(path)(reference)) : undefined;
  const chain = new Map<string, ExportedName>();
  let { path, name } = start;
  let typeOnly = false;
  let copy: string | undefined;
  while (!chain.has(keyOf({ path, name })) && chain.size < MAX_CHAIN) {
    chain.set(keyOf({ path, name }), { path, name });
    const found = soleExportOf(graph, { path, name }, comparing);
    const declared = found?.exported();
    if (!found || !declared) return undefined;
    for (const { reference } of found.stars) {
      const next = follow(path, reference);
      if (next === undefined) return undefined;
      path = next;
      typeOnly ||= reference.typeOnly;
      chain.set(keyOf({ path, name }), { path, name });
    }
    const { reexport, local, isCopy } = declared;
    if (isCopy) copy ??= `copy ${keyOf({ path, name })}`;
    const next = reexport && follow(path, reexport.reference);
    if (reexport?.name === undefined || next === undefined) {
      const key = keyOf({ path, name: local ?? name });
      return {
        key,
        declared,
        chain: [start, ...[...chain.values()].slice(1)],
        binding: copy ?? key,
        typeOnly,
      };
    }
    path = next;
    name = reexport.name;
    typeOnly ||= reexport.typeOnly;
  }
  return undefined;
}

/** The names that a barrel gets by its `export *` of a file. An export of its own hides one of those. */
export function namesByStar(graph: ImportGraph, barrel: string, file: string): string[] {
  return exportedNames(graph, file).filter(
    (name) =>
      findExports(graph, barrel, name)[0]?.stars.length &&
      originOf(graph, { path: barrel, name })?.chain[1]?.path === file,
  );
}

function keyOf({ path, name }: ExportedName): string {
  return `${path}#${name}`;
}

/** If two `export *` give a name different meanings, the file does not export it at all. */
function soleExportOf(
  graph: ImportGraph,
  asked: ExportedName,
  comparing: ReadonlySet<string>,
): FoundExport | undefined {
  const { path, name } = asked;
  const all = findExports(graph, path, name).filter(({ stars }) => !stars.some(({ target }) => loadsNothing(target)));
  const [first] = all;
  if (!first?.exported() || first.stars.length === 0 || comparing.has(keyOf(asked))) return first;
  if (!knowsAllStars(graph, path)) return undefined;
  if (all.length === 1) return first;
  const bindingOf = ({ stars }: FoundExport): string | undefined => {
    const last = stars.at(-1);
    const provider = last && sourcePathOf(last.target);
    return provider && originOf(graph, { path: provider, name }, new Set([...comparing, keyOf(asked)]))?.binding;
  };
  const bindings = new Set(all.map(bindingOf));
  return bindings.size === 1 && !bindings.has(undefined) ? first : undefined;
}
