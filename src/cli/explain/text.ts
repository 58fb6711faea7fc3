import { quote } from "../../base/text.js";
import { forbiddenTargets } from "../forbid-text.js";
import { settingsForExplain } from "../layer-settings.js";
import { isWarning, type ReachedView } from "../reached.js";
import type { ConfigExplanation, Explanation } from "./index.js";

const MAX_ALLOWED_SHOWN = 10;
const STATUS = {
  checked: "",
  ignored: '"ignore" covers it, so it gets no reports',
  test: "it is a test, and checkTests is off, so it gets no reports",
};

type Row = readonly [label: string, text: string | undefined];

export function explanationText({ file, exists, linted, problems, specifier, allowed, configs }: Explanation): string {
  const notes = [exists ? "" : " (not on disk)", linted ? "" : " (not linted with these rules)"].join("");
  const sections = configs.map((config) => {
    const rows = [
      ...(configs.length > 1 ? [["Config", config.name] as const] : []),
      ...layerRows(config),
      ...otherRows(config),
    ].filter(([, text]) => text);
    const reaches = config.reaches.filter(({ breach }, index) => breach ?? index < MAX_ALLOWED_SHOWN);
    const rest = config.reaches.length - reaches.length;
    return [
      ...rows.map(([label, text]) => `  ${label.padEnd(14)}${text}`),
      ...(reaches.length > 0 ? ["", `  ${quote(specifier ?? "")} reaches:`, ...reaches.flatMap(reachLines)] : []),
      ...(rest > 0 ? [`    and ${rest} more, all allowed`] : []),
    ].join("\n");
  });
  const verdict =
    specifier === null ? [] : [`The import of ${quote(specifier)} is ${allowed ? "allowed" : "refused"}.`];
  return [file + notes, ...sections, ...problems.map(({ rule, message }) => `${rule}: ${message}`), ...verdict].join(
    "\n\n",
  );
}

function otherRows({ project, forbid, checkPackages }: ConfigExplanation): Row[] {
  return [
    ["Project", project?.folder],
    ["Tags", project?.tags.map(quote).join(", ")],
    [
      "Manifests",
      checkPackages ? "it may import what its package.json lists, and what other projects make public" : "",
    ],
    ...forbid.map((entry, index): Row => [
      index === 0 ? "Forbidden" : "",
      `${forbiddenTargets(entry, quote)}: ${entry.reason}`,
    ]),
  ];
}

function layerRows(config: ConfigExplanation): Row[] {
  const { declaration: layer, matches, placeholders } = config;
  if (!layer)
    return [
      ["Layer", "none: no pattern covers it"],
      ["Note", STATUS[config.status]],
    ];
  const values = Object.entries(placeholders).map(([name, value]) => `<${name}> is ${quote(value)}`);
  return [
    ["Layer", layer.name + (layer.description ? `: ${layer.description}` : "")],
    ["Module", (config.module || ".") + (values.length > 0 ? ` (${values.join(", ")})` : "")],
    ...matches.map(({ layer: name, pattern, outcome }): Row =>
      outcome === "wins"
        ? ["Because", `${quote(pattern)} covers it`]
        : ["", `${quote(pattern)} of ${quote(name)} does too, but is ${outcome}`],
    ),
    ["Note", STATUS[config.status]],
    ...settingsForExplain({ ...config, declaration: layer }),
    ["Others own", config.ownedElsewhere.map(({ name, layer: owner }) => `${quote(name)} (${owner})`).join(", ")],
  ];
}

function reachLines({ kind, target, layer, through, typeOnly, breach }: ReachedView): string[] {
  const what = kind !== "file" ? kind : layer === null ? "in no layer" : `layer ${quote(layer)}`;
  const states = {
    open: breach && isWarning(breach) ? "discouraged" : "refused",
    baselined: "a breach that the baseline hides",
    excepted: `permitted by an exception (${breach?.reason})`,
  };
  return [
    `    ${target} (${what}${typeOnly ? ", types only" : ""}): ${breach ? states[breach.state] : "allowed"}`,
    ...through.map((file) => `      through ${file}`),
    ...(breach ? [`      ${breach.rule}: ${breach.message}`] : []),
  ];
}
