// The elements of one project, and the old rules that policies make of them.
import { strings, type Json } from "../../../base/json-values.js";
import { getOrAdd, groupBy } from "../../../base/maps.js";
import { Selection } from "../../patterns/selection.js";
import type { TreeFile } from "../../tree.js";
import { fitWordings } from "../fit.js";
import { includedBy } from "../from-glob.js";
import { isMadeUp, madeUpFiles } from "../made-up-files.js";
import type { LayerPart, OldRule, Refusal } from "../old-rules.js";
import { probesFor } from "../packages.js";
import { mapInTime } from "../time-limit.js";
import { descriptorsIn, elementsIn, fileFactsOf, isMatch, matchElement, Shape } from "./elements.js";
import type { Descriptor, ElementMatch, Facts } from "./elements.js";
import { hintsFor } from "./hints.js";
import { judgeFor, type Judged, type Reach } from "./importer-verdicts.js";
import type { Policies, Selector } from "./policies.js";
import { TEMPLATE, type Verdict } from "./verdicts.js";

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
  /** Of the files that the settings do not ignore. */
  readonly #facts: Map<TreeFile, Facts> = new Map();
  readonly #include: readonly string[];
  readonly #ignore: readonly string[];

  constructor(real: Selection, settings: Json, isLinted: (file: TreeFile) => boolean) {
    this.#real = real;
    this.#isLinted = isLinted;
    this.#descriptors = elementsIn(settings);
    this.#categories = descriptorsIn(settings["boundaries/files"]);
    this.#include = strings(settings["boundaries/include"]);
    this.#ignore = strings(settings["boundaries/ignore"]);
    const matches = this.#describe(real.files);
    this.#shapes = this.#descriptors.flatMap((descriptor) => {
      const prefixes = matches.filter((match) => match.descriptor === descriptor).map(({ prefix }) => prefix);
      // A type that has no file yet keeps its glob, so that the user hears that it was left out.
      if (prefixes.length === 0) return new Shape(descriptor, [[]]);
      return [...groupBy(prefixes, ({ length }) => length).values()].map((each) => new Shape(descriptor, each));
    });
  }

  #describe(files: readonly TreeFile[]): ElementMatch[] {
    return mapInTime("boundaries/elements", files, (file) => {
      const matches = (globs: readonly string[]): boolean => globs.some((glob) => isMatch(file.path, glob));
      const isSeen = (this.#include.length === 0 || matches(this.#include)) && !matches(this.#ignore);
      if (!isSeen) return [];
      const element = matchElement(this.#descriptors, file.path);
      const own = fileFactsOf(this.#categories, file.path);
      const unknown = { "element.isUnknown": String(!element), "file.isUnknown": String(!own["file.categories"]) };
      this.#facts.set(file, { ...element?.facts, ...own, ...unknown, "module.origin": "local" });
      return element ?? [];
    }).flat();
  }

  sees(file: TreeFile): boolean {
    return this.#facts.has(file);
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
    const fromHints = hintsFor("from", policies.clauses, this.#shapes, this.#categories);
    const toHints = hintsFor("to", policies.clauses, this.#shapes, this.#categories);
    const packageHints = includedBy(policies.clauses.flatMap(({ selector }) => packageGlobsOf(selector)));
    const madeUp = madeUpFiles(this.#real, [...fromHints, ...toHints]);
    this.#describe(madeUp);
    const selection = new Selection([...this.#real.files, ...madeUp]);
    // The files that were made up for another rule have facts too.
    const own = new Set(selection.files);
    const targets = new Map([...this.#facts].filter(([file]) => own.has(file)));
    const judge = judgeFor(policies, reaches, targets);
    const importers = new Map<TreeFile, Judged>();
    for (const [file, facts] of targets)
      if (file.isSource && (isMadeUp(file) || this.#isLinted(file))) importers.set(file, judge(facts));
    const fitting = {
      selection,
      importers: [...importers.keys()],
      targets: [...targets.keys()],
      groupOf: (importer: TreeFile): string | undefined => importers.get(importer)?.group,
      packageHints,
      fromHints,
      toHints: (from: string): string[] => [...toHints, from],
    };
    const probes = probesFor(packageHints);
    const occurring = [...new Set(importers.values())].flatMap((judged) => judged.verdicts(probes));
    return [...new Set(occurring)].map((json) => {
      const verdict = JSON.parse(json) as Verdict;
      const refusalFor = (importer: TreeFile): Refusal | undefined => importers.get(importer)?.refusalFor(json);
      return {
        settings: {
          ...verdict,
          ...(warn && { warn }),
          reason: withoutTemplates(verdict.reason) || "No policy allows it.",
        },
        hasOwnReason: verdict.reason.trim() !== "",
        refusalFor,
        wordings: [fitWordings({ ...fitting, refusalFor })],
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
