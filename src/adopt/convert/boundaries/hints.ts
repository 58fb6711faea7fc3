// The patterns that the selectors of eslint-plugin-boundaries suggest, to fit items of `forbid` from.
import { PLACEHOLDER } from "../../patterns/text.js";
import { includedBy } from "../from-glob.js";
import type { Descriptor, Shape } from "./elements.js";
import type { Clause } from "./policies.js";
import { fillTemplates } from "./verdicts.js";

/** With `*` for each placeholder but those that are to stay. Since `*` matches a file too, there is a form for folders only. */
function loosened(pattern: string, staying: readonly string[]): string[] {
  const loose = pattern.replace(PLACEHOLDER, (each) => (staying.some((glob) => glob.includes(each)) ? each : "*"));
  return loose.endsWith("/*") ? [loose, `${loose}/**`] : [loose];
}

/** The globs that a clause asks of one side, with each of the importer's captures as a placeholder. */
function globsAskedOf(side: "from" | "to", clause: Clause): (readonly [key: string, glob: string])[] {
  const fill = (owner: string, name: string): string =>
    owner === "from" && side === "to" ? `<${name.split(".").at(-1)}>` : "*";
  const withPlaceholders = (glob: string): string =>
    fillTemplates(glob.replace(/^!(?!\()/, ""), clause, fill).replace(/^!\((.*)\)$/, "@($1)");
  return Object.entries(clause.selector)
    .filter(([key]) => key.startsWith(`${side}.`))
    .flatMap(([key, globs]) => globs.map((glob) => [key.slice(side.length + 1), withPlaceholders(glob)] as const));
}

/** For the side of the importer they keep their placeholders, which the other side may then use. */
export function hintsFor(
  side: "from" | "to",
  clauses: readonly Clause[],
  shapes: readonly Shape[],
  categories: readonly Descriptor[],
): string[] {
  const asked = clauses.map((clause) => globsAskedOf(side, clause));
  const valuesOf = (globs: (typeof asked)[number], key: RegExp): string[] =>
    globs.flatMap(([each, glob]) => (key.test(each) ? glob : []));
  const byPath = includedBy([...valuesOf(asked.flat(), /\.path$/), ...categories.map(({ glob }) => glob)]);
  const anywhere = byPath.filter((pattern) => pattern.startsWith("**/"));
  const hints = shapes.flatMap((shape) =>
    [[], ...asked].flatMap((globs) => {
      // Each choice of one glob or none, for each capture that the clause asks about.
      const choices = globs.reduce<Record<string, string>[]>(
        (all, [key, glob]) => {
          const name = /^element\.captured\.(.+)/s.exec(key)?.[1];
          return name === undefined
            ? all
            : [...all, ...all.filter((each) => !(name in each)).map((each) => ({ ...each, [name]: glob }))];
        },
        [{}],
      );
      const elements = choices.flatMap((values) => {
        const own = shape.patterns(values);
        return side === "to" ? own.flatMap((each) => loosened(each, Object.values(values))) : own;
      });
      const inside = [...includedBy(valuesOf(globs, /fileInternalPath$/)), ...anywhere];
      const within = (element: string, path: string): string =>
        shape.descriptor.mode === "folder"
          ? `${element.replace(/\/\*\*$/, "")}/${path}`
          : `${element.replace(/(?:\/\*[^/]*)+$/, "")}/**/${path.replace(/^\*\*\//, "")}`;
      return [...elements, ...elements.flatMap((element) => inside.map((path) => within(element, path)))];
    }),
  );
  return [...new Set([...hints, ...byPath, "**", "**/.*"])];
}
