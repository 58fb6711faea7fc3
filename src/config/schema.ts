// The shape of a config. What relates one key to another is in relations.ts.
import * as v from "valibot";
import { isObject } from "../base/json-values.js";
import { didYouMean, quote } from "../base/text.js";
import { parsePattern, PatternError, type Pattern } from "../layers/pattern.js";
import { REGEX_PREFIX } from "./name-filter.js";
import type * as Types from "./types.js";

type Schema = v.GenericSchema;

function expected(what: string): (issue: v.BaseIssue<unknown>) => string {
  return ({ input, received }) =>
    input === undefined ? `is required: give ${what}.` : `must be ${what}, not ${received.slice(0, 60)}.`;
}

/** An object with these keys and no others. Each unknown key is a fault of its own. */
function object<Config>(schemas: Record<keyof Config, Schema>, what: string): Schema {
  const known = Object.keys(schemas);
  return v.lazy((input) => {
    if (!isObject(input)) return v.never(expected(what));
    const unknown = Object.keys(input)
      .filter((key) => !known.includes(key))
      .map((key) => [key, v.never(`is not a known key.${didYouMean(key, known)}`)] as const);
    // Absent keys are filled in so that each one's own schema says what it needs.
    const filled = v.transform((): object => ({
      ...Object.fromEntries(known.map((key) => [key, undefined])),
      ...input,
    }));
    return v.pipe(v.unknown(), filled, v.object({ ...schemas, ...Object.fromEntries(unknown) }));
  });
}

function text(what: string): v.GenericSchema<string> {
  return v.pipe(v.string(expected(what)), v.regex(/\S/, `is empty: give ${what}.`));
}

function oneOrMany(item: Schema): Schema {
  return v.lazy((input) => (Array.isArray(input) ? v.array(item) : item));
}

function dictionary(value: Schema, what: string): Schema {
  return v.lazy((input) => (isObject(input) ? v.record(text("a name"), value) : v.never(expected(what))));
}

function isEmptyList(input: unknown): boolean {
  return Array.isArray(input) && input.length === 0;
}

/** As `oneOrMany`, where an empty list could only be a mistake. */
function oneOrMore(item: Schema, what: string): Schema {
  return v.lazy((input) =>
    isEmptyList(input) ? v.never(`is empty: give ${what}, or leave it out.`) : oneOrMany(item),
  );
}

/** Refuses a list, or the keys of an object, that only takes things out. */
function notAllNegated(list: Schema, noun: string): Schema {
  return v.lazy((input) =>
    (isObject(input) ? Object.keys(input) : [input].flat()).every(
      (item) => typeof item === "string" && item.trim().startsWith("!"),
    )
      ? v.never(`needs at least one ${noun} that does not start with "!".`)
      : list,
  );
}

/** `whyUnfit` completes a sentence about a pattern that is well formed, but cannot stand in this list. */
function pattern(whyUnfit: (pattern: Pattern) => string | false): Schema {
  const faultOf = (source: string): string | false | undefined => {
    try {
      return parsePattern(source).map(whyUnfit).find(Boolean);
    } catch (error) {
      if (error instanceof PatternError) return error.message;
      throw error;
    }
  };
  return v.lazy((input) => {
    const fault = typeof input === "string" && faultOf(input);
    return fault ? v.never(`${quote(input.slice(0, 80))} ${fault}.`) : v.string(expected("a pattern"));
  });
}

const whyNoDirective = ({ kind }: Pattern): string | false =>
  kind === "directive" && 'selects by directive, which only an item of "forbid" can do';
const whyNoExpression = ({ expression }: Pattern): string | false =>
  expression !== undefined &&
  `cannot stand here: "${expression.kind}:" works in forbid, exceptions, ignore, tests and devFiles. Use *, ** and a <placeholder>`;

const plainPatterns: Schema = oneOrMany(pattern((each) => whyNoDirective(each) || whyNoExpression(each)));
const patterns: Schema = oneOrMany(pattern(whyNoDirective));
const somePatterns: Schema = notAllNegated(patterns, "pattern");
const forbidPatterns: Schema = oneOrMany(pattern(() => false));
const marker: Schema = pattern(
  ({ kind, segments, expression }) =>
    (kind !== "path" || !!expression || segments.length !== 1) && "is not the name of one file or folder",
);
const flag: Schema = v.optional(v.boolean(expected("true or false")));
const layerNames: Schema = v.optional(oneOrMany(text("a layer's name")));
const packageNames: Schema = v.optional(oneOrMany(text("a package's name")));
const globalNames: Schema = v.optional(oneOrMany(text("a global's name")));

