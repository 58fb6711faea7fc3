// The options of eslint-plugin-boundaries' rules, in the syntax of any version, as one flat list of clauses.
import { isObject, objectIn, strings, type Json } from "../../../base/json-values.js";

/** What an import must match: from a key such as "to.element.type" to globs, of which one must match. */
type Selector = Readonly<Record<string, readonly string[]>>;

export interface Clause {
  readonly selector: Selector;
  readonly allows: boolean;
  readonly message: string | undefined;
}

export interface Policies {
  /** The last that matches decides. */
  readonly clauses: readonly Clause[];
  readonly allowsByDefault: boolean;
  readonly message: string | undefined;
  /** Each policy that cannot be converted: its position in the list, and the key that is not supported. */
  readonly unsupported: readonly (readonly [index: number, key: string])[];
}

/** `${from.name}` in the older syntax, and `{{ from.element.captured.name }}` in the newer. */
export const TEMPLATE = /\$\{[^}]+\}|\{\{\{?[^{}]+\}?\}\}/g;

const OF_THE_IMPORTER =
  /\{\s*(?:(?:from\.(?:(?:element|file)\.)?(?:captured\.)?)?(?!\w*[pP]ath\b)\w+|from\.element\.types\.\[0\])\s*\}/;
const ALIASES: Readonly<Record<string, string>> = {
  "element.types": "element.type",
  "element.elementPath": "element.path",
  "element.internalPath": "element.fileInternalPath",
  "element.filePath": "file.path",
  "element.origin": "module.origin",
};
const SUPPORTED =
  /^(?:(?:from|to)\.(?:element\.(?:type|category|path|fileInternalPath|isUnknown)|file\.(?:path|categories|isUnknown)|element\.captured\..+|module\.(?:origin|source|internalPath))|dependency\.(?:kind|source|specifiers|relationship\.(?:from|to)))$/s;

/** Every way to merge one selector from each list. A later one overrides the keys of an earlier. */
function product(...lists: readonly (readonly Selector[])[]): Selector[] {
  return lists.reduce<Selector[]>(
    (all, list) => all.flatMap((first) => list.map((next) => ({ ...first, ...next }))),
    [{}],
  );
}

function prefixed(prefix: string, selectors: readonly Selector[]): Selector[] {
  return selectors.map((each) =>
    Object.fromEntries(Object.entries(each).map(([key, globs]) => [prefix + (ALIASES[key] ?? key), globs])),
  );
}

/** `{ a: { b: "x" } }` gives the key "a.b". A list of objects, or `anyOf`, gives a selector for each choice. */
function flatten(key: string, value: unknown): Selector[] {
  if (value === undefined) return [{}];
  if (Array.isArray(value) && value.some(isObject)) return value.flatMap((each) => flatten(key, each));
  if (!isObject(value)) return [{ [value === null ? `${key}: null` : key]: [value].flat().map(String) }];
  return product(
    ...Object.entries(value).map(([name, each]) =>
      flatten(name === "anyOf" ? key : key ? `${key}.${name}` : name, each),
    ),
  );
}

/** As `["feature", { name: "cart" }]`, which is one selector and no list of two. */
function isTypeWithCaptures(value: unknown): value is [string, Json] {
  if (!Array.isArray(value) || value.length !== 2 || typeof value[0] !== "string" || !isObject(value[1])) return false;
  return Object.values(value[1]).every((each) => [each].flat().every((text) => typeof text === "string"));
}

function entities(value: unknown): Selector[] {
  if (value === undefined) return [{}];
  if (typeof value === "string") return [{ "element.type": [value] }];
  if (isTypeWithCaptures(value)) return flatten("element", { type: value[0], captured: value[1] });
  if (Array.isArray(value)) return value.flatMap(entities);
  const { element, file, module, path, ...older } = objectIn(value);
  const ofElement =
    isObject(element) || (Array.isArray(element) && element.every(isObject))
      ? flatten("element", element)
      : entities(element);
  // In version 6, the keys of an element stand directly in the selector, and `path` is the file's.
  return product(
    ofElement,
    flatten("element", older),
    flatten("file", file),
    flatten("file.path", path),
    flatten("module", module),
  );
}

