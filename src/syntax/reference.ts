/** Offsets into a file's text. */
export type Span = readonly [start: number, end: number];

/** How a file loads something, which picks among the conditions of package.json `exports` and `imports`. */
export type Loader = "static" | "import" | "require";

export interface ImportedName {
  readonly name: string;
  readonly typeOnly: boolean;
}

/** The files below a folder that a template, a glob or a `require.context` can match. */
export type FileSet = { readonly folder: string } & (
  | { readonly kind: "template"; readonly texts: readonly string[] }
  | {
      readonly kind: "glob";
      readonly glob: string;
      readonly exclusions: readonly (readonly [folder: string, glob: string])[];
    }
  | { readonly kind: "context"; readonly recursive: boolean; readonly test: RegExp }
);

/** One place where a file names another file or a package. */
export interface Reference {
  readonly specifier: string;
  /** Where the specifier is written. */
  readonly span: Span;
  /** The names that it takes: "all" for the whole file, "none" where it only runs the file or points at it. */
  readonly names: readonly ImportedName[] | "all" | "none";
  readonly typeOnly: boolean;
  /** Whether the target runs when this file loads. */
  readonly eager: boolean;
  readonly loader: Loader;
  readonly fileSet?: FileSet;
  /** Set for `require.resolve` and `import.meta.resolve`, which give only the path. */
  readonly locates?: true;
  /** Set for `declare module "a"`, where no file or package "a" need exist. */
  readonly declares?: true;
  /** Set where a tool writes the import. `span` is then a use of the name, and `specifier` is written nowhere. */
  readonly autoImport?: {
    readonly name: string;
    /** Whether a framework supplies the package, so that the project's package.json need not list it. */
    readonly isSupplied: boolean;
  };
}

/** What `import * as name from` would give, for a specifier that is written nowhere. */
export function wholeFile(specifier: string): Reference {
  return { specifier, span: [0, 0], names: "all", typeOnly: false, eager: true, loader: "static" };
}

export function inTextOrder(references: readonly Reference[]): Reference[] {
  return references.toSorted((a, b) => a.span[0] - b.span[0]);
}

/** Identifies a reference within its file, whether it is from ESLint's tree or from oxc's. */
export function keyOfReference({ span, specifier }: Reference): string {
  return `${span[0]} ${specifier}`;
}

/** Whether a bundler may split its target off: `import()`, a worker, or a glob that is not eager. */
export function isLazy({ loader, eager, fileSet }: Reference): boolean {
  return loader === "import" && (!eager || !fileSet || fileSet.kind === "template");
}

/** Whether it gives its target's path or text, as `require.resolve` and `?raw` do, and so never runs it. */
export function neverRuns({ locates, specifier }: Reference): boolean {
  return locates === true || /\?(?:raw|url)$/.test(specifier);
}

/** The names that are imported from a file. */
export type Taken = Pick<Reference, "names" | "typeOnly">;

/** What an import or export statement takes from its target. */
export interface StatementClause {
  readonly names?: readonly ImportedName[];
  /** Set for `* as name` and `export *`. */
  readonly isWhole?: boolean;
  /** Set for `import type` and `export type`. */
  readonly hasTypeKeyword: boolean;
}

/** The reference that an import or export statement makes. It is type-only also if each of its names is. */
export function statementReference(
  specifier: string,
  span: Span,
  { names = [], isWhole, hasTypeKeyword }: StatementClause,
): Reference {
  const typeOnly = hasTypeKeyword || (!isWhole && names.length > 0 && names.every((name) => name.typeOnly));
  const taken = isWhole ? "all" : names.length > 0 ? names : "none";
  return { specifier, span, names: taken, typeOnly, eager: !typeOnly, loader: "static" };
}

/** One name, or the whole file if `name` is undefined. */
interface NameOrWhole {
  readonly name: string | undefined;
  readonly typeOnly: boolean;
}

export function namesOrWhole({ names, typeOnly }: Taken): readonly NameOrWhole[] {
  return typeof names === "string" ? [{ name: undefined, typeOnly }] : names;
}

export function takenBy({ name, typeOnly }: NameOrWhole): Taken {
  return { names: name === undefined ? "all" : [{ name, typeOnly }], typeOnly };
}
