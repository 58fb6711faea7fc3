import type { Architecture } from "../architecture/architecture.js";
import type { Ban } from "../architecture/bans.js";
import type { PlacedFile, PlacedTarget } from "../architecture/placed.js";
import type { Unreadable } from "../disk/disk.js";
import type { Reached } from "../graph/export-search.js";
import type { Found } from "../graph/search.js";
import type { SourceFile } from "../graph/sources.js";
import type { Code } from "../syntax/parse.js";
import { namesOrWhole, type Reference, type Taken } from "../syntax/reference.js";

/** The file whose imports are judged, as one architecture sees it. */
export interface ImportingFile extends SourceFile {
  readonly architecture: Architecture;
  readonly from: PlacedFile;
  /** The items of `forbid` that apply to it. */
  readonly bans: readonly Ban[];
}

/** One file's use of a file or package. An import makes several if it goes through a barrel. Rules judge these. */
export interface Dependency extends Taken {
  readonly from: PlacedFile;
  readonly to: PlacedTarget;
  /** The import in `from` that makes it. */
  readonly reference: Reference;
  /** Set if `names` is to be taken as it is, without a look at which members the code reads. */
  readonly hasExactNames?: boolean;
  /** Set if `to` is not imported directly. */
  readonly via: Via | undefined;
}

/**
 * How an indirect dependency was found. If a.ts imports index.ts, which re-exports b.ts, then a.ts depends on b.ts, and
 * `behind` is its dependency on index.ts.
 */
interface Via {
  readonly behind: Dependency;
  /** The export of `behind.to` that was followed, or undefined for the whole file. */
  readonly name: string | undefined;
  /** The real path of the file that imports the target. Undefined where that is unknown. */
  readonly importer: string | undefined;
  /** The real paths from `behind.to` to that file. */
  readonly chain: () => string[];
  /** Which search found it. All rules judge what is behind a barrel. The other two concern only their own rules. */
  readonly search: "barrel" | "connection" | Ban;
}

/** What a search behind an import finds. */
export interface Goal extends Taken, Pick<Via, "importer"> {
  readonly key: string;
  readonly to: PlacedTarget;
}

/** `code` is for a file that may not be saved. */
export function importingFile(architecture: Architecture, absolute: string, code?: Code): ImportingFile {
  const from = architecture.file(absolute);
  return { architecture, absolute, from, code, bans: architecture.bans.on(from, code) };
}

export function directDependency(from: PlacedFile, reference: Reference, to: PlacedTarget): Dependency {
  return { from, to, reference, names: reference.names, typeOnly: reference.typeOnly, via: undefined };
}

/** An import such as `./pages/${name}.js` also matches the tests in that folder, but is not meant to load them. */
export function isTestMatchedByTemplate({ fileSet }: Reference, to: PlacedTarget): boolean {
  return fileSet !== undefined && to.kind === "file" && to.file.isUncheckedTest && to.file.hasTestCases;
}

/** Imports of the same names from a package are one goal. For a file or a driver, the importer must be the same too. */
export function goalOf({ importer, names, typeOnly }: Reached<unknown>, to: PlacedTarget): Goal {
  const who = to.kind === "file" || to.isDriver ? importer : "";
  return { key: [to.name, who, typeOnly, JSON.stringify(names)].join("\0"), to, names, typeOnly, importer };
}

/** An unresolved goal that stands for whatever an unreadable file re-exports. */
export function goalBehind(architecture: Architecture, { path, problem }: Unreadable, typeOnly: boolean): Goal {
  const reason = `That file ${problem}, so it could re-export anything. Fix or split it, or add an exception.`;
  const to = {
    kind: "unresolved",
    name: architecture.file(path).path,
    reason,
    isFault: true,
    isDriver: false,
  } as const;
  return { key: `${path}\0${typeOnly}`, to, names: "none", typeOnly, importer: undefined };
}

/** A dependency for each goal that `find` gives for a name that `behind` takes. */
export function dependenciesBehind(
  behind: Dependency,
  search: Via["search"],
  find: (name: string | undefined) => readonly Found<Goal>[],
): Dependency[] {
  const { from, reference } = behind;
  const dependencies: Dependency[] = [];
  for (const { name, typeOnly: takesType } of namesOrWhole(behind)) {
    for (const { goal, chain } of find(name)) {
      const { to, names, importer } = goal;
      const typeOnly = behind.typeOnly || takesType || goal.typeOnly;
      dependencies.push({ from, to, reference, names, typeOnly, via: { behind, name, importer, chain, search } });
    }
  }
  return dependencies;
}

/** Where the target is one of several files, and it is unknown which: the same dependency on each of them. */
export function candidatesOf(dependency: Dependency): Dependency[] | undefined {
  const { to } = dependency;
  return to.kind === "unresolved" ? to.candidates?.map((each) => ({ ...dependency, to: each })) : undefined;
}

/** What the import itself names. It differs from `to` where that lies behind other files. */
export function importedTarget({ to, via }: Dependency): PlacedTarget {
  return via ? importedTarget(via.behind) : to;
}

/** The real paths of the files between the importer and the target, in order. */
export function chainOf({ via }: Dependency): string[] {
  return via ? chainOf(via.behind).concat(via.chain()) : [];
}

/** Whether a dependency exists only under the condition "react-server". */
export function isReactServer({ to, via }: Dependency): boolean {
  return to.isReactServer === true || (via !== undefined && isReactServer(via.behind));
}

/** Whether a file runs in the browser, where the condition "react-server" never holds. */
export function isClientComponent({ sources }: Architecture, file: SourceFile): boolean {
  return sources.directivesIn(file).includes("use client");
}
