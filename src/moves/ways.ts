// The legal ways by which one file can get a name after a move.
import type { Architecture } from "../architecture/architecture.js";
import { lastOf } from "../base/lists.js";
import { checkImports } from "../check/check-file.js";
import type { FileToCheck } from "../check/file-to-check.js";
import { exportedNames } from "../graph/export-lookup.js";
import { originOf, type ExportedName, type Origin } from "../graph/origin.js";
import { declarersOfName } from "../repair/destination/users.js";
import type { FileImports } from "../repair/file-imports.js";
import { relativeModel, specifierFor } from "../repair/specifiers.js";
import { isRelative, relativeSpecifier, usesEscapes } from "../resolve/specifier.js";
import { noPrivateImport } from "../rules/no-private-import.js";
import type { Rule } from "../rules/rule.js";
import type { ImportedName, Reference } from "../syntax/reference.js";
import { entryFor, type WantedExport } from "./entries.js";
import type { Moving } from "./moving.js";

/** One name that a reference imports, and where it is declared. */
export interface NameImport {
  readonly reference: Reference;
  readonly taken: ImportedName;
  readonly origin: Origin;
}

/** An export that a name can be imported from, and the specifier that leads to its file. */
export interface Way extends ExportedName {
  readonly specifier: string;
}

export function keyOfExport({ path, name }: ExportedName): string {
  return `${path}\0${name}`;
}

export class Ways {
  readonly #moving: Moving;
  readonly #file: FileToCheck;
  readonly #imports: FileImports;
  readonly #architecture: Architecture;
  readonly #toDrop: ReadonlySet<string>;

  /** `toDrop` has the exports that barrels are about to drop, each as `keyOfExport` gives it. */
  constructor(moving: Moving, file: FileToCheck, imports: FileImports, toDrop: ReadonlySet<string>) {
    this.#moving = moving;
    this.#file = file;
    this.#imports = imports;
    this.#architecture = moving.stage.architectureFor(file.path);
    this.#toDrop = toDrop;
  }

  /** Whether a name comes through an export that a barrel is about to drop. */
  usesDropped(origin: Origin | undefined): boolean {
    return origin?.chain.some((each) => this.#toDrop.has(keyOfExport(each))) ?? false;
  }

  /**
   * The rule that importing the name this way would break. A relative path that the move made into another package
   * always counts as private.
   */
  ruleBrokenBy({ reference, taken }: Omit<NameImport, "origin">, { path, specifier, name }: Way): Rule | undefined {
    const typeOnly = reference.typeOnly || taken.typeOnly;
    const tried = { ...reference, specifier, names: [{ name, typeOnly }], typeOnly };
    const rule = checkImports(this.#file, [tried]).find(({ status }) => status !== "excepted")?.rule;
    return (
      rule ??
      (isRelative(specifier) && this.#moving.hasPathIntoPackage(this.#file.path, path) ? noPrivateImport : undefined)
    );
  }

  /**
   * Whether the file has moved into the module or package whose entry is `path`. Importing its own entry would make a
   * cycle.
   */
  isOwnEntry(path: string): boolean {
    const { from } = this.#imports;
    const old = this.#architecture.file(this.#moving.renames.oldPathOf(from.absolute));
    return old.absolute !== from.absolute && entryFor(this.#architecture, old, from) === path;
  }

  /**
   * The first legal way. It tries the remaining barrels between the import and the declaration, outermost first, and
   * then the entries.
   */
  best(nameImport: NameImport): Way | undefined {
    const { reference, origin } = nameImport;
    const { chain } = origin;
    const lastDropped = chain.findLastIndex((each) => this.#toDrop.has(keyOfExport(each)));
    const moved = chain.findIndex(({ path }) => this.#moving.renames.hasMovedTo(path));
    const isOwnEntry = this.isOwnEntry(chain[0].path);
    for (const each of [
      ...chain.slice(Math.max(lastDropped + 1, moved, 1)),
      ...(isOwnEntry ? [] : this.#inEntries(origin)),
    ]) {
      const other = originOf(this.#architecture.graph, { ...each, isRequired: reference.loader === "require" });
      // `export default name` copies the value that a variable had at that time.
      const isSame = other?.key === origin.key && (other.binding === origin.binding || !origin.declared.mayChange);
      const isOpen = isSame && !this.usesDropped(other) && !other.chain.some(({ path }) => path === this.#file.path);
      const specifier = isOpen ? this.#specifierFor(nameImport, each.path) : undefined;
      const way = specifier === undefined ? undefined : { path: each.path, name: each.name, specifier };
      if (way && !this.ruleBrokenBy(nameImport, way)) return way;
    }
    return undefined;
  }

  /**
   * The export that an entry needs, if `no-private-import` is all that bars a name. `alias` is what this file calls the
   * name.
   */
  wantedExport(nameImport: NameImport, alias: string | undefined): WantedExport | undefined {
    const { reference, origin } = nameImport;
    const { from, code } = this.#imports;
    const link = origin.chain.find(({ path }) => this.#moving.renames.hasMovedTo(path)) ?? origin.chain[0];
    const entry = entryFor(this.#architecture, from, this.#architecture.file(link.path));
    if (entry === undefined) return undefined;
    const rule = this.ruleBrokenBy(nameImport, { ...link, specifier: relativeSpecifier(from.absolute, link.path) });
    const isInReach = !this.#architecture.disk.isFile(entry) || this.#specifierFor(nameImport, entry) !== undefined;
    const as = [link.name, ...origin.chain.map(({ name }) => name), alias].find((name) => name !== "default");
    if (rule !== noPrivateImport || !isInReach || as === undefined) return undefined;
    const isType = origin.typeOnly || origin.declared.kind === "type";
    return {
      path: link.path,
      name: link.name,
      entry,
      as,
      isType,
      model: code.text.slice(reference.span[0], reference.span[1] + 1),
      usesEscapes: usesEscapes(reference.specifier, link.path),
    };
  }

  /** What the entries of the modules on a chain of re-exports offer from the file that declares the name. */
  #inEntries({ chain }: Origin): ExportedName[] {
    const { graph, disk, file } = this.#architecture;
    const declarer = lastOf(chain).path;
    const entries = new Set(
      chain.flatMap(({ path }) => entryFor(this.#architecture, this.#imports.from, file(path)) ?? []),
    );
    return [...entries]
      .filter((path) => disk.isFile(path))
      .flatMap((path) => exportedNames(graph, path).map((name) => ({ path, name })))
      .filter(({ path, name }) => declarersOfName(graph, path, name).includes(declarer));
  }

  /**
   * Copies the style of the old specifier. If that named the file's own entry, or was a path into another package, it
   * writes a relative one where it can.
   */
  #specifierFor({ reference, origin: { chain } }: NameImport, path: string): string | undefined {
    const isModel = !this.isOwnEntry(chain[0].path) && !this.#moving.hasPathIntoPackage(this.#file.path, chain[0].path);
    const toRespell = { architecture: this.#architecture, imports: this.#imports, reference };
    return specifierFor(
      isModel ? toRespell : { ...toRespell, reference: { ...reference, specifier: relativeModel(toRespell) } },
      path,
    );
  }
}
