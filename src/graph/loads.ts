import { isComponent, isDeclaration, isTypeScript } from "../base/file-kinds.js";
import type { Memo } from "../disk/cache.js";
import { isUnreadable, type Unreadable } from "../disk/disk.js";
import type { Reference } from "../syntax/reference.js";
import { usesOf, type ImportUses, type StatementUse } from "../syntax/usage.js";
import type { Architecture } from "./architecture.js";
import { isTestByAccident } from "./dependencies.js";
import { routeOf, soleFileOf } from "./routes.js";
import { loadsNothing, type PlacedFile, type Target } from "./target.js";

/** One import of a file, and one of its targets. */
export interface Link {
  readonly reference: Reference;
  readonly to: Target;
}

/** Says which imports run when their file loads. The compiler erases one of which only types are used. */
export class Loads {
  /** What a saved file loads, in the order in which it runs. It takes the file's real path. */
  readonly of: Memo<readonly Target[]>;
  /** Every import of a saved file, whether or not it runs. */
  readonly linksOf: Memo<readonly Link[] | Unreadable>;
  readonly #architecture: Architecture;

  constructor(architecture: Architecture) {
    this.#architecture = architecture;
    this.of = architecture.disk.cache.lasting((path) => this.#loadedBy(architecture.file(path)));
    this.linksOf = architecture.disk.cache.lasting((path) => {
      const references = architecture.sources.references(path);
      if (isUnreadable(references)) return references;
      const targetsOf = architecture.targetsFrom(architecture.file(path));
      return references.flatMap((reference) =>
        targetsOf(reference).flatMap((to) => (isTestByAccident(reference, to) ? [] : { reference, to })),
      );
    });
  }

  /** Whether an import loads nothing, now or later. `readUses` is as for `runs`. */
  isErased(from: PlacedFile, reference: Reference, readUses?: () => ImportUses | undefined): boolean {
    if (!reference.eager && !reference.typeOnly) return isDeclaration(from.path);
    if (this.runs(from, reference, readUses)) return false;
    if (reference.typeOnly || isDeclaration(from.path)) return true;
    // Node keeps an import of which nothing is used, and only a tsconfig shows that a compiler comes first.
    const { names } = usesOf((readUses?.() ?? this.#savedUses(from))!, reference)!;
    const hasCompiler = this.#architecture.resolver.importerOf(from.absolute).tsconfig !== undefined;
    return hasCompiler || names.some(({ usage }) => usage !== "unused");
  }

  /** `readUses` gives what the file does with its imports. Without it, the saved file is read. */
  runs(from: PlacedFile, reference: Reference, readUses?: () => ImportUses | undefined): boolean {
    if (isDeclaration(from.path)) return false;
    if (!isTypeScript(from.path) && !isComponent(from.path)) return reference.eager;
    const uses = readUses?.() ?? this.#savedUses(from);
    return this.runsWith(from, reference, uses?.isTypeScript ? usesOf(uses, reference) : undefined);
  }

  /** As `runs`, given how the names are used. That is undefined for an import that the compiler leaves as it is. */
  runsWith(from: PlacedFile, reference: Reference, use: StatementUse | undefined): boolean {
    if (!use || use.hasTypeKeyword) return reference.eager;
    const { tsconfig } = this.#architecture.resolver.importerOf(from.absolute);
    if (tsconfig?.keepsImports) return true;
    return use.names.some(({ name, usage }) => {
      const hasMetadata =
        tsconfig?.emitsDecoratorMetadata && (usage === "metadata" || (usage === "nullable" && !tsconfig.checksNulls));
      if (usage !== "value" && usage !== "exported" && !hasMetadata) return false;
      // A bundler compiles each file on its own, and only a tsconfig can tell that none is used.
      const mayInline = tsconfig?.inlinesConstEnums ?? false;
      if (name === undefined || (usage === "value" && !mayInline)) return true;
      const file = soleFileOf(this.#architecture.targetsFrom(from)(reference));
      const route = file && routeOf(this.#architecture, { file, name });
      const kind = route?.typeOnly ? "type" : route?.declared.kind;
      return kind !== "type" && !(kind === "const enum" && mayInline);
    });
  }

  #savedUses({ absolute }: PlacedFile): ImportUses | undefined {
    const startup = this.#architecture.sources.startup(absolute);
    return isUnreadable(startup) ? undefined : startup.uses;
  }

  #loadedBy(from: PlacedFile): Target[] {
    const startup = from.isSource ? this.#architecture.sources.startup(from.absolute) : undefined;
    if (!startup || isUnreadable(startup)) return [];
    const targetsOf = this.#architecture.targetsFrom(from);
    // Statements are hoisted above any `require`.
    return startup.references
      .filter((reference) => this.runs(from, reference))
      .sort((a, b) => Number(a.loader !== "static") - Number(b.loader !== "static"))
      .flatMap(targetsOf)
      .filter((target) => !loadsNothing(target));
  }
}
