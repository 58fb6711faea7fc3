// Old configs often repeat a rule for each feature: "features/a may import no feature but a", and so on. Such rules
// become one item with a placeholder.
import type { NonEmpty } from "../../base/lists.js";
import { groupBy } from "../../base/maps.js";
import { nameOf, parentOf } from "../../base/paths.js";
import { escapeRegex } from "../../layers/expression.js";
import { placeholderFor } from "../pattern-text.js";
import { allBelow, BELOW, regexOf, type Glob } from "./sets/globs.js";
import type { Item } from "./translation.js";

/**
 * Gives the subfolders of `parent`, if the old config reads that folder each time that it runs. Its rules then cover a
 * new subfolder too.
 */
export type ListedFolders = (parent: string) => string[] | undefined;

/** An item whose importers are the folder `parent/name`. */
interface Member {
  readonly item: Item;
  readonly parent: string;
  readonly name: string;
  /** The files that the item refuses, before `open` is taken out. */
  readonly closed: readonly Glob[];
  /** The subfolders of the parent that it may import all the same, its own among them. */
  readonly open: readonly string[];
}

export function withSiblingsJoined(items: readonly Item[], foldersIn: ListedFolders): Item[] {
  const members = items.flatMap((item) => memberOf(item, foldersIn) ?? []);
  const families = groupBy(members, ({ item: { names, allow, warn, transitive }, parent, closed }) =>
    JSON.stringify([parent, closed, names, allow, warn, transitive]),
  );
  const replaced = new Map<Item, Item[]>();
  for (const family of [...families.values()].filter(({ length }) => length > 1)) {
    for (const { item } of family) replaced.set(item, []);
    replaced.set(family[0].item, joinFamily(family, foldersIn(family[0].parent)));
  }
  return items.flatMap((item) => replaced.get(item) ?? item);
}

function folderOf(glob: Glob): string {
  return glob.endsWith(BELOW) && !/[*:]/.test(glob.slice(0, -BELOW.length)) ? glob.slice(0, -BELOW.length) : "";
}

function memberOf(item: Item, foldersIn: ListedFolders): Member | undefined {
  const { from, to, packages } = item;
  const [folder = "", other] = from.any.map(folderOf);
  const [parent, name] = [parentOf(folder), nameOf(folder)];
  if (!to || packages || other !== undefined || from.except.length > 0 || parent === "" || name.includes("<"))
    return undefined;
  const namesIn = (globs: readonly Glob[]): string[] =>
    globs.map(folderOf).every((each) => parentOf(each) === parent) ? globs.map(folderOf).map(nameOf) : [];

  // If the old config reads the parent, "not b or c" can be written as "no subfolder but a", which covers new ones.
  const named = to.except.length === 0 ? namesIn(to.any) : [];
  const others = named.length > 0 ? foldersIn(parent)?.filter((each) => !named.includes(each)) : undefined;
  const [closed, open] = others ? [[allBelow(`${parent}/*`)], others] : [to.any, namesIn(to.except)];
  return open.includes(name) ? { item, parent, name, closed, open } : undefined;
}

function joinFamily(family: NonEmpty<Member>, folders: readonly string[] | undefined): Item[] {
  const [{ parent, closed }] = family;
  const inside = (names: readonly string[]): Glob[] => names.map((name) => allBelow(`${parent}/${name}`));
  const shared = family[0].open.filter((name) => family.every(({ open }) => open.includes(name)));
  const isUsual = ({ name, open }: Member): boolean => open.every((each) => each === name || shared.includes(each));
  const placeholder = parent.endsWith(">") || nameOf(parent) === "src" ? "folder" : placeholderFor(nameOf(parent));

  const groups = groupBy(family, (member) => isUsual(member) || member.open.toSorted().join("/"));
  return [...groups.values()].map((group) => {
    const [names, items] = [group.map(({ name }) => name), group.map(({ item }) => item)];
    const joined = { ...group[0].item, reason: commonReasonOf(items), rules: items.flatMap(({ rules }) => rules) };
    if (!isUsual(group[0]) || (group.length === 1 && !folders))
      return {
        ...joined,
        from: { any: inside(names), except: [] },
        to: { any: closed, except: inside(group[0].open) },
      };
    const start = regexOf(parent).replace(/\$$/, "");
    const from = folders
      ? { any: inside([`<${placeholder}>`]), except: inside(folders.filter((name) => !names.includes(name))) }
      : { any: [`regex:^${start}/(?<${placeholder}>${names.map(escapeRegex).join("|")})/`], except: [] };
    return { ...joined, from, to: { any: closed, except: inside([`<${placeholder}>`, ...shared]) } };
  });
}

/** Keeps the sentences that all the reasons share. The others are about one folder. */
function commonReasonOf(items: readonly Item[]): string | undefined {
  const [first = [], ...rest] = items.map(({ reason }) => reason?.split(/(?<=[.!?])\s+/) ?? []);
  const common = first.filter((sentence) => rest.every((sentences) => sentences.includes(sentence)));
  return common.join(" ") || "These folders may not reach into each other like this.";
}
