// The stored format of the baseline. Every later release must read what this one writes.
import { isAsset, isSource } from "../base/file-kinds.js";
import { isObject } from "../base/json-values.js";
import { withSlashes } from "../base/paths.js";
import { compareText, quote } from "../base/text.js";

export const BASELINE_FILE = "layers-baseline.json";
/** As `importedName` or `declaredIn`: the import takes its target whole. */
export const WHOLE_TARGET = "*";
const VERSION = 2;
/** With their types, in the order in which they are written. */
const KEYS_OF_VERSION_1 = { file: "string", rule: "string", target: "string" };
const KEYS = {
  ...KEYS_OF_VERSION_1,
  importedName: "string",
  declaredIn: "string",
  through: "string",
  typeOnly: "boolean",
  anyImport: "boolean",
  config: "string",
};

type UserKeys = Readonly<Record<string, unknown>>;

/** What tells two breaches of one rule apart, where one file makes both on one target. */
export interface Details {
  /** Set where only some names of the target are forbidden. */
  readonly importedName?: string;
  /** The file or package that declares what is imported, unless that is the target. */
  readonly declaredIn?: string;
  /** For a target that is only loaded: the imported file that leads to it. */
  readonly through?: string;
  readonly typeOnly?: boolean;
}

export interface BaselineRecord extends Details {
  /** From the root, as all paths are. */
  readonly file: string;
  readonly rule: string;
  /** A path, a package, a global, or `declarer#method`. Empty where the file itself is the breach. */
  readonly target: string;
  /** Set for a record of version 1, which has no details and so hides them all. */
  readonly anyImport?: boolean;
  /** The ESLint config that it was recorded under, unless that is the nearest. */
  readonly config?: string;
  /** What people have added, such as a note. */
  readonly userKeys?: UserKeys;
}

export interface BaselineContents {
  readonly records: readonly BaselineRecord[];
  readonly userKeys: UserKeys;
}

