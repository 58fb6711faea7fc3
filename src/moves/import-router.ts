// Rewrites the imports of one file that must get their names from another file after a move.
import type { Architecture } from "../architecture/architecture.js";
import { isNonEmpty, lastOf } from "../base/lists.js";
import { quote } from "../base/text.js";
import type { FileToCheck } from "../check/file-to-check.js";
import { exportedNames } from "../graph/export-lookup.js";
import { namesByStar, originOf, type Origin } from "../graph/origin.js";
import { declarersOfName } from "../repair/destination/users.js";
import { editsFor, receiversFor } from "../repair/edits.js";
import { FileImports, isPlain, isStatementWithNames } from "../repair/file-imports.js";
import { groupChoices, remove, type Choice, type NameNode, type Statement } from "../repair/rewrite.js";
import type { Edit } from "../repair/source.js";
import { isRelative } from "../resolve/specifier.js";
import { ANY_MEMBER } from "../syntax/members.js";
import { nameIn, type Node } from "../syntax/nodes.js";
import type { Code } from "../syntax/parse.js";
import { keyOfReference, type ImportedName, type Reference } from "../syntax/reference.js";
import { nameTakenBy } from "../syntax/usage.js";
import type { WantedExport } from "./entries.js";
import type { Moving } from "./moving.js";
import { Refusal } from "./refusal.js";
import type { FileEdit } from "./stage.js";
import { replaceInString } from "./string-edit.js";
import { keyOfExport, Ways, type NameImport, type Way } from "./ways.js";

interface Reasons {
  /** The references that are breaches, by `keyOfReference`. "old" means that it was one before the move too. */
  readonly inBreach: ReadonlyMap<string, "new" | "old">;
  /** The exports that barrels are about to drop, each as `keyOfExport` gives it. */
  readonly toDrop: ReadonlySet<string>;
}

/** An imported name that must come from another file. `way` is undefined if no legal one exports it. */
interface Redirect extends NameImport {
  readonly way: Way | undefined;
}

export class ImportRouter {
  readonly #moving: Moving;
  readonly #architecture: Architecture;
  readonly #imports: FileImports;
  readonly #ways: Ways;
  readonly #reasons: Reasons;
  readonly #joined: Set<Node> = new Set();
  readonly #redirects: ReadonlyMap<Reference, readonly Redirect[]>;

