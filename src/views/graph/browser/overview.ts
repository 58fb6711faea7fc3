// The details while nothing is selected: the plan, the breaches, largest first, and what else a team may want to fix.
import type { PlanView } from "../../plan/format.js";
import { MARKS, STATES, UNUSED_PERMISSIONS, type BreachState } from "../page-format.js";
import type { PageArchitecture } from "./architecture.js";
import { make, type Child } from "./elements.js";
import { BY_BREACH, BY_LAYER_PAIR, BY_MODULE_PAIR, BY_TARGET } from "./groupings.js";
import type { GroupOptions } from "./groups.js";
import { planSection } from "./plan.js";
import { importSection, noteSection } from "./section.js";
import { capitalized } from "./text.js";
import { GLOSSARY, STATE_MEANINGS } from "./words.js";

/** The sections that the page's header leads to. */
export type Topic = BreachState | "unassigned" | "unread" | "unused";

export function overview(
  { imports, unassigned, unread, unusedPermissions, otherRules }: PageArchitecture,
  plan: PlanView | undefined,
  options: GroupOptions,
): Child[] {
  const about = (topic: Topic, section: Child): Child => {
    if (section instanceof HTMLElement) section.dataset.topic = topic;
    return section;
  };
  const [open, ...hidden] = STATES.map((state) => {
    const breaches = imports.filter((each) => each.state === state);
    if (breaches.length === 0 && (state !== "open" || options.isFiltered)) return false;
    const heading = make(
      "span",
      breaches.length > 0 ? state : "",
      `${MARKS[state].symbol} ${capitalized(state)} breaches`,
    );
    const meaning = breaches.length > 0 ? `${STATE_MEANINGS[state]} The largest group comes first.` : "";
    return about(state, importSection(heading, meaning, breaches, [BY_BREACH, BY_TARGET], { ...options, state }));
  });
  // Under a filter, the imports that are no breach are listed too.
  const allowed = options.isFiltered ? imports.filter(({ state }) => !state) : [];
  return [
    plan && plan.breaches > 0 && !options.isFiltered && planSection(plan),
    open,
    about(
      "unassigned",
      noteSection("Files that need a layer", "file", "ESLint reports these, as no pattern covers them.", unassigned),
    ),
    about(
      "unread",
      noteSection("Unread files", "file", "Their imports are missing here, and may hold breaches.", unread),
    ),
    ...hidden,
    allowed.length > 0 && importSection("Allowed imports", "", allowed, [BY_LAYER_PAIR, BY_MODULE_PAIR], options),
    about("unused", noteSection("Unused permissions", "permission", UNUSED_PERMISSIONS, unusedPermissions)),
    noteSection("Rules beside the layers", "rule", "From forbid and checkPackages in the config.", otherRules),
    !options.isFiltered && glossary(),
  ];
}

function glossary(): HTMLElement {
  const terms = GLOSSARY.flatMap(([word, meaning]) => [make("dt", "", word), make("dd", "", meaning)]);
  return make("section", "", make("h3", "", "Words on this page"), make("dl", "", ...terms));
}
