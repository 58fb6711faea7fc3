import { quote, quoteAll } from "../../base/text.js";
import { forbiddenTargets } from "../forbid-text.js";
import { settingsForExplain } from "../layer-settings.js";
import type { ReachedView } from "../reached.js";
import type { ArchitectureExplanation, Explanation } from "./explanation.js";

const MAX_ALLOWED_SHOWN = 10;
const STATUS = {
  checked: "",
  ignored: '"ignore" covers it, so it gets no reports',
  test: "it is a test, and checkTests is off, so it gets no reports",
};

const WHY_IT_LOSES = {
  "less deep": "does not reach as deep",
  "less literal": "has less literal text",
  "listed later": "is listed later",
};

type Row = readonly [label: string, text: string | undefined];

/**
 * The verdict comes first: on the import if there is one, else on the file's layer. `warnings` are the names of the
 * rules that only warn, and `guess` names a path that may have been meant.
 */
export function explanationText(
  explanation: Explanation,
  warnings: readonly string[],
  guess: string | undefined,
): string {
  const { problems, specifier, note, configs } = explanation;
  const applying = configs.filter(({ applies }) => applies);
  const title = ({ name }: ArchitectureExplanation): Row => ["Rule set", applying.length > 1 ? name : undefined];
  const withBreach = applying.filter(({ reaches }) => reaches.some(({ breach }) => breach));
  const relevant =
    withBreach.length > 0 ? withBreach : [...applying.filter(({ layer }) => layer), ...configs].slice(0, 1);
  const onImport = [
    [importVerdict(explanation, applying), note].filter(Boolean).join(" "),
    ...relevant.map((config) => [...rowLines([title(config)]), ...reachedLines(config, warnings)].join("\n")),
  ];
  const settings = applying.map((config) => {
    const rows = [...layerRows(config), ...otherRows(config)].filter(([, text]) => text);
    return rows.length > 0 ? rowLines([title(config), ...rows]).join("\n") : "";
  });
  return [
    ...(specifier === null ? [] : onImport),
    [fileVerdict(explanation), guess].filter(Boolean).join(" "),
    ...problems.map(({ rule, message }) => `${rule}: ${message}`),
    ...settings,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function importVerdict(
  { specifier, allowed, linted }: Explanation,
  applying: readonly ArchitectureExplanation[],
): string {
  const start = `The import of ${quote(specifier ?? "")} is`;
  if (!allowed) return `${start} refused${linted ? "" : ", though ESLint does not run these rules on the file"}.`;
  if (!applying.some(({ status }) => status === "checked")) return `${start} allowed, as the file is not checked.`;
  const states = applying.flatMap(({ reaches }) => reaches.map(({ breach }) => breach?.state));
  if (states.includes("open")) return `${start} allowed, but discouraged.`;
  if (states.includes("baselined")) return `${start} allowed, but only as the baseline hides its breach.`;
  return `${start} allowed${states.includes("excepted") ? ", by an exception" : ""}.`;
}

function fileVerdict({ file, isFolder, exists, linted, configs, problems }: Explanation): string {
  const notes = [!exists && "not on disk", !linted && "not linted with these rules"].filter(Boolean).join(", ");
  const subject = `${isFolder ? "A new file in " : ""}${file}${notes && ` (${notes})`}`;
  const layers = configs.flatMap(({ layer }) => layer ?? []);
  const place = layers.length === 0 ? "no layer" : `layer${layers.length > 1 ? "s" : ""} ${quoteAll(layers, "and")}`;
  const isOutside = layers.length === 0 && problems.length === 0 && linted;
  const why = isOutside ? " So the order of the layers does not apply to it." : "";
  return `${subject} ${exists && !isFolder ? "is" : "would be"} in ${place}.${why}`;
}

function rowLines(rows: readonly Row[]): string[] {
  return rows.filter(([, text]) => text).map(([label, text]) => `  ${label.padEnd(14)}${text}`);
}

/** Breaches first. A barrel may reach hundreds of files that are allowed, so those are cut short. */
function reachedLines({ reaches }: ArchitectureExplanation, warnings: readonly string[]): string[] {
  const allowed = reaches.filter(({ breach }) => !breach);
  const shown = [...reaches.filter(({ breach }) => breach), ...allowed.slice(0, MAX_ALLOWED_SHOWN)];
  const rest = reaches.length - shown.length;
  return [
    ...shown.flatMap((view) => reachLines(view, warnings)),
    ...(rest > 0 ? [`  and ${rest} more, all allowed`] : []),
  ];
}

function otherRows({ project, forbid, checkPackages }: ArchitectureExplanation): Row[] {
  return [
    ["Project", project?.folder],
    ["Tags", project?.tags.map(quote).join(", ")],
    [
      "package.json",
      checkPackages ? "it may import what its package.json lists, and what other projects make public" : "",
    ],
    ...forbid.map((item, index): Row => [
      index === 0 ? "Forbidden" : "",
      `${forbiddenTargets(item, quote)}: ${item.reason}`,
    ]),
  ];
}

function layerRows(config: ArchitectureExplanation): Row[] {
  const { declaration: layer, matches, placeholders } = config;
  if (!layer) return [["Note", STATUS[config.status]]];
  const values = Object.entries(placeholders).map(([name, value]) => `<${name}> is ${quote(value)}`);
  return [
    ["Layer", layer.name + (layer.description ? `: ${layer.description}` : "")],
    ["Module", (config.module || ".") + (values.length > 0 ? ` (${values.join(", ")})` : "")],
    ...matches.map(({ layer: name, pattern, outcome }): Row =>
      outcome === "wins"
        ? ["Because", `${quote(pattern)} covers it`]
        : ["", `${quote(pattern)} of ${quote(name)} does too, but ${WHY_IT_LOSES[outcome]}`],
    ),
    ["Note", STATUS[config.status]],
    ...settingsForExplain({ ...config, declaration: layer }),
    [
      "Off limits",
      config.ownedElsewhere.map(({ name, layer: owner }) => `${quote(name)} (owned by ${owner})`).join(", "),
    ],
  ];
}

function reachLines(
  { kind, target, layer, through, typeOnly, breach }: ReachedView,
  warnings: readonly string[],
): string[] {
  const what = kind !== "file" ? kind : layer === null ? "in no layer" : `layer ${quote(layer)}`;
  const states = {
    open: breach && warnings.includes(breach.rule) ? "discouraged" : "refused",
    baselined: "a breach that the baseline hides",
    excepted: `allowed by an exception (${breach?.reason})`,
  };
  return [
    `  ${target} (${what}${typeOnly ? ", types only" : ""}): ${breach ? states[breach.state] : "allowed"}`,
    ...through.map((file) => `    through ${file}`),
    ...(breach ? [`    ${breach.rule}: ${breach.message}`] : []),
  ];
}
