import { isLayered, layeredFileOf, type LayeredFile } from "../architecture/placed.js";
import { quoteAll } from "../base/text.js";
import { isFreeType } from "../dependencies/permissions.js";
import { closedSiblings, isOpenSibling, type Siblings } from "../layers/siblings.js";
import { phrasesFor, siblingPhrases } from "./phrases.js";
import type { ImportRule } from "./rule.js";

// report/advice.ts adds what to do.
const messages = {
  sibling: "{{source}} imports {{namesFrom}}its sibling {{sibling}} ({{targetName}}){{through}}.{{hints}}",
} as const;

export const formatIsolation: ImportRule<typeof messages> = {
  name: "format-isolation",
  description: "Disallow imports between features, or other sibling modules of an isolated layer",
  messages,

  checkImport(dependency, file) {
    const { from } = dependency;
    const to = layeredFileOf(dependency.to);
    if (!to || !isLayered(from)) return undefined;
    const siblings = closedSiblings(from, to);
    if (!siblings || isFreeType(dependency)) return undefined;
    const twin = dependency.to.kind === "file" ? dependency.to.twin?.file : undefined;
    if (twin && isLayered(twin) && isOpenSibling(from, twin)) return undefined;
    return {
      messageId: "sibling",
      ...phrasesFor(dependency, file),
      ...siblingPhrases(siblings),
      hints: furtherHints(from, to, siblings),
    };
  },
};

/** Says which parts of the sibling may be imported, and why files of two different layers are siblings. */
function furtherHints({ place: own }: LayeredFile, { place: other }: LayeredFile, { placeholder }: Siblings): string {
  const fill = (text: string): string =>
    text.replace(/<(.+?)>/g, (whole, name: string) => own.placeholders.get(name) ?? whole);
  const open = other.layer.openToSiblings?.included.map(({ text }) => fill(text)) ?? [];
  const freesTypes = ["*", own.layer.name, other.layer.name].some((name) => own.layer.mayImportTypes.has(name));
  return [
    open.length > 0 ? ` Siblings may import only its ${quoteAll(open, "and")}.` : "",
    freesTypes ? " Its types may be imported with `import type`." : "",
    own.layer === other.layer
      ? ""
      : ` They are siblings because layers ${quoteAll([own.layer.name, other.layer.name], "and")} share <${placeholder}>.`,
  ].join("");
}
