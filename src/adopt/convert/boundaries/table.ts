// Each type of element becomes a layer. What a layer's keys cannot say of its verdicts becomes an item.
import { orderByImports } from "../../../base/import-order.js";
import { isSameList } from "../../../base/lists.js";
import { getOrAdd } from "../../../base/maps.js";
import type { LayerConfig, PackagesConfig } from "../../../config/types.js";
import { oneOrMany } from "../../patterns/text.js";
import { joinItems } from "../items.js";
import { fileSet, intersect, subtract } from "../sets/file-set.js";
import { itemsOf, type Check, type Item } from "../translation.js";
import type { Row } from "./elements.js";
import { closesRow, entryOf, hasOneModule, layerFilesOf, packagesOf } from "./layer-keys.js";
import type { Verdict } from "./verdicts.js";

/** One rule's verdicts on the imports of one row. */
export interface Verdicts {
  readonly source: Row;
  readonly onValues: readonly Verdict[];
  readonly onTypes: readonly Verdict[];
}

type OldRule = Omit<Check, "name">;

/** What is known of a row's layer so far. */
interface Draft {
  /** The rows whose values it may not import. */
  readonly closed: Set<Row>;
  readonly closedToTypes: Set<Row>;
  readonly messages: Set<string | undefined>;
  /** Set if each of its files is a module. */
  isolatesFiles?: true;
  entry?: readonly string[];
  packages?: PackagesConfig;
}

function isAmong(verdict: Verdict, others: readonly Verdict[]): boolean {
  const keyOf = ({ from, to, names }: Verdict): string => JSON.stringify([from, to, names]);
  return others.some((other) => keyOf(other) === keyOf(verdict));
}

export class LayerTable {
  readonly items: Item[] = [];
  readonly checks: Check[] = [];
  readonly #rows: readonly Row[];
  readonly #drafts: Map<Row, Draft> = new Map();

  constructor(rows: readonly Row[]) {
    this.#rows = rows;
  }

