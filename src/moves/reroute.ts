// After `respell`, each import leads to the same file as before. Some are breaches only because of how they get there:
// through a barrel that the file has left, or past the entry of its new module. This step points those at a legal
// barrel or entry.
import { groupBy } from "../base/maps.js";
import type { FileToCheck } from "../check/file-to-check.js";
import { isUnreadable } from "../disk/disk.js";
import { openingOf } from "../repair/file-imports.js";
import type { Code } from "../syntax/parse.js";
import { parseContents } from "../check/read-contents.js";
import { namesByStar, originOf } from "../graph/origin.js";
import { solePathOf } from "../graph/target.js";
import { isComponent, isSource, isTypeScript } from "../base/file-kinds.js";
import { isPassedOn } from "../repair/destination/users.js";
import { noPrivateImport } from "../rules/no-private-import.js";
import { keyOfReference } from "../syntax/reference.js";
import { addToEntries } from "./entries.js";
import { ImportRouter } from "./import-router.js";
import type { Moving } from "./moving.js";
import type { FileEdit, Stage } from "./stage.js";
import type { StagedReport } from "./reports.js";

/** The files to look at, by their new paths, and a test for whether a report was not there before the move. */
interface Scope {
  readonly paths: ReadonlySet<string>;
  isNew(report: StagedReport): boolean;
}

export async function reroute(moving: Moving, scope: Scope): Promise<void> {
  const { stage } = moving;
  stage.edit(stage.recheck(scope.paths).flatMap((report) => (scope.isNew(report) ? spellOutStar(moving, report) : [])));
  let routers = routersFor(moving, scope, new Set());

  const wanted = routers.flatMap((router) => router.wantedExports());
  await addToEntries(stage, wanted);
  if (wanted.length > 0) routers = routersFor(moving, scope, new Set());

  // A barrel drops a re-export that has become a breach, so every import of that name through it must change too.
  const toDrop = new Set(routers.flatMap((router) => router.exportsToDrop()));
  if (toDrop.size > 0) routers = routersFor(moving, scope, toDrop);
  stage.edit(routers.flatMap((router) => router.edits()));
}

/** One for each file in which an import may have to change. */
function routersFor(moving: Moving, { paths: inScope, isNew }: Scope, toDrop: ReadonlySet<string>): ImportRouter[] {
  const { stage, renames } = moving;
  const reports = groupBy(stage.recheck(inScope), ({ path }) => path);
  const paths = new Set([
    ...reports.keys(),
    ...[...renames.files.values()].filter(isSource),
    ...moving.pathsIntoPackages.keys(),
    ...importersThrough(moving, toDrop),
  ]);
  return [...paths].sort().flatMap((path) => {
    const file = stage.checked(path)?.toCheck ?? {
      path,
      architectures: stage.architectureFor(path).peers,
      rules: new Map(),
    };
    const code = codeOf(stage, file, { mayRemove: toDrop.size > 0 });
    const inBreach = new Map(
      (reports.get(path) ?? []).flatMap((report) => {
        const reference = report.breaches[0].dependency?.reference;
        return reference ? [[keyOfReference(reference), isNew(report) ? "new" : "old"] as const] : [];
      }),
    );
    return code ? new ImportRouter(moving, file, code, { inBreach, toDrop }) : [];
  });
}

/**
 * Parses only the imports at the top of a file where that is enough. Removing a statement needs the whole tree, to see
 * whether the file is still a module.
 */
function codeOf(stage: Stage, file: FileToCheck, { mayRemove }: { mayRemove: boolean }): Code | undefined {
  const { path } = file;
  const text = stage.textOf(path);
  const references = stage.host.project.sources.references(path);
  const isPlain =
    !mayRemove &&
    !isComponent(path) &&
    !isUnreadable(references) &&
    references.every(({ loader }) => loader === "static");
  return (isPlain && openingOf(path, text, references)) || parseContents(file, text)?.code;
}

/** `export *` of a file that is now private becomes a list of its names, which its entry can then offer. */
function spellOutStar({ stage }: Moving, { path, breaches: [{ rule, dependency }] }: StagedReport): FileEdit[] {
  const { graph } = stage.architectureFor(path);
  const reference = rule === noPrivateImport ? dependency?.reference : undefined;
  const target = reference && solePathOf(graph.targetsFrom(path)(reference));
  const before =
    reference && /(?<=\bexport\s*(type\s*)?)\*(?=\s*from\s*$)/.exec(stage.textOf(path).slice(0, reference.span[0]));
  if (!target || !before) return [];
  const names = namesByStar(graph, path, target).map((name) => {
    const origin = originOf(graph, { path: target, name });
    const isType = !before[1] && isTypeScript(path) && (origin?.typeOnly || origin?.declared.kind === "type");
    return isType ? `type ${name}` : name;
  });
  return names.length > 0 ? [{ path, range: [before.index, before.index + 1], text: `{ ${names.join(", ")} }` }] : [];
}

/** The files that import a barrel with an export in `toDrop`, directly or through other barrels. */
function importersThrough({ stage }: Moving, toDrop: ReadonlySet<string>): Set<string> {
  if (toDrop.size === 0) return new Set();
  const imports = stage.sources.flatMap((path) => stage.architectureFor(path).graph.importsOf(path));
  const byTarget = groupBy(imports, ({ target }) => (target.kind === "file" ? target.absolute : undefined));
  const importers = new Set<string>();
  const barrels = new Set([...toDrop].map((key) => key.slice(0, key.indexOf("\0"))));
  for (const barrel of barrels) {
    for (const { importer, reference } of byTarget.get(barrel) ?? []) {
      importers.add(importer);
      if (isPassedOn(stage.architectureFor(importer).graph, importer, reference)) barrels.add(importer);
    }
  }
  return importers;
}