function dependencies(value: unknown): Selector[] {
  return flatten("dependency", value).map(({ "dependency.module": source, ...rest }) => ({
    ...rest,
    ...(source && { "to.module.source": source }),
  }));
}

function pairs({ from, to, dependency }: Json): Selector[] {
  return product(prefixed("from.", entities(from)), prefixed("to.", entities(to)), dependencies(dependency));
}

/** The selectors of a policy's `allow` or `disallow`, by the rule that it belongs to. */
const EFFECTS = {
  dependencies(policy: Json, effect: unknown): Selector[] {
    const isPair = (each: unknown): boolean =>
      isObject(each) && ["from", "to", "dependency"].some((key) => key in each);
    const side = policy.to !== undefined && policy.from === undefined ? "from." : "to.";
    const own = [effect].flat().every(isPair)
      ? [effect].flat().map(objectIn).flatMap(pairs)
      : prefixed(side, entities(effect));
    return product(pairs(policy), own);
  },
  "entry-point"(policy: Json, effect: unknown): Selector[] {
    return product(pairs({ to: policy.target }), [{ "to.element.fileInternalPath": strings(effect) }]);
  },
  external(policy: Json, effect: unknown): Selector[] {
    const own = (isTypeWithCaptures(effect) ? [effect] : [effect].flat()).flatMap((each) => {
      const [source, options] = [each].flat();
      const { specifiers, path } = objectIn(options);
      const internalPath = path === undefined ? path : strings(path).map((text) => text.replace(/^\//, ""));
      return pairs({ to: { module: { source, internalPath } }, dependency: { specifiers } });
    });
    return product(pairs({ from: policy.from }), own);
  },
};

export type PolicyRule = keyof typeof EFFECTS;

/**
 * Whether a key of a selector can be converted. Of the relationships, only `internal` can. An item of `forbid` can
 * refuse some imported names, but cannot allow only some.
 */
function isSupported(key: string, globs: readonly string[], allows: boolean): boolean {
  if (!SUPPORTED.test(key)) return false;
  const templates = globs.flatMap((glob) => glob.match(TEMPLATE) ?? []);
  if (templates.some((each) => key.startsWith("from.") || !OF_THE_IMPORTER.test(each))) return false;
  if (key.startsWith("dependency.relationship")) return globs.every((glob) => /^!?internal$/.test(glob));
  if (key === "dependency.source") return !globs.some((glob) => /^!?[.~#*]|^!?@\//.test(glob));
  if (key === "dependency.specifiers") return !allows && globs.every((name) => /^[\w$*]+$/.test(name));
  return true;
}

/**
 * A clause that cannot be converted errs towards refusing less: one that refuses is dropped, and one that allows loses
 * the unsupported key.
 */
export function readPolicies(rule: PolicyRule, options: Json): Policies {
  const clauses: Clause[] = [];
  const unsupported = new Map<number, string>();
  // A message with a template is left out. It adds only the importer and the target, which every report names anyway.
  const plainMessageOf = ({ message }: Json): string | undefined =>
    strings(message).find((text) => text.search(TEMPLATE) < 0);
  const message = plainMessageOf(options);
  for (const [index, policy] of [options.policies ?? options.rules ?? []].flat().map(objectIn).entries()) {
    // Within one policy, `disallow` wins.
    for (const allows of [true, false]) {
      const effect = allows ? policy.allow : policy.disallow;
      if (effect === undefined) continue;
      for (const selector of product(flatten("dependency.kind", policy.importKind), EFFECTS[rule](policy, effect))) {
        const asked = Object.entries(selector);
        const unknown = asked.find(([key, globs]) => !isSupported(key, globs, allows));
        if (unknown) unsupported.set(index, unknown[0]);
        if (unknown && !allows) continue;
        clauses.push({
          selector: Object.fromEntries(asked.filter(([key, globs]) => isSupported(key, globs, allows))),
          allows,
          message: plainMessageOf(policy) ?? message,
        });
      }
    }
  }
  return { clauses, allowsByDefault: options.default === "allow", message, unsupported: [...unsupported] };
}
