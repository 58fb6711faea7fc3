// The elements of one project, and the old rules that policies make of them.
import { strings, type Json } from "../../../base/json-values.js";
import { getOrAdd } from "../../../base/maps.js";
import { Selection } from "../../patterns/selection.js";
import type { TreeFile } from "../../tree.js";
import { fitWordings } from "../fit.js";
import { includedBy } from "../from-glob.js";
import { isMadeUp, madeUpFiles } from "../made-up-files.js";
import type { LayerPart, OldRule, Refusal } from "../old-rules.js";
import { mapInTime } from "../time-limit.js";
import { descriptorsIn, elementsIn, fileFactsOf, isMatch, matchElement, Shape } from "./elements.js";
import type { Descriptor, ElementMatch, Facts } from "./elements.js";
import { hintsFor } from "./hints.js";
import { ImporterVerdicts, type Reach } from "./importer-verdicts.js";
import type { Policies, Selector } from "./policies.js";
import { TEMPLATE } from "./verdicts.js";

/** A message may have templates, and a reason is fixed text. */
function withoutTemplates(message: string): string {
  const text = message
    .replace(TEMPLATE, (whole) => (/^\W+(?:file|from)\./.test(whole) ? "this code" : "the target"))
    .trim();
  return message.search(TEMPLATE) === 0 ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}

export class ProjectElements {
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
    this.#descriptors = elementsIn(settings);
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

  parts(): LayerPart[] {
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