/** Takes paths as people may type them: with backslashes, or a leading "./". */
export function withPlainPaths(record: BaselineRecord): BaselineRecord {
  const plain = (path: string): string => withSlashes(path).replace(/^\.\//, "");
  const { file, target, declaredIn, through, config } = record;
  return {
    ...record,
    file: plain(file),
    target: withSlashes(target),
    declaredIn: declaredIn && plain(declaredIn),
    through: through && plain(through),
    config: config && plain(config),
  };
}

/** The same for records that differ only in their details. */
export function keyOfRecord({ file, rule, target }: BaselineRecord): string {
  return `${file}\0${rule}\0${target}`;
}

/** Whether a record stands for a breach with these details, given that its file, rule and target fit. */
export function coversDetails(record: BaselineRecord, details: Details & Pick<BaselineRecord, "anyImport">): boolean {
  if (record.anyImport || details.anyImport) return record.anyImport === true;
  return (
    [undefined, WHOLE_TARGET, details.importedName].includes(record.importedName) &&
    [WHOLE_TARGET, details.declaredIn].includes(record.declaredIn) &&
    record.through === details.through &&
    (!record.typeOnly || details.typeOnly === true)
  );
}

export function describeRecord(record: BaselineRecord): string {
  const details = describeDetails(record);
  return `${record.rule} in ${record.file}${record.target && ` on ${quote(record.target)}`}${details && ` (${details})`}`;
}

export function describeDetails({ importedName, declaredIn, through, typeOnly }: Details): string {
  return [
    [importedName, declaredIn].includes(WHOLE_TARGET) && "all that it exports",
    importedName && importedName !== WHOLE_TARGET && `the name ${quote(importedName)}`,
    declaredIn && declaredIn !== WHOLE_TARGET && `what ${declaredIn} declares`,
    through && `the path through ${through}`,
    typeOnly && "types only",
  ]
    .filter(Boolean)
    .join(", ");
}

/** The file or pattern in a target, if it looks like one: "src/db.ts" in "src/db.ts#query", but not "pg". */
export function pathIn(target: string | undefined): string | undefined {
  if (target === undefined || target === WHOLE_TARGET) return undefined;
  const path = target.replace(/#[^/]*$/, "");
  return [target, path].findLast((each) => isSource(each) || isAsset(each) || each.includes("*"));
}

/** The files and patterns that a breach rests on, its own file first. */
export function pathsInRecord({ file, target, declaredIn, through }: BaselineRecord): string[] {
  return [file, ...[target, declaredIn, through].flatMap((each) => pathIn(each) ?? [])];
}

function formatPairs(pairs: readonly (readonly [string, unknown])[]): string[] {
  return pairs.map(([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value)}`);
}

export function formatRecord(record: BaselineRecord): string {
  const own = Object.keys(KEYS).map((key) => [key, record[key as keyof typeof KEYS]] as const);
  const written = own.filter(([, value]) => value !== undefined && value !== false);
  return `{ ${formatPairs([...written, ...Object.entries(record.userKeys ?? {})]).join(", ")} }`;
}

/** It tells a record from all others, also from those of a baseline with another root. */
export function idOfRecord(root: string, record: BaselineRecord): string {
  return root + formatRecord(record);
}

/** One record on each line, sorted, so that two branches seldom touch the same lines. */
export function formatBaseline({ records, userKeys }: BaselineContents): string {
  const lines = [...new Map(records.map((record) => [formatRecord(record), keyOfRecord(record)]))]
    .sort(([a, keyOfA], [b, keyOfB]) => compareText(keyOfA, keyOfB) || compareText(a, b))
    .map(([line]) => `\n    ${line}`);
  const breaches = `"breaches": [${lines.join(",")}${lines.length > 0 ? "\n  " : ""}]`;
  return `{\n  ${[...formatPairs([["version", VERSION], ...Object.entries(userKeys)]), breaches].join(",\n  ")}\n}\n`;
}

/** The contents, or a problem that completes a sentence about the file. */
export function parseBaseline({ version, breaches, ...userKeys }: Record<string, unknown>): BaselineContents | string {
  if (typeof version === "number" && version > VERSION)
    return `has version ${version}, and this release reads only versions up to ${VERSION}`;
  if (version !== 1 && version !== VERSION) return `has no "version": ${VERSION}`;
  if (!Array.isArray(breaches)) return 'has no list of "breaches"';
  const records: BaselineRecord[] = [];
  for (const [index, stored] of breaches.entries()) {
    if (!isObject(stored) || Object.keys(KEYS_OF_VERSION_1).some((key) => typeof stored[key] !== "string"))
      return `has no "file", "rule" and "target" in record ${index + 1}`;
    const record = parseRecord(version === 1 ? fromVersion1(stored) : stored);
    if (typeof record === "string") return `${record} in record ${index + 1}`;
    records.push(record);
  }
  return { records, userKeys };
}

/** Someone may have added a key that version 2 gives a meaning. It is kept under a name that starts with "_". */
function fromVersion1(stored: Record<string, unknown>): Record<string, unknown> {
  const freeName = (key: string): string => (Object.hasOwn(stored, key) ? freeName(`_${key}`) : key);
  const isTaken = (key: string): boolean => Object.hasOwn(KEYS, key) && !Object.hasOwn(KEYS_OF_VERSION_1, key);
  const pairs = Object.entries(stored).map(([key, value]) => [isTaken(key) ? freeName(key) : key, value] as const);
  return { ...Object.fromEntries(pairs), anyImport: true };
}

function parseRecord(stored: Record<string, unknown>): BaselineRecord | string {
  const wrong = Object.entries(KEYS).find(([key, type]) => key in stored && typeof stored[key] !== type);
  if (wrong) return `has no ${wrong[1]} for ${quote(wrong[0])}`;
  const pairs = Object.entries(stored);
  const own = Object.fromEntries(pairs.filter(([key]) => Object.hasOwn(KEYS, key))) as unknown as BaselineRecord;
  return withPlainPaths({ ...own, userKeys: Object.fromEntries(pairs.filter(([key]) => !Object.hasOwn(KEYS, key))) });
}

export function adviceFor(problem: string): string {
  if (problem.startsWith("has version")) return "Upgrade eslint-plugin-layer-boundaries.";
  if (problem.includes("merge")) return "Keep the records of both sides, then run `layer-boundaries baseline --prune`.";
  return "Restore it from version control, or delete it and run `layer-boundaries baseline`.";
}
