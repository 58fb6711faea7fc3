// The script of the HTML page. It fills the panel beside each picture with the details of what is selected.
import { MARKS, ROW_TEXTS, STATES } from "../page-format.js";
import type { PageConfig, PageData, PageLayer, Row, State } from "../page-format.js";
import { button, list, make, present, type Child } from "./elements.js";

type Import = Record<(typeof ROW_TEXTS)[number], string> & { line: number; typeOnly: boolean; through: string[] };

const { texts, configs } = JSON.parse(document.getElementById("data")!.textContent) as PageData;

function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

function readRow([line, typeOnly, ...indexes]: Row): Import {
  const all = indexes.map((index) => texts[index]!);
  const named = Object.fromEntries(ROW_TEXTS.map((key, index) => [key, all[index]]));
  return { ...named, line, typeOnly: typeOnly > 0, through: all.slice(ROW_TEXTS.length) } as Import;
}

function tally(imports: readonly Import[]): Child[] {
  return STATES.map((state) => {
    const amount = imports.filter((each) => each.state === state).length;
    return amount > 0 && make("span", state, ` ${MARKS[state].symbol} ${amount} ${state}`);
  });
}

function drawImport({ file, line, target, typeOnly, through, state, rule, message, reason }: Import): HTMLElement {
  const ends = [make("code", "", `${file}:${line}`), " → ", make("code", "", target)];
  const mark = state && make("strong", state, `${MARKS[state as State].symbol} ${state} · ${rule}`);
  return make(
    "li",
    "",
    make("div", "", ...ends, typeOnly && make("span", "soft", " (types only)")),
    through.length > 0 && make("div", "soft", `through ${through.join(" → ")}`),
    mark && make("div", "", mark, ` ${message}`),
    reason && make("div", "soft", `Reason: ${reason}`),
  );
}

function importList(imports: readonly Import[]): HTMLElement {
  const order: readonly string[] = [...STATES, ""];
  const worstFirst = imports.toSorted((a, b) => order.indexOf(a.state) - order.indexOf(b.state));
  const textOf = ({ file, line, target, state, rule, through }: Import): string =>
    [`${file}:${line}`, target, state, rule, ...through].join(" ");
  return imports.length > 0 ? list("imports", worstFirst, textOf, drawImport) : make("p", "soft", "None.");
}

function setUp(section: HTMLElement, { layers, edges, others, unread }: PageConfig): void {
  const panel = section.querySelector<HTMLElement>(".panel")!;
  const selectable = section.querySelectorAll<SVGElement>("[role=button]");
  const onEdge = edges.map(({ rows }) => rows.map(readRow));
  const all = [...onEdge.flat(), ...others.map(readRow)];
  const home = link(showBreaches, "← All breaches");

  function show(...children: Child[]): void {
    panel.replaceChildren(...present(children));
    panel.scrollTop = 0;
  }

  /** A button in the panel is gone once it is pressed, so the panel takes the focus. */
  function link(showView: () => void, ...children: Child[]): HTMLElement {
    const onclick = (): void => {
      showView();
      panel.focus();
    };
    return button(onclick, ...children);
  }

  function markSelected(selected: Element | undefined): void {
    for (const element of selectable) element.setAttribute("aria-pressed", String(element === selected));
  }

  function showBreaches(): void {
    markSelected(undefined);
    show(
      make("h3", "", "Breaches"),
      importList(all.filter(({ state }) => state)),
      unread.length > 0 && make("h3", "", "Unread files, whose imports are missing here"),
      unread.length > 0 && list("unread", unread, String, (text) => make("li", "", text)),
    );
  }

  function showLayer(layer: PageLayer): void {
    const leaving = new Map(layer.modules.map(({ name }) => [name, [] as Import[]]));
    for (const each of all) if (each.fromLayer === layer.name) leaving.get(each.fromModule)?.push(each);
    // The folder that all modules share would only crowd out what tells them apart.
    let folder = layer.modules[0]?.name.replace(/[^/]*$/, "") ?? "";
    while (!layer.modules.every(({ name }) => name.startsWith(folder))) folder = folder.replace(/[^/]*.$/, "");
    const drawModule = ({ name, files }: PageLayer["modules"][number]): HTMLElement => {
      const imports = leaving.get(name)!;
      const title = make("code", "", name.slice(folder.length) || ".");
      const facts = make("small", "soft", count(files, "file"), ...tally(imports));
      const tile = link(() => showModule(layer, name, imports), title, facts);
      return make("li", "", tile);
    };
    show(
      home,
      make("h3", "", layer.name),
      layer.description && make("p", "", layer.description),
      ...layer.facts.map((fact) => make("p", "soft", fact)),
      make("h4", "", count(layer.modules.length, "module"), folder && ` in ${folder}`),
      list("modules", layer.modules, ({ name }) => name, drawModule),
    );
  }

  function showModule(layer: PageLayer, name: string, leaving: readonly Import[]): void {
    show(
      link(() => showLayer(layer), `← ${layer.name}`),
      make("h3", "", name || "."),
      make("h4", "", "Imports"),
      importList(leaving),
      make("h4", "", "Imported by"),
      importList(all.filter((each) => each.layer === layer.name && each.module === name)),
    );
  }

  function select(element: SVGElement): void {
    const { layer, edge } = element.dataset;
    markSelected(element);
    if (layer) showLayer(layers[Number(layer)]!);
    else show(home, make("h3", "", edges[Number(edge)]!.title), importList(onEdge[Number(edge)]!));
    // On a narrow screen the panel is below the picture.
    if (panel.getBoundingClientRect().top > innerHeight - 100) panel.scrollIntoView();
  }

  for (const element of selectable) {
    element.onclick = (): void => select(element);
    element.onkeydown = (event): void => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      select(element);
    };
  }
  showBreaches();
}

document.querySelectorAll("section").forEach((section, index) => setUp(section, configs[index]!));
