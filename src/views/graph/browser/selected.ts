// The details of a selected layer, module or cell.
import { canOpen, contains, hasFiles, importEachOther, isModule, layerOf, titleOf, whyClosed } from "./architecture.js";
import type { PageArchitecture, PageImport, PageLayer, PagePart, PageSelection } from "./architecture.js";
import { button, make, type Child } from "./elements.js";
import { BY_FILE, BY_MODULE_PAIR, BY_MUTUAL_PAIR, BY_PACKAGE, BY_TARGET } from "./groupings.js";
import { byUsedModule, byUsingModule, usersOf, usesOf } from "./groupings.js";
import { FEW_ROWS, groupList, sharedAdvice, type GroupOptions } from "./groups.js";
import { drawLeftOut, importCount, leftOutBetween, whyEmpty } from "./left-out.js";
import { importSection, section } from "./section.js";
import { capitalized, counted } from "./text.js";
import { drawBreachCounts, totalsOf } from "./totals.js";
import { SETTING_MEANINGS } from "./words.js";

export function selectionDetails(
  architecture: PageArchitecture,
  { from, to }: PageSelection,
  options: GroupOptions,
): Child[] {
  return to ? cellDetails(architecture, from, to, options) : partDetails(architecture, from, options);
}

function partDetails(architecture: PageArchitecture, part: PagePart, options: GroupOptions): Child[] {
  const { imports, layers } = architecture;
  const layer = layerOf(part);
  const touching = imports.filter(({ from, to }) => contains(part, from) || contains(part, to));
  const within = touching.filter(({ from, to }) => contains(part, from) && contains(part, to));
  const uses = touching.filter(({ to }) => !contains(part, to));
  const users = touching.filter(({ from }) => !contains(part, from));
  const files = isModule(part) ? part.files : part.modules.reduce((sum, module) => sum + module.files, 0);
  const facts = isModule(part)
    ? [make("code", "", part.name), " in ", button("link", () => options.select({ from: layer }), layer.name)]
    : [
        part.description,
        layer.kind === "layer" && `${part.description && " "}A layer of ${counted(part.modules.length, "module")}`,
      ];
  return [
    make("p", "", ...facts, layer.kind === "layer" && `, with ${counted(files, "file")}.`),
    hasFiles(layer) && importSection("Uses", "", uses, usesOf(part), options, part.leftOut),
    importSection("Used by", "", users, usersOf(part), options, leftOutBetween(architecture, part)),
    !hasFiles(layer) &&
      !isModule(part) &&
      users.length > 0 &&
      importSection("By name", "", users, [BY_PACKAGE, BY_FILE], options),
    mutualSection(touching, options),
    within.length > 0 && withinSection(part, within, options),
    !isModule(part) && part.kind === "layer" && declaration(part, layers),
  ];
}

function cellDetails({ imports }: PageArchitecture, from: PagePart, to: PagePart, options: GroupOptions): Child[] {
  const between = (a: PagePart, b: PagePart): PageImport[] =>
    imports.filter((each) => contains(a, each.from) && contains(b, each.to));
  const [own, back] = [between(from, to), from === to ? [] : between(to, from)];
  const reverse = button(
    "link",
    () => options.select({ from: to, to: from }),
    `${counted(back.length, "import")} the other way`,
  );
  const leftOut = leftOutBetween(from, to);
  const amount = own.length > 0 ? importCount(own.length, leftOut) : whyEmpty(from, to, options);
  const start = [
    make(
      "p",
      "",
      capitalized(amount),
      ...drawBreachCounts(totalsOf(own)),
      back.length > 0 && ", and ",
      back.length > 0 && reverse,
    ),
    make("p", "soft", whyClosed(from, to)),
    leftOut && drawLeftOut(leftOut, options.showElsewhere),
  ];
  if (own.length === 0) return start;
  if (from === to) return [...start, mutualSection(own, options), withinSection(from, own, options)];
  if (own.length <= FEW_ROWS) return [...start, groupList(own, [], options)];
  const hasSeveral = (end: "from" | "to"): boolean => new Set(own.map((each) => each[end])).size > 1;
  const used = [...(hasSeveral("to") ? [byUsedModule(from)] : []), BY_TARGET];
  const using = [...(hasSeveral("from") ? [byUsingModule(to)] : []), BY_FILE];
  const advice = sharedAdvice(own);
  const advised = { ...options, isAdvised: advice !== undefined };
  return [
    ...start,
    advice,
    importSection("Uses", `What it takes from ${titleOf(to)}.`, own, used, advised),
    importSection("Used by", `The same imports, by the part of ${titleOf(from)} that makes them.`, own, using, advised),
  ];
}

function withinSection(part: PagePart, imports: readonly PageImport[], options: GroupOptions): HTMLElement {
  return !isModule(part) && canOpen(part)
    ? importSection("Between its modules", "", imports, [BY_MODULE_PAIR, BY_TARGET], options)
    : importSection("Breaches within it", "", imports, [], options);
}

function mutualSection(imports: readonly PageImport[], options: GroupOptions): Child {
  const mutual = imports.filter(({ from, to }) => importEachOther(from, to));
  if (mutual.length === 0) return false;
  const pairs = new Set(mutual.map(BY_MUTUAL_PAIR.titleOf)).size;
  const groups = groupList(mutual, [BY_MUTUAL_PAIR, BY_MODULE_PAIR], options);
  return section("Modules that import each other", counted(pairs, "pair"), "", groups);
}

function declaration({ patterns, mayImport, settings }: PageLayer, layers: readonly PageLayer[]): HTMLElement {
  const explained = (setting: string): HTMLElement => {
    const meaning = Object.entries(SETTING_MEANINGS).find(([start]) => setting.startsWith(start))?.[1];
    return make("li", "", setting, meaning && make("span", "soft", `: ${meaning}`));
  };
  const allowed = layers.filter(({ rank }) => mayImport.includes(rank)).map(({ name }) => name);
  const lines = [
    make("li", "", "files ", make("code", "", patterns.join(", "))),
    make("li", "", `is allowed to import ${allowed.join(", ") || "no other layer"}`),
    ...settings.map(explained),
  ];
  return make("section", "", make("h3", "", "What the config declares"), make("ul", "notes", ...lines));
}
