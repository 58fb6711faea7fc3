// eslint-plugin-boundaries, from its first syntax to that of version 7.
import { recordIn, strings } from "../../../../base/json-values.js";
import { getOrAdd } from "../../../../base/maps.js";
import { quote } from "../../../../base/text.js";
import { Selection } from "../../patterns/selection.js";
import type { TreeFile } from "../../tree.js";
import type { RuleUse } from "../eslint-rules.js";
import { fitWordings } from "../fit.js";
import { includedBy } from "../from-glob.js";
import { isMadeUp, madeUpFiles } from "../made-up-files.js";
import { unconverted } from "../old-rules.js";
import type { Counterpart, NamedRule, OldRule, Part, Refusal, RuleSet } from "../old-rules.js";
import { mapInTime } from "../time-limit.js";
import { descriptorsIn, fileFactsOf, isMatch, matchElement, Shape } from "./elements.js";
import type { Descriptor, ElementMatch, Facts } from "./elements.js";
import { hintsFor } from "./hints.js";
import { readPolicies, type Policies, type PolicyRule, type Selector } from "./policies.js";
import { ImporterVerdicts, type Reach } from "./importer-verdicts.js";
import { isInternal, isKnown, TEMPLATE } from "./verdicts.js";

type Json = Record<string, unknown>;

const POLICY_RULES: Readonly<Record<string, PolicyRule>> = {
  dependencies: "dependencies",
  "element-types": "dependencies",
  "entry-point": "entry-point",
  external: "external",
};

const isLocal = (facts: Facts): boolean => facts["module.origin"] === "local";

function reachOf(rule: PolicyRule, { checkAllOrigins, checkUnknownLocals, checkInternals }: Json): Reach {
  if (rule === "external") return (_, to) => !isLocal(to);
  return (from, to) =>
    isLocal(to)
      ? Boolean((isKnown(to) || checkUnknownLocals) && (!isInternal(from, to) || checkInternals))
      : Boolean(checkAllOrigins);
}

export function elementGlobsIn(settings: Json): string[] {
  return descriptorsIn(settings["boundaries/elements"] ?? settings["boundaries/types"]).map(({ glob }) => glob);
}

export function readBoundaries(
  selection: Selection,
  settings: Json,
  uses: readonly RuleUse[],
  isLinted: (file: TreeFile) => boolean,
): Omit<RuleSet, "base"> {
  const elements = new Elements(selection, settings, isLinted);
  const judges = (file: TreeFile): boolean => isLinted(file) && elements.sees(file);
  const rules: NamedRule[] = [];
  const counterparts: Counterpart[] = [];
  for (const { id, warn, options } of uses) {
    const name = id.slice("boundaries/".length);
    const rule = POLICY_RULES[name];
    if (
      settings["boundaries/elements-single-match"] === false ||
      settings["boundaries/elements-single-type"] === false
    ) {
      rules.push(unconverted(id, "an element may have several types"));
    } else if (rule) {
      // These rules do nothing without options.
      if (!options) continue;
      const policies = readPolicies(rule, recordIn(options));
      rules.push({ name: id, read: () => elements.rulesFor(policies, reachOf(rule, recordIn(options)), warn) });
      for (const [index, key] of policies.unsupported)
        rules.push(unconverted(`${id}, policy ${index + 1}`, `${quote(key)} has no counterpart, so less is refused`));
      if (refusesOnlyTypes(policies))
        rules.push(unconverted(`${id}, on imports of types`, "no entry refuses types alone"));
    } else if (name === "no-unknown" || name === "no-unknown-dependencies") {
      const policies = { clauses: [], allowsByDefault: false, message: "It belongs to no element.", unsupported: [] };
      rules.push({ name: id, read: () => elements.rulesFor(policies, (_, to) => isLocal(to) && !isKnown(to), warn) });
    } else if (name === "no-unknown-files") {
      const files = new Set(selection.files.filter(judges).map(({ absolute }) => absolute));
      counterparts.push({ name: id, check: "unassigned", warn, files });
    } else
      rules.push(
        unconverted(
          id,
          name === "no-private" ? "nesting alone makes nothing private. See `entry`" : "it has no counterpart",
        ),
      );
  }
  const skipHints = includedBy(strings(settings["boundaries/ignore"]));
  const sees = (file: TreeFile): boolean => elements.sees(file);
  return { selection, rules, counterparts, judges, sees, skipHints, axes: new Map([["elements", elements.parts()]]) };
}

function refusesOnlyTypes({ clauses }: Policies): boolean {
  return clauses.some(
    ({ allows, selector }) => !allows && selector["dependency.kind"]?.every((kind) => !isMatch("value", kind)),
  );
}

/** A message may have templates, and a reason is fixed text. */
function withoutTemplates(message: string): string {
  const text = message
    .replace(TEMPLATE, (whole) => (/^\W+(?:file|from)\./.test(whole) ? "this code" : "the target"))
    .trim();
  return message.search(TEMPLATE) === 0 ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}

