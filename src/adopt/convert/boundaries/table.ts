// Each type of element becomes a layer. A refusal that no key of a layer can express becomes an item of `forbid`.
import { orderByImports } from "../../../base/import-order.js";
import { isSameList } from "../../../base/lists.js";
import { getOrAdd } from "../../../base/maps.js";
import type { LayerConfig, PackagesConfig } from "../../../config/types.js";
import { oneOrMany } from "../../pattern-text.js";
import { joinItems } from "../items.js";
import { fileSet, intersect, subtract } from "../sets/file-set.js";
import { itemsOf } from "../refusal.js";
import type { Check, Item } from "../translation.js";
import type { Row } from "./elements.js";
import { closesRow, entryOf, hasOneModule, layerFilesOf, packagesOf } from "./layer-keys.js";
import type { PolicyRefusal } from "./refusals.js";

/** What one old rule refuses to the files of one row. */
interface RowRefusals {
  readonly importer: Row;
  readonly onValues: readonly PolicyRefusal[];
  readonly onTypes: readonly PolicyRefusal[];
}

type OldRule = Omit<Check, "name">;

/** What is known of a row's layer so far. */
interface PartialLayer {
  /** The rows whose values it may not import. */
  readonly closed: Set<Row>;
  readonly closedToTypes: Set<Row>;
  readonly messages: Set<string | undefined>;
  /** Set if each of its files is a module. */
  isolatesFiles?: true;
  entry?: readonly string[];
  packages?: PackagesConfig;
}

function isAmong(refusal: PolicyRefusal, others: readonly PolicyRefusal[]): boolean {
  const keyOf = ({ from, to, names }: PolicyRefusal): string => JSON.stringify([from, to, names]);
  return others.some((other) => keyOf(other) === keyOf(refusal));
}

export class LayerTable {
  readonly items: Item[] = [];
  readonly checks: Check[] = [];
  readonly #rows: readonly Row[];
  readonly #layers: Map<Row, PartialLayer> = new Map();

  constructor(rows: readonly Row[]) {
    this.#rows = rows;
  }

