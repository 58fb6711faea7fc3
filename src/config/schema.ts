// The shape of a config. What relates one key to another is in relations.ts.
import * as v from "valibot";
import { isRecord } from "../base/json-values.js";
import { didYouMean, quote } from "../base/text.js";
import { parsePattern, PatternError } from "../layers/pattern.js";
import type * as Types from "./types.js";

type Schema = v.GenericSchema;

function expected(what: string): (issue: v.BaseIssue<unknown>) => string {
  return ({ input, received }) =>
    input === undefined ? `is required: give ${what}.` : `must be ${what}, not ${received.slice(0, 60)}.`;
}

function refused(message: string | ReturnType<typeof expected>): Schema {
  return v.never(message);
}

/** An object with these keys and no others. Each unknown key is a fault of its own. */
function object<Config>(entries: Record<keyof Config, Schema>, what: string): Schema {
  const known = Object.keys(entries);
  return v.lazy((input) => {
    if (!isRecord(input)) return refused(expected(what));
    const unknown = Object.keys(input)
      .filter((key) => !known.includes(key))
      .map((key) => [key, refused(`is not a known key.${didYouMean(key, known)}`)] as const);
    // Absent keys are filled in so that each one's own schema says what it needs.
    const filled = v.transform((): object => ({
      ...Object.fromEntries(known.map((key) => [key, undefined])),
      ...input,
    }));
    return v.pipe(v.unknown(), filled, v.object({ ...entries, ...Object.fromEntries(unknown) }));
  });
}

function text(what: string): v.GenericSchema<string> {
  return v.pipe(v.string(expected(what)), v.regex(/\S/, `is empty: give ${what}.`));
}

function oneOrMany(item: Schema): Schema {
  return v.lazy((input) => (Array.isArray(input) ? v.array(item) : item));
}

function record(value: Schema, what: string): Schema {
  return v.lazy((input) => (isRecord(input) ? v.record(text("a name"), value) : refused(expected(what))));
}

function patternFault(source: string): string | undefined {
  try {
    parsePattern(source);
    return undefined;
  } catch (error) {
    if (error instanceof PatternError) return `${quote(source.slice(0, 80))} ${error.message}.`;
    throw error;
  }
}

const pattern: Schema = v.lazy((input) => {
  const fault = typeof input === "string" ? patternFault(input) : undefined;
  return fault === undefined ? v.string(expected("a pattern")) : refused(fault);
});
const patterns: Schema = oneOrMany(pattern);
const somePatterns: Schema = v.lazy((input) =>
  [input].flat().every((item) => typeof item === "string" && item.trim().startsWith("!"))
    ? refused('needs at least one pattern that does not start with "!".')
    : patterns,
);
const flag: Schema = v.optional(v.boolean(expected("true or false")));
const layerNames: Schema = v.optional(oneOrMany(text("a layer's name")));
const packageNames: Schema = v.optional(oneOrMany(text("a package's name")));
const globalNames: Schema = v.optional(oneOrMany(text("a global's name")));

function denyList(names: Schema): Schema {
  return v.optional(
    v.lazy((input) => (isRecord(input) ? record(v.string(expected("a string of advice")), "a record") : names)),
  );
}

const isolation: Schema = object<{ except: unknown }>({ except: v.optional(patterns) }, "true, false or { except }");

const layer: Schema = object<Types.LayerConfig>(
  {
    name: text("a name"),
    files: somePatterns,
    description: v.optional(v.string(expected("a string"))),
    mayImport: layerNames,
    mayImportTypes: layerNames,
    isolated: v.optional(v.lazy((input) => (typeof input === "boolean" ? flag : isolation))),
    mayCall: layerNames,
    acyclic: flag,
    entry: v.optional(patterns),
    leaf: flag,
    globals: v.optional(
      object<Types.GlobalsConfig>({ deny: denyList(globalNames), own: globalNames }, "an object with deny or own"),
    ),
    database: flag,
    packages: v.optional(
      object<Types.PackagesConfig>(
        { allow: packageNames, deny: denyList(packageNames), own: packageNames },
        "an object with allow, deny or own",
      ),
    ),
  },
  "an object with a name and files",
);

const exception: Schema = object<Types.ExceptionConfig>(
  { from: somePatterns, to: somePatterns, reason: text("the reason why this breach is permitted") },
  "an object with from, to and reason",
);

const database: Schema = object<Types.DatabaseConfig>(
  { packages: packageNames, files: v.optional(patterns), allowTypes: flag },
  "an object with packages, files or allowTypes",
);

export const configSchema: Schema = object<Types.LayersConfig>(
  {
    layers: v.pipe(
      v.array(layer, expected("a list of layers, top first")),
      v.minLength(1, "needs at least one layer."),
    ),
    name: v.optional(text("a name")),
    root: v.optional(text("a folder's path")),
    scope: v.optional(patterns),
    ignore: v.optional(patterns),
    exceptions: v.optional(v.array(exception, expected("a list of { from, to, reason }"))),
    database: v.optional(database),
    aliases: v.optional(record(text("a folder's path"), "a record from prefix to folder")),
    virtualModules: v.optional(oneOrMany(text("a specifier"))),
    checkTypeImports: flag,
    internalFolders: v.optional(
      oneOrMany(
        v.pipe(text("a folder's name"), v.regex(/^[^\\/*]+[\\/]?$/, "must be a folder's name, not a path or pattern.")),
      ),
    ),
    checkIndirect: flag,
    checkTests: flag,
    checkCalls: flag,
    autofix: flag,
  },
  "an object with a list of layers",
);
