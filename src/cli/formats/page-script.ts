// Runs in the browser. It builds the panel from text nodes alone, so no name can become markup.
import { MARKS } from "./breaches.js";

export const PAGE_SCRIPT = `
"use strict";
const MARKS = ${JSON.stringify(MARKS)};
const STATES = [...Object.keys(MARKS), ""];
const PAGE = 200;
const { texts, configs } = JSON.parse(document.getElementById("data").textContent);

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.filter(Boolean));
  return element;
}

function button(className, onclick, ...children) {
  return Object.assign(make("button", className, ...children), { onclick });
}

const count = (amount, noun) => amount + " " + noun + (amount === 1 ? "" : "s");

function readRow([line, typeOnly, ...places]) {
  const all = places.map((place) => texts[place]);
  const [file, fromLayer, fromModule, target, layer, module, state, rule, message, reason, ...through] = all;
  return { line, typeOnly, file, fromLayer, fromModule, target, layer, module, state, rule, message, reason, through };
}

function tally(imports) {
  return Object.entries(MARKS).map(([state, { symbol }]) => {
    const amount = imports.filter((view) => view.state === state).length;
    return amount > 0 && make("span", state, " " + symbol + " " + amount + " " + state);
  });
}

// Thousands of rows at once would freeze the page, so a list grows on request. The filter sees every row.
function list(className, items, textOf, draw) {
  const [rows, status, filter] = [make("ul", className), make("p", "soft"), make("input")];
  let matches = items;
  const grow = () => {
    rows.append(...matches.slice(rows.children.length, rows.children.length + PAGE).map(draw));
    status.textContent = "Showing " + rows.children.length + " of " + matches.length;
    more.hidden = rows.children.length === matches.length;
  };
  const more = button("", grow, "Show more");
  Object.assign(filter, { type: "search", placeholder: "Filter", ariaLabel: "Filter" });
  filter.oninput = () => {
    matches = items.filter((item) => textOf(item).toLowerCase().includes(filter.value.toLowerCase()));
    rows.replaceChildren();
    grow();
  };
  grow();
  status.role = "status";
  return items.length > 10 ? make("div", "", make("div", "bar", filter, status), rows, more) : rows;
}

function drawImport({ file, line, target, typeOnly, through, state, rule, message, reason }) {
  return make("li", "",
    make("div", "", make("code", "", file + ":" + line), " → ", make("code", "", target),
      typeOnly && make("span", "soft", " (types only)")),
    through.length > 0 && make("div", "soft", "through " + through.join(" → ")),
    state && make("div", "", make("strong", state, MARKS[state].symbol + " " + state + " · " + rule), " " + message),
    reason && make("div", "soft", "Reason: " + reason));
}

function importList(imports) {
  const worstFirst = imports.toSorted((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state));
  const textOf = (view) => [view.file + ":" + view.line, view.target, view.state, view.rule, ...view.through].join(" ");
  return imports.length > 0 ? list("imports", worstFirst, textOf, drawImport) : make("p", "soft", "None.");
}

function setUp(section, config) {
  const panel = section.querySelector(".panel");
  const edges = config.edges.map(({ rows }) => rows.map(readRow));
  const all = [...edges.flat(), ...config.others.map(readRow)];
  const show = (...children) => {
    panel.replaceChildren(...children.filter(Boolean));
    panel.scrollTop = 0;
  };
  const mark = (chosen) => {
    for (const other of section.querySelectorAll("[role=button]")) other.setAttribute("aria-pressed", other === chosen);
  };
  const home = button("", () => { overview(); panel.focus(); }, "← All breaches");

  function overview() {
    mark(null);
    show(make("h3", "", "Breaches"), importList(all.filter(({ state }) => state)),
      config.unread.length > 0 && make("h3", "", "Unread files, whose imports are missing here"),
      config.unread.length > 0 && list("unread", config.unread, String, (text) => make("li", "", text)));
  }

  function openLayer(layer) {
    const leaving = new Map(layer.modules.map(({ name }) => [name, []]));
    for (const view of all) if (view.fromLayer === layer.name) leaving.get(view.fromModule)?.push(view);
    // The folder that all modules share would only crowd out what tells them apart.
    let folder = layer.modules[0]?.name.replace(/[^/]*$/, "") ?? "";
    while (!layer.modules.every(({ name }) => name.startsWith(folder))) folder = folder.replace(/[^/]*.$/, "");
    const drawModule = ({ name, files }) => make("li", "",
      button("", () => openModule(layer, name, leaving.get(name)), make("code", "", name.slice(folder.length) || "."),
        make("small", "soft", count(files, "file"), ...tally(leaving.get(name)))));
    show(home, make("h3", "", layer.name), layer.description && make("p", "", layer.description),
      ...layer.facts.map((fact) => make("p", "soft", fact)),
      make("h4", "", count(layer.modules.length, "module"), folder && " in " + folder),
      list("modules", layer.modules, ({ name }) => name, drawModule));
  }

  function openModule(layer, name, leaving) {
    show(button("", () => { openLayer(layer); panel.focus(); }, "← " + layer.name), make("h3", "", name || "."),
      make("h4", "", "Imports"), importList(leaving), make("h4", "", "Imported by"),
      importList(all.filter((view) => view.layer === layer.name && view.module === name)));
    panel.focus();
  }

  for (const element of section.querySelectorAll("[role=button]")) {
    const { layer, edge } = element.dataset;
    element.onclick = () => {
      mark(element);
      if (layer) openLayer(config.layers[layer]);
      else show(home, make("h3", "", config.edges[edge].title), importList(edges[edge]));
      // On a narrow screen the panel is below the picture.
      if (panel.getBoundingClientRect().top > innerHeight - 100) panel.scrollIntoView();
    };
    element.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      element.onclick();
    };
  }
  overview();
}

document.querySelectorAll("section").forEach((section, index) => setUp(section, configs[index]));
`;
