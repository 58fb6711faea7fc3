import type { Policy } from "../config/policy.js";
import { quote, quoteAll } from "../config/wording.js";
import { isTestSuite } from "../layers/file-kinds.js";
import { isInside } from "../layers/paths.js";
import { isLayered, type Check, type PlacedFile } from "./finding.js";
import { coversInModule, isOpenToSibling } from "./isolation.js";
import { subjectOf, through } from "./phrases.js";

/** The absolute path of the first `depth` segments of a file's path. */
function folderAt({ absolute, segments }: PlacedFile, depth: number): string {
  return absolute.slice(0, absolute.length - ["", ...segments.slice(depth)].join("/").length);
}

/** The depth of the folder to which a file is private, if it lies in an internal folder. */
export function internalDepth({ internalFolders }: Policy, { segments }: PlacedFile): number | undefined {
  for (let depth = segments.length - 2; depth >= 0; depth--) if (internalFolders.has(segments[depth]!)) return depth;
  return undefined;
}

export function isEntry(file: PlacedFile): boolean {
  if (!isLayered(file) || !file.place.layer.entry || file.place.depth === file.segments.length) return true;
  return coversInModule(file.place.layer.entry, file, file.place.placeholders);
}

/** Why `to` is closed to `from`, and the way out. */
function closure(policy: Policy, from: PlacedFile, to: PlacedFile): string | undefined {
  if (isLayered(to) && !isEntry(to) && !isInside(folderAt(to, to.place.depth), from.absolute)) {
    if (!(isLayered(from) && isOpenToSibling(from, to))) {
      const entries = to.place.layer.entry!.included.map(({ text }) => `${to.place.module}/${text}`);
      const advice =
        entries.length > 0
          ? `Import it from ${quoteAll(entries, "or")}, and export it there if need be.`
          : "Give the layer an entry.";
      return `which is past the entry of ${quote(to.place.module)}. ${advice}`;
    }
  }
  const depth = internalDepth(policy, to);
  if (depth !== undefined && !isInside(folderAt(to, depth), from.absolute)) {
    const owner = to.segments.slice(0, depth).join("/") || ".";
    return `which is private to ${quote(owner)}. Use a file of that folder outside ${quote(to.segments[depth]!)}, or move it out.`;
  }
  if (to.isUncheckedTest && isTestSuite(to.path))
    return "which is a test, and so is not checked. Move what they share to a file that is no test.";
  return undefined;
}

export const checkPrivacy: Check<PlacedFile> = (dependency) => {
  const { policy, from, to, chain } = dependency;
  if (to.kind !== "file") return undefined;
  // Between two files outside its root, a config has no say.
  if (!from.place && !to.file.place && from.segments[0] === ".." && to.file.segments[0] === "..") return undefined;
  const reason = closure(policy, from, to.file);
  const relay = chain.at(-1);
  // A file that may import something private may also offer it.
  if (reason === undefined || (relay && closure(policy, relay, to.file) === undefined)) return undefined;
  return `${subjectOf(from)} imports ${to.name}${through(dependency)}, ${reason}`;
};