  constructor(moving: Moving, file: FileToCheck, code: Code, reasons: Reasons) {
    this.#moving = moving;
    this.#reasons = reasons;
    this.#architecture = moving.stage.architectureFor(file.path);
    // A name must not be added to a statement that is being rewritten too. The set is filled below.
    const changing = new Set<Reference>();
    this.#imports = new FileImports(this.#architecture, file.path, code, changing);
    this.#ways = new Ways(moving, file, this.#imports, reasons.toDrop);
    const references = [...code.nodes.keys()].filter(({ autoImport, fileSet }) => !autoImport && !fileSet);
    this.#redirects = new Map(references.map((reference) => [reference, this.#redirectsOf(reference)]));
    for (const [reference, redirects] of this.#redirects) if (redirects.length > 0) changing.add(reference);
  }

  wantedExports(): WantedExport[] {
    return [...this.#redirects.values()].flat().flatMap((redirect) => {
      const [alias] = this.#nodesOf(redirect).map(aliasIn);
      return (!redirect.way && this.#ways.wantedExport(redirect, alias)) || [];
    });
  }

  /** The file's re-exports of a moved file that have become breaches, and that have no legal way instead. */
  exportsToDrop(): string[] {
    const { absolute: path, code } = this.#imports;
    const { graph } = this.#architecture;
    const { renames } = this.#moving;
    const names = [...this.#redirects].flatMap(([reference, redirects]) => {
      const target = this.#imports.pathOf(reference);
      const isNew = this.#reasons.inBreach.get(keyOfReference(reference)) === "new";
      if (!isNew || target === undefined || !renames.hasMovedTo(target) || renames.hasMovedTo(path)) return [];
      if (isStar(code.nodes.get(reference))) return namesByStar(graph, path, target);
      const stuck = redirects.flatMap((redirect) => (redirect.way ? [] : this.#nodesOf(redirect)));
      return stuck.filter(({ type }) => type === "ExportSpecifier").map(aliasIn);
    });
    return names.map((name) => keyOfExport({ path, name }));
  }

  edits(): FileEdit[] {
    const { absolute: path, code } = this.#imports;
    return [...this.#redirects].flatMap(([reference, redirects]) => {
      const node = code.nodes.get(reference);
      const edits =
        reference.names === "all"
          ? this.#editOfWholeFile(reference, node)
          : isStatementWithNames(node) && isPlain(node)
            ? this.#editOfStatement(reference, node, redirects)
            : this.#editOfCall(reference, redirects);
      return edits.map((edit) => ({ ...edit, path }));
    });
  }

  #redirectsOf(reference: Reference): Redirect[] {
    const { names, loader, specifier } = reference;
    const { graph } = this.#architecture;
    const path = this.#imports.pathOf(reference);
    if (path === undefined || typeof names === "string") return [];
    const breach = this.#reasons.inBreach.get(keyOfReference(reference));
    const isMoved = (each: string): boolean => this.#moving.renames.hasMovedTo(each);
    const moduleOf = (each: string): string => this.#architecture.file(each).place?.module ?? each;
    const concernsMove =
      breach === "new" ||
      (breach === "old" && names.some(({ name }) => declarersOfName(graph, path, name).some(isMoved))) ||
      (isRelative(specifier) && this.#moving.hasPathIntoPackage(this.#imports.absolute, path));
    const isOwnEntry = this.#ways.isOwnEntry(path);
    if (!concernsMove && !isOwnEntry && this.#reasons.toDrop.size === 0) return [];
    // The move cannot help an old breach on a name that the imported module declares and keeps. Skipping it saves the
    // parse that `originOf` takes.
    const isUnaffected = ({ name }: ImportedName): boolean =>
      breach === "old" &&
      this.#reasons.toDrop.size === 0 &&
      declarersOfName(graph, path, name).every((each) => !isMoved(each) && moduleOf(each) === moduleOf(path));
    return names.flatMap((taken) => {
      const origin =
        !isUnaffected(taken) && originOf(graph, { path, name: taken.name, isRequired: loader === "require" });
      if (!origin) return [];
      const nameImport = { reference, taken, origin };
      const mustChange =
        this.#ways.usesDropped(origin) ||
        (isOwnEntry && origin.chain.length > 1) ||
        (concernsMove && this.#ways.ruleBrokenBy(nameImport, { path, name: taken.name, specifier }));
      return mustChange ? { ...nameImport, way: this.#ways.best(nameImport) } : [];
    });
  }

  /** The nodes that import the name, such as `a as b` in `import { a as b }`. */
  #nodesOf({ reference, taken }: NameImport): NameNode[] {
    const node = this.#imports.code.nodes.get(reference);
    const all: readonly NameNode[] = isStatementWithNames(node) ? node.specifiers : [];
    return all.filter((each) => nameTakenBy(each) === taken.name);
  }

  #editOfStatement(reference: Reference, node: Statement, redirects: readonly Redirect[]): Edit[] {
    const imports = this.#imports;
    const choices = node.specifiers.flatMap((each): Choice[] => {
      const stay = { node: each, specifier: reference.specifier, name: nameTakenBy(each), toType: false };
      const redirect = redirects.find(({ taken }) => taken.name === stay.name);
      if (redirect?.way) return [{ ...stay, specifier: redirect.way.specifier, name: redirect.way.name }];
      const usesDropped = this.#ways.usesDropped(redirect?.origin);
      if (each.type === "ExportSpecifier" && (usesDropped || this.#drops(aliasIn(each)))) {
        this.#moving.dropped.push({ path: imports.absolute, name: aliasIn(each) });
        return [];
      }
      if (redirect && usesDropped) throw this.#refusal(reference, redirect.taken.name);
      return [stay];
    });
    if (!isNonEmpty(choices)) return [this.#removal(node)];
    if (choices.length === node.specifiers.length && !redirects.some(({ way }) => way)) return [];
    const groups = groupChoices(node, choices);
    const elsewhere = groups.filter(([{ specifier }]) => specifier !== reference.specifier);
    this.#noteRerouted(redirects, { keepsOld: elsewhere.length < groups.length });
    const statement = { node, reference, imports, architecture: this.#architecture };
    // Two edits at the end of one list would both add its missing comma.
    const receivers = new Map(
      [...receiversFor(statement, elsewhere)].filter(([, receiver]) => !this.#joined.has(receiver.node)),
    );
    for (const receiver of receivers.values()) this.#joined.add(receiver.node);
    return editsFor(statement, groups, receivers);
  }

  /** `require` and `import()` cannot be split, so all their names must come from one file, under the same names. */
  #editOfCall(reference: Reference, redirects: readonly Redirect[]): Edit[] {
    const specifier = redirects[0]?.way?.specifier;
    const isOneWay =
      redirects.length === reference.names.length &&
      redirects.every(({ taken, way }) => way?.specifier === specifier && way?.name === taken.name);
    const edit =
      specifier && isOneWay && replaceInString(this.#imports.code.text, reference, reference.specifier, specifier);
    const stranded = redirects.find(({ origin }) => this.#ways.usesDropped(origin));
    if (edit) this.#noteRerouted(redirects, { keepsOld: false });
    else if (stranded) throw this.#refusal(reference, stranded.taken.name);
    return edit ? [edit] : [];
  }

  /**
   * Removes an `export *` whose names are dropped. Any other import of a whole file, such as `import * as all`, stays,
   * and the move is refused if it reads a dropped name.
   */
  #editOfWholeFile(reference: Reference, node: Node | undefined): Edit[] {
    const imports = this.#imports;
    const { graph, sources } = this.#architecture;
    const path = imports.pathOf(reference);
    if (path === undefined || !node || this.#reasons.toDrop.size === 0) return [];
    if (isStar(node)) {
      const names = namesByStar(graph, imports.absolute, path).filter((name) => this.#drops(name));
      this.#moving.dropped.push(...names.map((name) => ({ path: imports.absolute, name })));
      return names.length > 0 ? [this.#removal(node)] : [];
    }
    const read = sources.membersReadIn(imports, reference).map(([name = ANY_MEMBER]) => name);
    const names = read.includes(ANY_MEMBER) ? exportedNames(graph, path) : read;
    const lost = names.find((name) => this.#ways.usesDropped(originOf(graph, { path, name })));
    if (lost !== undefined) throw this.#refusal(reference, lost);
    return [];
  }

  #removal(node: Node): Edit {
    return remove(this.#imports.source, node, this.#imports.isAllThatMakesAModule(node));
  }

  #drops(name: string): boolean {
    return this.#reasons.toDrop.has(keyOfExport({ path: this.#imports.absolute, name }));
  }

  #refusal({ span, specifier }: Reference, name: string): Refusal {
    const place = this.#moving.placeOf(this.#imports.absolute, span[0]);
    return new Refusal(
      `It would add a breach: ${place} takes ${quote(name)} from ${quote(specifier)}, which may no longer re-export it, and no other import of it is allowed.`,
    );
  }

  #noteRerouted(redirects: readonly Redirect[], { keepsOld }: { keepsOld: boolean }): void {
    const pathsOf = (origin: Origin | undefined): string[] => origin?.chain.map(({ path }) => path) ?? [];
    const values = redirects.flatMap(({ reference, origin, way }) => {
      const now = way && originOf(this.#architecture.graph, { ...way, isRequired: reference.loader === "require" });
      const isValue = !reference.typeOnly && origin.declared.kind !== "type";
      return way && isValue ? { declarer: lastOf(origin.chain).path, before: pathsOf(origin), now: pathsOf(now) } : [];
    });
    if (values.length === 0) return;
    this.#moving.rerouted.push({
      importer: this.#imports.absolute,
      declarers: [...new Set(values.map(({ declarer }) => declarer))],
      skipped: [...new Set(values.flatMap(({ before, now }) => before.filter((path) => !now.includes(path))))],
      added: [...new Set(values.flatMap(({ before, now }) => now.filter((path) => !before.includes(path))))],
      keepsOld,
    });
  }
}

function isStar(node: Node | undefined): boolean {
  return node?.type === "ExportAllDeclaration" && !node.exported;
}

/** The `b` of `a as b`, in an import or an export. */
function aliasIn(node: NameNode): string {
  return nameIn(node.type === "ExportSpecifier" ? node.exported : node.local);
}
