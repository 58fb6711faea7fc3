import { isInside } from "../../base/paths.js";
import { quote, quoteAll } from "../../base/text.js";
import type { Policy } from "../../config/policy.js";
import type { Architecture } from "../../graph/architecture.js";
import { isDevFile } from "../../graph/dev-files.js";
import { isBelowRoot, isLayered, type FileTarget, type PlacedFile } from "../../graph/target.js";
import { guessedTestFolderOf } from "../../graph/test-files.js";
import { isEntry } from "../../layers/placement.js";
import { isOpenSibling } from "../../layers/siblings.js";
import type { Rule } from "../rule.js";
import { subjectOf, through } from "../common/phrases.js";
import { whyPrivateToProject } from "./other-projects.js";

export const noPrivateImport: Rule = {
  name: "no-private-import",
  description: "Disallow imports past a module's or package's entry, into internal folders, or of tests",
  isSameForLayer: (target, policy) => target.kind !== "file" || isPublic(policy, target.file),
  sameForAllCalls: true,

  checkImports({ architecture }) {
    return (dependency) => {
      const { from, to, trail } = dependency;
      if (to.kind !== "file") return undefined;
      // If both files are in no layer and outside this config's root, the config does not apply to them.
      if (!from.place && !to.file.place && !isBelowRoot(from) && !isBelowRoot(to.file)) return undefined;
      const reason = whyPrivateToProject(architecture, dependency, to) ?? whyPrivate(architecture, from, to);
      // A barrel that may import a private file may also pass it on.
      if (reason === undefined || (trail && whyPrivate(architecture, trail.file, to) === undefined)) return undefined;
      return `${subjectOf(from)} imports ${to.name}${through(dependency)}, ${reason}`;
    };
  },

  describeForGraph: ({ declaration: { entry } }, list) => [entry && `entry ${list(entry)}`],
  describeForExplain: ({ declaration: { entry } }, list) => ({ Entry: list(entry) }),
};

/** The index of the last of `internalFolders` in a file's path: 2 for src/cart/internal/sum.ts. */
export function internalDepth({ internalFolders }: Policy, { segments }: PlacedFile): number | undefined {
  for (let depth = segments.length - 2; depth >= 0; depth--) if (internalFolders.has(segments[depth]!)) return depth;
  return undefined;
}

function isPublic(policy: Policy, file: PlacedFile): boolean {
  if (policy.checkPackages && file.project) return false;
  return isEntry(file) && internalDepth(policy, file) === undefined && !file.isUncheckedTest;
}

/** Why `from` may not import `to`, and the way out. It completes a sentence. */
function whyPrivate(architecture: Architecture, from: PlacedFile, { file: to, twin }: FileTarget): string | undefined {
  const { policy } = architecture;
  if (twin && twin.file.place?.layer === to.place?.layer && whyPrivate(architecture, from, twin) === undefined)
    return undefined;
  const isOpen = isEntry(to) || (isLayered(from) && isLayered(to) && isOpenSibling(from, to));
  if (!isOpen && isLayered(to) && !sharesFolder(from, to, to.place.depth)) {
    const all = to.place.layer.entry!.included.map(({ text }) => `${to.place.module}/${text}`);
    // An entry such as "**/__mocks__" is no place to export from.
    const plain = all.filter((path) => !path.includes("**"));
    const entries = plain.length > 0 ? plain : all;
    const advice =
      entries.length > 0
        ? `Import it from ${quoteAll(entries, "or")}, and export it there if need be.`
        : "Give the layer an entry.";
    return `which is past the entry of ${quote(to.place.module)}. ${advice}`;
  }
  const depth = internalDepth(policy, to);
  if (depth !== undefined && !sharesFolder(from, to, depth)) {
    const owner = to.segments.slice(0, depth).join("/") || ".";
    return `which is private to ${quote(owner)}. Use a file of that folder outside ${quote(to.segments[depth]!)}, or move it out.`;
  }
  if (to.isUncheckedTest && to.hasTestCases)
    return "which is a test, and so is not checked. Move what they share to a file that is no test.";
  const folder = to.isSource ? guessedTestFolderOf(policy, to) : undefined;
  if (folder === undefined || isDevFile(architecture, from)) return undefined;
  return `which is not checked, since ${quote(folder)} is taken for tests. If that folder is production code, add tests: [${quote(`!${folder}`)}] to defineLayers. If not, move what they share out of it.`;
}

/** Whether `from` lies in the folder that the first `depth` segments of the path of `to` name. */
function sharesFolder(from: PlacedFile, { absolute, segments }: PlacedFile, depth: number): boolean {
  return isInside(absolute.slice(0, absolute.length - ["", ...segments.slice(depth)].join("/").length), from.absolute);
}
