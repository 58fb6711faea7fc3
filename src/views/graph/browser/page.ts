// The script of the HTML page. Every action changes the address, and the page shows what the address says.
import type { PageData } from "../page-format.js";
import { addressOf, openedAtFirst, readAddress, type View } from "./address.js";
import { canOpen, isModule, unpack, type Call, type Selection } from "./call.js";
import { Details } from "./details.js";
import { make, present } from "./elements.js";
import { filtered } from "./filter.js";
import type { Topic } from "./overview.js";
import { Pictures } from "./pictures.js";
import { callChooser, summaryOf } from "./summary.js";
import { totalsOf } from "./totals.js";

const data = JSON.parse(document.getElementById("data")!.textContent) as PageData;
const templates = document.querySelectorAll("template");
const arrowsOf = new Map(data.calls.map((call, index) => [unpack(call, data.texts), templates[index]!]));
/** The one with the most open breaches first. */
const calls = [...arrowsOf.keys()].sort((a, b) => totalsOf(b.imports).open - totalsOf(a.imports).open);

const pictures = new Pictures({ select, change });
const details = new Details(data.rules, { select, setFilter, focusPicture: (): void => pictures.focus() });
const chooser = callChooser(calls, (call) => change({ call, opened: openedAtFirst(call), selection: undefined }));
const summary = make("div", "summary");

/** What is on the screen. `shown` is the call with only what passes the filter. */
let current: { address: string; view: View; shown: Call } | undefined;

function showAddress(): void {
  if (current?.address === location.hash) return;
  const { view, missing } = readAddress(calls);
  const before = current?.view;
  const isNewCall = view.call !== before?.call;
  const isNewFilter = isNewCall || view.filter !== before.filter;
  const isNewSelection =
    view.selection?.from !== before?.selection?.from || view.selection?.to !== before?.selection?.to;
  const shown = isNewFilter ? filtered(view.call, view.filter) : current!.shown;
  current = { address: location.hash, view, shown };
  chooser.selectedIndex = calls.indexOf(view.call);
  if (isNewCall) summary.replaceChildren(...present(summaryOf(view.call, calls, showTopic)));
  pictures.show(view, shown, arrowsOf.get(view.call)!, isNewSelection);
  // Otherwise the details stay as they are, with the groups that the reader has opened.
  if (isNewFilter || isNewSelection || missing.length > 0) details.show(view, shown, missing);
}

function change(changed: Partial<View>): void {
  location.hash = addressOf({ ...current!.view, ...changed }, calls);
  showAddress();
}

/** A step of history for each key would make the back button useless. */
function setFilter(filter: string): void {
  location.replace(addressOf({ ...current!.view, filter }, calls));
  showAddress();
}

/** A selected module is shown in the matrix, so its layer opens. */
function select(selection: Selection | undefined): void {
  const layers = [selection?.from, selection?.to].flatMap((part) => (part && isModule(part) ? part.layer : []));
  change({ selection, opened: [...new Set([...current!.view.opened, ...layers.filter(canOpen)])] });
  details.focus();
}

function showTopic(topic: Topic): void {
  change({ selection: undefined, filter: "" });
  details.focus(topic);
}

document
  .querySelector("header")!
  .append(...present([calls.length > 1 && make("label", "", "Call ", chooser), summary]));
document.body.append(make("main", "", pictures.element, details.element));
onhashchange = showAddress;
onresize = (): void => pictures.show(current!.view, current!.shown, arrowsOf.get(current!.view.call)!, false);
showAddress();
