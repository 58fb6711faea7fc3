// The script of the HTML page. Every action changes the address, and the page shows what the address says.
import { isNonEmpty, itemAt, type NonEmpty } from "../../../base/lists.js";
import type { Elsewhere, PageData } from "../page-format.js";
import { addressOf, openedAtFirst, readAddress, type View } from "./address.js";
import { canOpen, coverageOf, isModule, unpack, type PageArchitecture, type PageSelection } from "./architecture.js";
import { DetailsPane } from "./details.js";
import { dropStraySecondClicks } from "./double-clicks.js";
import { make, present } from "./elements.js";
import { filtered } from "./filter.js";
import type { Topic } from "./overview.js";
import { Pictures } from "./pictures.js";
import { ScrollPositions } from "./scroll-positions.js";
import { architectureChooser, summaryOf } from "./summary.js";
import { totalsOf } from "./totals.js";

const data = JSON.parse(elementOf("#data").textContent) as PageData;
const architectures = readArchitectures();
let current = readCurrent();

const pictures = new Pictures({ currentView: (): View => current.view, select, change });
const details = new DetailsPane(data.plan, {
  select,
  showElsewhere,
  setFilter,
  focusPicture: (): void => pictures.focus(),
});
const chooser = architectureChooser(architectures, (architecture) =>
  change({ architecture, opened: openedAtFirst(architecture), selection: undefined }),
);
const summary = make("div", "summary");
const scrollPositions = new ScrollPositions();

/** The one that covers most of the project first, and of equals that with the most open breaches. */
function readArchitectures(): NonEmpty<PageArchitecture> {
  const templates = document.querySelectorAll("template");
  const all = data.architectures.map((packed, index) => unpack(packed, data.texts, itemAt(templates, index)));
  if (!isNonEmpty(all)) throw new Error("The page has no architecture to show.");
  return all.sort((a, b) => coverageOf(b) - coverageOf(a) || totalsOf(b.imports).open - totalsOf(a.imports).open);
}

/** An element of the frame that html.ts writes. */
function elementOf(selector: string): Element {
  return itemAt(document.querySelectorAll(selector), 0);
}

/** What the address says. `shown` is its architecture with only what passes the filter. */
function readCurrent(): { address: string; view: View; missing: string[]; shown: PageArchitecture } {
  const { view, missing } = readAddress(architectures);
  return { address: location.hash, view, missing, shown: filtered(view.architecture, view.filter) };
}

function showAddress(): void {
  if (current.address === location.hash) return;
  const before = current.view;
  scrollPositions.save(current.address);
  current = readCurrent();
  showCurrent(before);
}

/** The page shows its own changes of address at once. Any other comes from the reader, as with the back button. */
function followHistory(): void {
  if (current.address === location.hash) return;
  showAddress();
  scrollPositions.restore(current.address);
}

/** `before` is what the screen has so far. */
function showCurrent(before: View | undefined): void {
  const { view, missing, shown } = current;
  const isNewArchitecture = view.architecture !== before?.architecture;
  const isNewFilter = isNewArchitecture || view.filter !== before.filter;
  const isNewSelection =
    view.selection?.from !== before?.selection?.from || view.selection?.to !== before?.selection?.to;
  chooser.selectedIndex = architectures.indexOf(view.architecture);
  if (isNewArchitecture) summary.replaceChildren(...present(summaryOf(view.architecture, architectures, showTopic)));
  const hasNewRows = isNewFilter || view.opened.length !== before.opened.length;
  pictures.show(view, shown, isNewSelection || hasNewRows);
  // Otherwise the details stay as they are, with the groups that the reader has opened.
  if (isNewFilter || isNewSelection || missing.length > 0) details.show(view, shown, missing);
}

function change(changed: Partial<View>): void {
  location.hash = addressOf({ ...current.view, ...changed }, architectures);
  showAddress();
}

/** It replaces the address, since a step of history for each key would make the back button useless. */
function setFilter(filter: string): void {
  location.replace(addressOf({ ...current.view, filter }, architectures));
  showAddress();
}

/** A selected module is shown in the matrix, so its layer opens. */
function select(selection: PageSelection | undefined): void {
  const layers = [selection?.from, selection?.to].flatMap((part) => (part && isModule(part) ? part.layer : []));
  change({ selection, opened: [...new Set([...current.view.opened, ...layers.filter(canOpen)])] });
  details.focus();
}

function showElsewhere({ name, end }: Elsewhere): void {
  const architecture = architectures.find((each) => each.name === name) ?? current.view.architecture;
  const layer = architecture.layers.find(({ rank, kind }) => end?.layer === rank || end?.layer === kind);
  const module = layer?.modules.find((each) => each.name === end?.module);
  const opened = module && canOpen(module.layer) ? [module.layer] : openedAtFirst(architecture);
  change({ architecture, opened, selection: module && { from: module } });
  details.focus();
}

function showTopic(topic: Topic): void {
  change({ selection: undefined, filter: "" });
  details.focus(topic);
}

elementOf("header").append(...present([architectures.length > 1 && make("label", "", "Rule set ", chooser), summary]));
document.body.append(make("main", "", pictures.element, details.element));
dropStraySecondClicks();
onhashchange = followHistory;
onresize = (): void => pictures.show(current.view, current.shown, false);
showCurrent(undefined);
