// Which imports run when their file loads. The compiler erases one of which only types are used.
import { isComponent, isDeclaration, isTypeScript } from "../base/file-kinds.js";
import type { Reference } from "../syntax/reference.js";
import { usesOf, type StatementUse } from "../syntax/usage.js";
import type { ImportGraph } from "./import-graph.js";
import { originOf } from "./origin.js";
import type { SourceFile } from "./sources.js";
import { solePathOf } from "./target.js";

/** Whether an import loads nothing, now or later. */
export function isErased(graph: ImportGraph, file: SourceFile, reference: Reference): boolean {
  if (!reference.eager && !reference.typeOnly) return isDeclaration(file.absolute);
  if (runsOnLoad(graph, file, reference)) return false;
  if (reference.typeOnly || isDeclaration(file.absolute)) return true;
  // A compiler drops an unused import, but Node's type stripping keeps it. Only a tsconfig shows that there is one.
  const hasCompiler = graph.resolver.importerOf(file.absolute).tsconfig !== undefined;
  return hasCompiler || Boolean(useOf(graph, file, reference)?.names.some(({ usage }) => usage !== "unused"));
}

export function runsOnLoad(graph: ImportGraph, file: SourceFile, reference: Reference): boolean {
  return !isDeclaration(file.absolute) && runsWith(graph, file.absolute, reference, useOf(graph, file, reference));
}

/** Undefined for an import that the compiler leaves as it is. */
function useOf({ sources }: ImportGraph, file: SourceFile, reference: Reference): StatementUse | undefined {
  const uses = isTypeScript(file.absolute) || isComponent(file.absolute) ? sources.importUsesIn(file) : undefined;
  return uses?.isTypeScript ? usesOf(uses, reference) : undefined;
}

/** As `runsOnLoad`, given how the names are used. */
export function runsWith(
  graph: ImportGraph,
  path: string,
  reference: Reference,
  use: StatementUse | undefined,
): boolean {
  if (!use || use.hasTypeKeyword) return reference.eager;
  const { tsconfig } = graph.resolver.importerOf(path);
  if (tsconfig?.keepsImports) return true;
  return use.names.some(({ name, usage }) => {
    const hasMetadata =
      tsconfig?.emitsDecoratorMetadata && (usage === "metadata" || (usage === "nullable" && !tsconfig.checksNulls));
    if (usage !== "value" && usage !== "exported" && !hasMetadata) return false;
    // A bundler cannot inline a `const enum`. Only a tsconfig without `isolatedModules` shows that tsc may do so.
    const mayInline = tsconfig?.inlinesConstEnums ?? false;
    if (name === undefined || (usage === "value" && !mayInline)) return true;
    const target = solePathOf(graph.targetsFrom(path)(reference));
    const origin = target === undefined ? undefined : originOf(graph, { path: target, name });
    const kind = origin?.typeOnly ? "type" : origin?.declared.kind;
    return kind !== "type" && !(kind === "const enum" && mayInline);
  });
}
