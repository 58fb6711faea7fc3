// Flattens an ESLint config of either format, with all that it extends, into a list of blocks.
import { isObject, objectIn, strings } from "../../../base/json-values.js";
import { isRelative } from "../../../resolve/specifier.js";
import { Unusable, type Loader } from "./loader.js";
import {
  MISSING_VALUE,
  severityOf,
  toolOf,
  type Block,
  type Condition,
  type EslintConfig,
  type OldParser,
} from "./messages.js";
import { argumentsOf } from "./stand-in.js";

const MAX_DEPTH = 50;

interface Context {
  readonly origin: string;
  readonly conditions: readonly Condition[];
  readonly isEslintrc: boolean;
  readonly depth: number;
}

/** In an `.eslintrc*`, a glob without a folder matches at any depth. */
function fromAnyDepth(glob: string): string {
  return glob.replace(/^(!?)(?:\.?\/|(?![^/]*\/.))/, (start, not: string) => (start === not ? `${not}**/` : not));
}

/** The package and the config that a name in the `extends` of an `.eslintrc*` stands for. */
function readExtends(name: string): { readonly specifier: string; readonly config?: string } {
  if (isRelative(name) || /^(?:\/|[a-z]:[\\/])/i.test(name)) return { specifier: name };
  const [, plugin, config] = /^plugin:(.+)\/([^/]+)$/.exec(name) ?? [];
  const prefix = plugin === undefined ? "eslint-config" : "eslint-plugin";
  const whole = plugin ?? name;
  const scope = /^@[^/]+/.exec(whole)?.[0];
  const rest = scope ? whole.slice(scope.length + 1) : whole;
  const own = rest.startsWith(prefix) ? rest : rest === "" ? prefix : `${prefix}-${rest}`;
  return { specifier: scope ? `${scope}/${own}` : own, config };
}

export async function flattenEslintConfig(
  loader: Loader,
  path: string,
  exported: unknown,
  isEslintrc: boolean,
): Promise<EslintConfig> {
  const blocks: Block[] = [];
  const ignores: string[] = [];
  const parsers: OldParser[] = [];

  const addExtended = async (name: string, context: Context): Promise<void> => {
    const { specifier, config } = readExtends(name);
    const file = name.startsWith("eslint:") ? undefined : loader.find(specifier, context.origin);
    if (file === undefined) return;
    // ESLint's own patches, which some presets load, throw outside ESLint.
    const loaded = await loader.load(file).catch((error: unknown) => {
      if (!file.includes("/node_modules/")) throw error;
      loader.missing.add(specifier);
    });
    await add(config === undefined ? loaded : objectIn(objectIn(loaded).configs)[config], { ...context, origin: file });
  };

  const add = async (promised: unknown, outer: Context): Promise<void> => {
    const value: unknown = await promised;
    if (outer.depth > MAX_DEPTH) throw new Unusable("extends itself");
    const parts = argumentsOf(value) ?? (Array.isArray(value) ? (value as unknown[]) : undefined);
    for (const part of parts ?? []) await add(part, { ...outer, depth: outer.depth + 1 });
    if (parts || !isObject(value)) return;

    const fromConfig = (glob: string): string => {
      if (outer.isEslintrc) return fromAnyDepth(glob);
      return typeof value.basePath === "string" ? glob.replace(/^!?/, `$&${value.basePath}/`) : glob;
    };
    const globs = (list: unknown): string[] =>
      [list].flat().flatMap((each) => (argumentsOf(each) ? MISSING_VALUE : strings(each).map(fromConfig)));
    ignores.push(...globs(value.ignorePatterns));
    const lists = [value.files].flat().map(globs);
    const files = value.files === undefined ? undefined : lists.filter((all) => all.length > 0);
    const condition = { files, ignores: globs(value.ignores ?? value.excludedFiles) };
    const context = { ...outer, conditions: [...outer.conditions, condition], depth: outer.depth + 1 };
    for (const extended of [value.extends ?? []].flat()) {
      if (typeof extended !== "string") await add(extended, context);
      else if (outer.isEslintrc) await addExtended(extended, context);
    }
    if (typeof value.parser === "string")
      parsers.push({
        name: value.parser,
        options: objectIn(value.parserOptions),
        files: context.conditions.findLast((each) => each.files)?.files?.flat(),
      });
    const rules = Object.entries(objectIn(value.rules)).filter(([id]) => toolOf(id));
    const [unclear] = rules.find(([, setting]) => !severityOf(setting)) ?? [];
    if (unclear !== undefined) throw new Unusable(`gives ${unclear} a severity other than "off", "warn" and "error"`);
    const settings = Object.entries(objectIn(value.settings)).filter(([key]) => key.startsWith("boundaries/"));
    if (rules.length + settings.length > 0) {
      const { origin, conditions } = context;
      blocks.push({ origin, conditions, rules: Object.fromEntries(rules), settings: Object.fromEntries(settings) });
    }
    await add(value.overrides, { ...context, isEslintrc: true });
  };

  await add(exported, { origin: path, conditions: [], isEslintrc, depth: 0 });
  return {
    kind: "eslint",
    blocks,
    parsers,
    ignores: isEslintrc ? ignores : [],
    isRoot: !isEslintrc || objectIn(exported).root === true,
  };
}
