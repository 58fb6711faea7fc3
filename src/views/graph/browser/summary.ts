// The page's header below its title: the choice of an architecture, and a button for each kind of problem in it.
import { itemAt } from "../../../base/lists.js";
import type { PageArchitecture } from "./architecture.js";
import { button, make, type Child } from "./elements.js";
import type { Topic } from "./overview.js";
import { counted, number } from "./text.js";
import { statesIn, breachText, totalsOf } from "./totals.js";

export function architectureChooser(
  architectures: readonly PageArchitecture[],
  choose: (architecture: PageArchitecture) => void,
): HTMLSelectElement {
  const options = architectures.map(({ label, files, imports, unread }) => {
    const totals = totalsOf(imports);
    const notes = [
      totals.open > 0 && breachText(totals, "open"),
      unread.length > 0 && counted(unread.length, "unread file"),
    ];
    return make("option", "", [label, counted(files, "file"), ...notes].filter(Boolean).join(" · "));
  });
  const select = make("select", "", ...options);
  select.onchange = (): void => choose(itemAt(architectures, select.selectedIndex));
  return select;
}

export function summaryOf(
  architecture: PageArchitecture,
  architectures: readonly PageArchitecture[],
  showTopic: (topic: Topic) => void,
): Child[] {
  const { layers, imports, files, leftOut, unassigned, unread, unusedPermissions } = architecture;
  const totals = totalsOf(imports);
  const declared = layers.filter(({ kind }) => kind === "layer").length;
  const chip = (topic: Topic, text: string): HTMLElement => button(`chip ${topic}`, () => showTopic(topic), text);
  const elsewhere = architectures.reduce(
    (sum, each) => sum + (each === architecture ? 0 : totalsOf(each.imports).open),
    0,
  );
  const facts = [
    counted(declared, "layer"),
    leftOut && `${number(files)} of ${counted(files + leftOut.files, "file")} followed`,
    counted(imports.length, "import"),
    totals.open === 0 && "none in open breach",
  ];
  return [
    make("span", "soft", facts.filter(Boolean).join(", ")),
    ...statesIn(totals).map((state) => chip(state, breachText(totals, state))),
    unassigned.length > 0 && chip("unassigned", counted(unassigned.length, "file needs a layer", "files need a layer")),
    unread.length > 0 && chip("unread", counted(unread.length, "unread file")),
    unusedPermissions.length > 0 && chip("unused", counted(unusedPermissions.length, "unused permission")),
    elsewhere > 0 && make("span", "open", `${counted(elsewhere, "open breach", "open breaches")} in other rule sets`),
  ];
}