class Elements {
  readonly #real: Selection;
  readonly #isLinted: (file: TreeFile) => boolean;
  readonly #descriptors: readonly Descriptor[];
  readonly #categories: readonly Descriptor[];
  readonly #shapes: readonly Shape[];
  /** Undefined for a file that the settings ignore. */
  readonly #facts: Map<TreeFile, Facts | undefined> = new Map();
  readonly #include: readonly string[];
  readonly #ignore: readonly string[];

  constructor(real: Selection, settings: Json, isLinted: (file: TreeFile) => boolean) {
    this.#real = real;
    this.#isLinted = isLinted;
    this.#descriptors = descriptorsIn(settings["boundaries/elements"] ?? settings["boundaries/types"]);
    this.#categories = descriptorsIn(settings["boundaries/files"]);
    [this.#include, this.#ignore] = [strings(settings["boundaries/include"]), strings(settings["boundaries/ignore"])];
    const prefixes = new Map(this.#descriptors.map((each) => [each, new Map<number, (readonly string[])[]>()]));
    for (const { descriptor, prefix } of this.#describe(real.files))
      getOrAdd(prefixes.get(descriptor)!, prefix.length, () => []).push(prefix);
    // A type that has no file yet keeps its glob, so that the user hears that it was left out.
    this.#shapes = [...prefixes].flatMap(([descriptor, byLength]) =>
      (byLength.size > 0 ? [...byLength.values()] : [[[]]]).map((each) => new Shape(descriptor, each)),
    );
  }

  #describe(files: readonly TreeFile[]): ElementMatch[] {
    return mapInTime("boundaries/elements", files, (file) => {
      const matches = (globs: readonly string[]): boolean => globs.some((glob) => isMatch(file.path, glob));
      const isSeen = (this.#include.length === 0 || matches(this.#include)) && !matches(this.#ignore);
      const element = isSeen ? matchElement(this.#descriptors, file.path) : undefined;
      const own = fileFactsOf(this.#categories, file.path);
      const unknown = { "element.isUnknown": String(!element), "file.isUnknown": String(!own["file.categories"]) };
      this.#facts.set(file, isSeen ? { ...element?.facts, ...own, ...unknown, "module.origin": "local" } : undefined);
      return element ?? [];
    }).flat();
  }

  sees(file: TreeFile): boolean {
    return this.#facts.get(file) !== undefined;
  }

  parts(): Part[] {
    const byType = new Map<string, string[]>();
    for (const shape of this.#shapes) getOrAdd(byType, shape.descriptor.type, () => []).push(...shape.patterns());
    return [...byType]
      .map(([name, files]) => ({ name: name.trim() || "element", files }))
      .filter(({ files }) => files.length > 0);
  }

  /** A rule for each verdict that occurs. */
  rulesFor(policies: Policies, reaches: Reach, warn: boolean): OldRule[] {
    const [fromHints, toHints] = (["from", "to"] as const).map((side) =>
      hintsFor(side, policies.clauses, this.#shapes, this.#categories),
    );
    const madeUp = madeUpFiles(this.#real, [...fromHints!, ...toHints!]);
    this.#describe(madeUp);
    const selection = new Selection([...this.#real.files, ...madeUp]);
    const targets = selection.files.filter((file) => this.sees(file));
    const importers = targets.filter((file) => file.isSource && (isMadeUp(file) || this.#isLinted(file)));
    const verdicts = new ImporterVerdicts(policies, reaches, targets, (file) => this.#facts.get(file));
    const packageHints = includedBy(policies.clauses.flatMap(({ selector }) => packageGlobsOf(selector)));
    return verdicts.occurring(importers, packageHints).map((verdict) => {
      const refusalFor = (importer: TreeFile): Refusal | undefined => verdicts.refusalFor(importer, verdict);
      const groupOf = (importer: TreeFile): string => verdicts.groupOf(importer);
      const fitting = {
        selection,
        importers,
        targets,
        groupOf,
        refusalFor,
        packageHints,
        fromHints: fromHints!,
        toHints: (own: string): string[] => [...toHints!, own],
      };
      return {
        settings: {
          ...verdict,
          ...(warn && { warn }),
          reason: withoutTemplates(verdict.reason) || "No policy allows it.",
        },
        hasOwnReason: verdict.reason.trim() !== "",
        refusalFor,
        wordings: [fitWordings(fitting)],
        packageHints,
      };
    });
  }
}

function packageGlobsOf(selector: Selector): string[] {
  const sources = selector["to.module.source"] ?? selector["dependency.source"] ?? [];
  const paths = selector["to.module.internalPath"] ?? [];
  return sources.flatMap((source) => [source, ...paths.map((path) => `${source}/${path}`)]);
}