  add(all: readonly RowRefusals[], old: OldRule): void {
    const ofLayers = all.filter(({ importer }) => this.#rows.includes(importer));
    const expressed = [
      ...ofLayers.flatMap((refusals) => this.#close(refusals, old)),
      ...this.#rows.flatMap((row) => this.#giveEntry(row, ofLayers, old)),
      ...ofLayers.flatMap((refusals) => this.#limitPackages(refusals, old)),
    ];
    const items = all.flatMap(({ importer, onValues, onTypes }) => {
      const onlyOnTypes = onTypes.filter((refusal) => !isAmong(refusal, onValues) && !expressed.includes(refusal));
      if (onlyOnTypes.some(({ row }) => !onValues.some((refusal) => row && refusal.row === row)))
        old.rule.differs(
          "importKind",
          "stricter",
          "where an import of types was refused, an import of values is refused too",
        );
      const rest = [...onValues.filter((refusal) => !expressed.includes(refusal)), ...onlyOnTypes];
      return rest
        .filter((refusal) => !this.#isClosed(importer, refusal, old))
        .flatMap((refusal) => itemsFor(refusal, importer, !isAmong(refusal, onTypes), old));
    });
    this.items.push(...joinItems(items));
  }

  layers(): LayerConfig[] {
    const mayImport = (from: Row, to: Row): boolean => from !== to && !this.#layerOf(from).closed.has(to);
    const rows = orderByImports(this.#rows, (from, to) => Number(mayImport(from, to)));
    const namesOf = (list: readonly Row[]): string[] => list.flatMap(({ name }) => name ?? []);
    return rows.map((row, rank) => {
      const { closed, closedToTypes, messages, entry, packages, isolatesFiles = false } = this.#layerOf(row);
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

  #layerOf(row: Row): PartialLayer {
    return getOrAdd(this.#layers, row, () => ({ closed: new Set(), closedToTypes: new Set(), messages: new Set() }));
  }

  /** Whether the layers refuse that whole row already, with at least the same severity. */
  #isClosed(importer: Row, { row }: PolicyRefusal, { warn }: OldRule): boolean {
    const isAsSevere = warn || !this.checks.some((check) => check.warn);
    return row !== undefined && isAsSevere && this.#layerOf(importer).closedToTypes.has(row);
  }

  #use(name: string, old: OldRule): void {
    old.rule.results.add("layers");
    this.checks.push({ name, ...old });
  }

  /** Closes whole rows. Like the next two methods, it returns the refusals that the layers now express. */
  #close({ importer, onValues, onTypes }: RowRefusals, old: OldRule): PolicyRefusal[] {
    const { closed, closedToTypes, messages } = this.#layerOf(importer);
    return this.#rows.flatMap((row) => {
      const [values = [], types = []] = [onValues, onTypes].map((all) => all.filter((refusal) => refusal.row === row));
      const how = closesRow(importer, row, values);
      if (!how) return [];
      const closesTypes = closesRow(importer, row, types) === how;
      // An import within one element is always allowed, so a row with a single element has no siblings to refuse.
      if (row !== importer || !hasOneModule(row)) {
        closed.add(row);
        if (closesTypes) closedToTypes.add(row);
        if (how === "files") this.#layerOf(row).isolatesFiles = true;
        for (const { message } of values) messages.add(message);
        this.#use(row === importer ? "format-isolation" : "no-reverse-dependency", old);
      }
      return closesTypes ? [...values, ...types] : values;
    });
  }

  #limitPackages({ importer, onValues, onTypes }: RowRefusals, old: OldRule): PolicyRefusal[] {
    const [values = [], types = []] = [onValues, onTypes].map((all) => all.filter(({ to }) => to.packages.length > 0));
    const layer = this.#layerOf(importer);
    const packages =
      values.length === types.length && values.every((each) => isAmong(each, types)) && packagesOf(importer, values);
    // For packages alone, items are shorter than layers.
    if (!packages || layer.packages || this.checks.length === 0) return [];
    layer.packages = packages;
    for (const { message } of values) layer.messages.add(message);
    this.#use("no-restricted-package", old);
    return [...values, ...types];
  }

  /** A row has an entry if all rows that may import any of it may import the same files. */
  #giveEntry(row: Row, all: readonly RowRefusals[], old: OldRule): PolicyRefusal[] {
    const open = all.filter(
      ({ importer }) => (importer === row ? !hasOneModule(row) : true) && !this.#layerOf(importer).closed.has(row),
    );
    const refusals = open.flatMap(({ importer, onValues, onTypes }) =>
      [onValues, onTypes].map((list) => ({ importer, own: list.filter((refusal) => refusal.row === row) })),
    );
    const [entry, ...others] = refusals.map(({ importer, own }) => entryOf(importer, row, own));
    const layer = this.#layerOf(row);
    if (!entry || layer.entry || others.some((other) => other?.join() !== entry.join())) return [];
    layer.entry = entry;
    old.rule.differs("entry", "stricter", "files that belong to no element must use the entry too");
    if (row.nested.length > 0)
      old.rule.differs("entry", "looser", "an element inside another may import any file of the outer one");
    this.#use("no-private-import", old);
    return refusals.flatMap(({ own }) => own);
  }
}

/** The items for one refusal. `from` gets the placeholders of `to`, and imports within one element stay allowed. */
function itemsFor(
  { from, to, row, names, message }: PolicyRefusal,
  importer: Row,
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
  const [importers, files] = [subtract(from, importer.nested), subtract(to.files, row?.nested ?? [])];
  if (importer.elements.length === 0) return itemsOf(importers, { ...to, files }, settings);
  return importer.elements.flatMap((element) =>
    element.ownFiles().flatMap((own) => {
      const isInFolder = element.descriptor.mode === "folder" && (!row || row === importer);
      const others = isInFolder ? subtract(files, subtract(fileSet([own]), row ? [] : importer.nested)) : files;
      const needed = own.replace(/<\w+>/g, (name) => (JSON.stringify(others).includes(name) ? name : "*"));
      return itemsOf(intersect(fileSet([needed]), importers), { ...to, files: others }, settings);
    }),
  );
}