  add(all: readonly Verdicts[], old: OldRule): void {
    const ofLayers = all.filter(({ source }) => this.#rows.includes(source));
    const said = [
      ...ofLayers.flatMap((verdicts) => this.#close(verdicts, old)),
      ...this.#rows.flatMap((row) => this.#giveEntry(row, ofLayers, old)),
      ...ofLayers.flatMap((verdicts) => this.#limitPackages(verdicts, old)),
    ];
    const items = all.flatMap(({ source, onValues, onTypes }) => {
      const onlyOnTypes = onTypes.filter((verdict) => !isAmong(verdict, onValues) && !said.includes(verdict));
      if (onlyOnTypes.some(({ row }) => !onValues.some((verdict) => row && verdict.row === row)))
        old.rule.differs("importKind", "stricter", "what is refused for types is refused for values too");
      const rest = [...onValues.filter((verdict) => !said.includes(verdict)), ...onlyOnTypes];
      return rest
        .filter((verdict) => !this.#isClosed(source, verdict, old))
        .flatMap((verdict) => itemsFor(verdict, source, !isAmong(verdict, onTypes), old));
    });
    this.items.push(...joinItems(items));
  }

  layers(): LayerConfig[] {
    const mayImport = (from: Row, to: Row): boolean => from !== to && !this.#draftOf(from).closed.has(to);
    const rows = orderByImports(this.#rows, (from, to) => Number(mayImport(from, to)));
    const namesOf = (list: readonly Row[]): string[] => list.flatMap(({ name }) => name ?? []);
    return rows.map((row, rank) => {
      const { closed, closedToTypes, messages, entry, packages, isolatesFiles = false } = this.#draftOf(row);
      const open = namesOf(rows.filter((other) => mayImport(row, other)));
      const listed = open.length === rows.length - 1 && open.length > 1 ? "*" : oneOrMany(open);
      const types = namesOf(rows.filter((other) => closed.has(other) && !closedToTypes.has(other)));
      return {
        name: row.name ?? "",
        files: oneOrMany(layerFilesOf(row, this.#rows, isolatesFiles)),
        mayImport: isSameList(open, namesOf(rows.slice(rank + 1))) ? undefined : listed,
        mayImportTypes: types.length > 0 ? oneOrMany(types) : undefined,
        isolated: closed.has(row) || undefined,
        entry: entry && oneOrMany(entry),
        packages,
        description: messages.size === 1 ? [...messages][0] : undefined,
      };
    });
  }

  #draftOf(row: Row): Draft {
    return getOrAdd(this.#drafts, row, () => ({ closed: new Set(), closedToTypes: new Set(), messages: new Set() }));
  }

  /** Whether the layers refuse a verdict's whole row already, and no more mildly. */
  #isClosed(source: Row, { row }: Verdict, { warn }: OldRule): boolean {
    const isAsSevere = warn || !this.checks.some((check) => check.warn);
    return row !== undefined && isAsSevere && this.#draftOf(source).closedToTypes.has(row);
  }

  #use(name: string, old: OldRule): void {
    old.rule.results.add("layers");
    this.checks.push({ name, ...old });
  }

  /** Each of these three methods gives the verdicts that the layers now say. */
  #close({ source, onValues, onTypes }: Verdicts, old: OldRule): Verdict[] {
    const { closed, closedToTypes, messages } = this.#draftOf(source);
    return this.#rows.flatMap((row) => {
      const [values = [], types = []] = [onValues, onTypes].map((all) => all.filter((verdict) => verdict.row === row));
      const how = closesRow(source, row, values);
      if (!how) return [];
      const closesTypes = closesRow(source, row, types) === how;
      // An import within one element is free, so with only one there is nothing to refuse.
      if (row !== source || !hasOneModule(row)) {
        closed.add(row);
        if (closesTypes) closedToTypes.add(row);
        if (how === "files") this.#draftOf(row).isolatesFiles = true;
        for (const { message } of values) messages.add(message);
        this.#use(row === source ? "format-isolation" : "no-reverse-dependency", old);
      }
      return closesTypes ? [...values, ...types] : values;
    });
  }

  #limitPackages({ source, onValues, onTypes }: Verdicts, old: OldRule): Verdict[] {
    const [values = [], types = []] = [onValues, onTypes].map((all) => all.filter(({ to }) => to.packages.length > 0));
    const draft = this.#draftOf(source);
    const packages =
      values.length === types.length && values.every((each) => isAmong(each, types)) && packagesOf(source, values);
    // For packages alone, items are shorter than layers.
    if (!packages || draft.packages || this.checks.length === 0) return [];
    draft.packages = packages;
    for (const { message } of values) draft.messages.add(message);
    this.#use("no-restricted-package", old);
    return [...values, ...types];
  }

  /** A row has an entry if all rows that may import any of it may import the same files. */
  #giveEntry(row: Row, all: readonly Verdicts[], old: OldRule): Verdict[] {
    const open = all.filter(
      ({ source }) => (source === row ? !hasOneModule(row) : true) && !this.#draftOf(source).closed.has(row),
    );
    const verdicts = open.flatMap(({ source, onValues, onTypes }) =>
      [onValues, onTypes].map((list) => ({ source, own: list.filter((verdict) => verdict.row === row) })),
    );
    const [entry, ...others] = verdicts.map(({ source, own }) => entryOf(source, row, own));
    const draft = this.#draftOf(row);
    if (!entry || draft.entry || others.some((other) => other?.join() !== entry.join())) return [];
    draft.entry = entry;
    old.rule.differs("entry", "stricter", "it also holds for the files of no element");
    if (row.nested.length > 0) old.rule.differs("entry", "looser", "an element inside another may import all of that");
    this.#use("no-private-import", old);
    return verdicts.flatMap(({ own }) => own);
  }
}

/** The importers get the placeholders that the targets need. An import within one element stays free. */
function itemsFor(
  { from, to, row, names, message }: Verdict,
  source: Row,
  freesTypes: boolean,
  { rule, warn }: OldRule,
): Item[] {
  const settings = {
    names: names && oneOrMany(names),
    allow: freesTypes ? ("types" as const) : undefined,
    warn: warn || undefined,
    reason: message,
    rules: [rule],
  };
  const [importers, files] = [subtract(from, source.nested), subtract(to.files, row?.nested ?? [])];
  if (source.elements.length === 0) return itemsOf(importers, { ...to, files }, settings);
  return source.elements.flatMap((element) =>
    element.ownFiles().flatMap((own) => {
      const isInFolder = element.descriptor.mode === "folder" && (!row || row === source);
      const others = isInFolder ? subtract(files, subtract(fileSet([own]), row ? [] : source.nested)) : files;
      const needed = own.replace(/<\w+>/g, (name) => (JSON.stringify(others).includes(name) ? name : "*"));
      return itemsOf(intersect(fileSet([needed]), importers), { ...to, files: others }, settings);
    }),
  );
}
