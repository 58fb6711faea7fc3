// `isolated.except` may name files that are still to come, so a pattern that covers none is a fault only if it is a slip.
import { SCRIPT_ENDING } from "../../base/file-kinds.js";
import { isInside } from "../../base/paths.js";
import { didYouMean, quote, closestName } from "../../base/text.js";
import type { Layer } from "../../config/policy.js";
import type { Architecture } from "../../architecture/architecture.js";
import type { LayeredFile } from "../../architecture/placed.js";
import { matchPattern } from "../../layers/match.js";
import { placeholdersOf, type Pattern } from "../../layers/pattern.js";
import { inModule } from "../../layers/placement.js";
import type { Fault, FaultMessage } from "./messages.js";
import { deadAmong, quotePattern } from "./dead-patterns.js";

const FROM_THE_MODULE = "Write it from the module's folder";

export function deadExceptFaults(architecture: Architecture): Fault[] {
  const { layers } = architecture.policy;
  const known = layers.flatMap(({ files }) => files.placeholders);
  return layers.flatMap((layer) => {
    const patterns = layer.openToSiblings?.included.filter(({ kind }) => kind === "path") ?? [];
    const files = patterns.length > 0 ? architecture.filesIn(layer) : [];
    const isLive = (pattern: Pattern): boolean =>
      files.some((file) => matchPattern(pattern, inModule(file, file.place)));
    const dead = deadAmong(patterns, patterns.filter(isLive));
    return patterns.flatMap((pattern): Fault[] => {
      const named = { name: quotePattern(pattern), key: `isolated.except of layer ${quote(layer.name)}` };
      const why = dead.includes(pattern) ? slipIn(pattern, layer, files) : undefined;
      // A placeholder that no layer has matches any name, and so opens the file to every sibling.
      const unknown = placeholdersOf(pattern).find((name) => !known.includes(name) && closestName(name, known));
      const message: FaultMessage | undefined = unknown
        ? { messageId: "unknownPlaceholder", ...named, placeholder: quote(unknown), guess: didYouMean(unknown, known) }
        : why
          ? { messageId: "deadName", ...named, why }
          : undefined;
      return message ? [{ target: pattern.text, about: pattern.source, message }] : [];
    });
  });
}

/** What to do about a pattern that covers no file, if the files of its layer show what was meant. */
function slipIn(pattern: Pattern, layer: Layer, files: readonly LayeredFile[]): string | undefined {
  const { fixed } = pattern;
  if (fixed[0] === "..") return `${FROM_THE_MODULE}, which it cannot leave.`;
  const insideOf = (file: LayeredFile): readonly string[] => inModule(file, file.place).segments;
  // A pattern that starts with a wildcard would match from any folder.
  for (const file of fixed.length > 0 ? files : []) {
    const starts = file.segments.slice(0, -insideOf(file).length).keys();
    if ([...starts].some((start) => matchPattern(pattern, { segments: file.segments.slice(start) })))
      return `${FROM_THE_MODULE}, as in ${quote(insideOf(file).join("/"))}.`;
  }
  const startsAtRoot = layer.files.included.some(
    (own) => own.fixed.length > 0 && isInside(own.fixed.join("/"), fixed.join("/")),
  );
  if (startsAtRoot || /^[@~]$/.test(fixed[0] ?? "")) return `${FROM_THE_MODULE}.`;
  const name = /^\*\*\/([^*<>/]+)$/.exec(pattern.text)?.[1];
  const typed = name ?? fixed.join("/");
  const paths = files.flatMap((file) => (name ? insideOf(file) : insideOf(file).slice(0, fixed.length).join("/")));
  if (typed === "" || paths.includes(typed)) return undefined;
  // Without the ending, since that makes any two short names look alike.
  const byStem = new Map(paths.map((path) => [path.replace(SCRIPT_ENDING, ""), path]));
  const stem = typed.replace(SCRIPT_ENDING, "");
  const meant = byStem.get(stem) ?? (stem.length > 3 ? byStem.get(closestName(stem, byStem.keys()) ?? "") : undefined);
  return meant && `Did you mean ${quote(pattern.text.replace(typed, () => meant))}?`;
}
