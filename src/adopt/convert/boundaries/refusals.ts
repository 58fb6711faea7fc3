// What a list of policies refuses to the files of one row. The last clause that matches decides.
import { EVERY_FILE, isSubset, subtract, unite, type FileSet } from "../sets/file-set.js";
import { withPermission, type Refusal } from "../refusal.js";
import type { Row } from "./elements.js";
import type { Clause, Policies } from "./policies.js";
import { filesSelected, isMatch, packagesSelected, type FileSettings } from "./selectors.js";

export interface PolicyRefusal extends Refusal {
  /** Set if it began as the refusal of this whole row, even if later clauses have allowed a part of it. */
  readonly row?: Row;
  /** Set if only these exports are refused. */
  readonly names?: readonly string[];
  readonly message: string | undefined;
}

/** The targets that a rule checks at all. */
export interface Reach {
  readonly rows: readonly Row[];
  readonly packages: readonly string[];
}

export function refusalsFor(
  policies: Policies,
  kind: "value" | "type",
  importer: Row,
  reach: Reach,
  settings: FileSettings,
): PolicyRefusal[] {
  const onRow = (row: Row, message: string | undefined): PolicyRefusal => ({
    from: importer.files,
    to: { files: row.files, packages: [] },
    row,
    message,
  });
  const onPackages = { from: importer.files, to: { files: [], packages: reach.packages }, message: policies.message };
  let refusals: PolicyRefusal[] = policies.allowsByDefault
    ? []
    : [...reach.rows.map((row) => onRow(row, policies.message)), onPackages];

  for (const clause of policies.clauses) {
    const { selector, allows, message } = clause;
    // Only imports between elements are converted, so a clause on imports within one does not apply.
    const applies = isMatch(kind, selector["dependency.kind"]) && isMatch("other", relationshipOf(clause));
    const from = applies ? filesSelected(clause, "from", importer, importer, settings) : [];
    if (from.length === 0) continue;
    const packages = reach.packages.length > 0 ? packagesSelected(clause, reach.packages) : [];
    const parts = reach.rows.map((row) => ({ row, files: filesSelected(clause, "to", row, importer, settings) }));
    if (allows) {
      for (const { row, files } of parts.filter((part) => part.files.length > 0)) {
        // The sets of two rows overlap where one holds the other.
        const permit = (refusal: PolicyRefusal): PolicyRefusal[] =>
          refusal.row && refusal.row !== row
            ? [refusal]
            : withPermission(refusal, from, { files: refusal.row ? files : subtract(files, row.nested), packages: [] });
        refusals = refusals.flatMap(permit);
      }
      refusals = refusals.flatMap((refusal) => withPermission(refusal, from, { files: [], packages }));
      continue;
    }
    const names = selector["dependency.specifiers"];
    const closed = parts.filter(
      ({ row, files }) => !names && isSubset(importer.files, from) && isSubset(row.files, files),
    );
    const rest = parts.filter((part) => !closed.includes(part)).map(({ row, files }) => subtract(files, row.nested));
    const byCategory = inCategories(clause, importer, reach, settings);
    refusals = [
      ...refusals.filter((refusal) => !closed.some(({ row }) => row === refusal.row)),
      ...closed.flatMap(({ row }) => (byCategory && row.name === undefined ? [] : onRow(row, message))),
      { from, to: { files: byCategory ?? unite(...rest), packages }, names, message },
    ];
  }
  return refusals.filter(({ to }) => to.files.length + to.packages.length > 0);
}

/** The files that a clause selects, if it asks only for a category of file, in whatever element. */
function inCategories(clause: Clause, importer: Row, reach: Reach, settings: FileSettings): FileSet | undefined {
  const keys = Object.keys(clause.selector).filter((key) => key.startsWith("to."));
  const everything = { name: undefined, elements: [], files: EVERY_FILE, nested: [] };
  return keys.join() === "to.file.categories" && reach.rows.length > 0
    ? filesSelected(clause, "to", everything, importer, settings)
    : undefined;
}

export function relationshipOf({ selector }: Clause): readonly string[] | undefined {
  return selector["dependency.relationship.to"] ?? selector["dependency.relationship.from"];
}