function denyList(names: Schema): Schema {
  return v.optional(
    v.lazy((input) => (isObject(input) ? dictionary(v.string(expected("a string of advice")), "an object") : names)),
  );
}

/** True, false, or an object with these settings. */
function flagOr(schemas: Record<string, Schema>): Schema {
  const settings = object<Record<string, unknown>>(schemas, `true, false or { ${Object.keys(schemas).join(", ")} }`);
  return v.optional(v.lazy((input) => (typeof input === "boolean" ? flag : settings)));
}

const layer: Schema = object<Types.LayerConfig>(
  {
    name: text("a name"),
    files: notAllNegated(plainPatterns, "pattern"),
    optional: flag,
    markers: v.optional(notAllNegated(oneOrMany(marker), "name")),
    description: v.optional(v.string(expected("a string"))),
    mayImport: layerNames,
    mayImportTypes: layerNames,
    isolated: flagOr({ except: v.optional(plainPatterns) }),
    mayCall: layerNames,
    acyclic: flag,
    entry: v.optional(plainPatterns),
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
  {
    from: somePatterns,
    to: somePatterns,
    rules: v.optional(oneOrMore(text("a rule's name"), "a rule's name")),
    optional: flag,
    reason: text("the reason why this breach is permitted"),
  },
  "an object with from, to and reason",
);

const exportedName: Schema = v.pipe(
  text("an exported name"),
  v.regex(/^\s*!?[\p{ID_Continue}$*-]*\s*$/u, 'must be one exported name, which may hold "*" and start with "!".'),
);

/** A name of this kind, or a `regex:` that is well formed. */
function orRegex(name: Schema): Schema {
  const withoutNpm = v.transform((input: unknown): unknown => String(input).replace(REGEX_PREFIX, "regex:"));
  const regex = v.pipe(
    v.unknown(),
    withoutNpm,
    pattern(() => false),
  );
  return v.lazy((input) => (typeof input === "string" && REGEX_PREFIX.test(input) ? regex : name));
}

const forbidItem: Schema = object<Types.ForbidConfig>(
  {
    from: v.optional(notAllNegated(forbidPatterns, "pattern")),
    to: v.optional(notAllNegated(forbidPatterns, "pattern")),
    only: v.optional(v.lazy((input) => (isEmptyList(input) ? v.unknown() : notAllNegated(forbidPatterns, "pattern")))),
    packages: v.optional(notAllNegated(denyList(oneOrMany(orRegex(text("a package's name")))), "name")),
    names: v.optional(notAllNegated(oneOrMany(orRegex(exportedName)), "exported name")),
    allow: v.optional(oneOrMany(v.picklist(["types", "lazy"], expected('"types" or "lazy"')))),
    transitive: flagOr({ except: v.optional(forbidPatterns), lazy: flag, types: flag }),
    warn: flag,
    optional: flag,
    reason: text("the reason why this import is forbidden"),
  },
  "an object with to, only or packages, and a reason",
);

const database: Schema = object<Types.DatabaseConfig>(
  { packages: packageNames, files: v.optional(plainPatterns), allowTypes: flag },
  "an object with packages, files or allowTypes",
);

export const configSchema: Schema = object<Types.LayersConfig>(
  {
    layers: v.optional(v.array(layer, expected("a list of layers, top first"))),
    name: v.optional(text("a name")),
    root: v.optional(text("a folder's path")),
    scope: v.optional(plainPatterns),
    ignore: v.optional(patterns),
    forbid: v.optional(v.array(forbidItem, expected("a list of { from, to, reason }"))),
    checkPackages: flagOr({ devFiles: v.optional(patterns), allowDev: flag, allowRoot: flag }),
    tests: v.optional(patterns),
    exceptions: v.optional(v.array(exception, expected("a list of { from, to, reason }"))),
    database: v.optional(database),
    aliases: v.optional(dictionary(text("a folder's path"), "an object with a folder for each prefix")),
    virtualModules: v.optional(oneOrMany(text("an import path"))),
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
