import type { Architecture } from "../architecture/architecture.js";
import { isBelowRoot, type PlacedFile } from "../architecture/placed.js";
import { isNonEmpty, lowest, type NonEmpty } from "../base/lists.js";
import { count } from "../base/text.js";
import { cyclesOf, loadedFileOf, otherModuleOf, type FileCycleOptions } from "../dependencies/cycles.js";
import type { Dependency } from "../dependencies/dependency.js";
import type { Edge } from "../graph/cycles.js";
import { describeChain, phrasesFor } from "./phrases.js";
import type { ImportContext, ImportRule, Message } from "./rule.js";

const messages = {
  modules:
    "{{source}} imports {{targetName}}{{through}}, on a cycle of modules: {{cycle}}. The easiest link to cut is {{edge}}: move what it needs to a module that both can import.",
  files:
    "{{source}} imports {{targetName}}{{through}}, on a cycle of files: {{cycle}}. The easiest link to cut is {{edge}}: move what it needs to a file of its own, or import it later.",
  withBreach:
    "{{source}} imports {{targetName}}{{through}}, on a cycle of {{kind}}: {{cycle}}. The link to cut is {{edge}}, which breaks {{rule}}.",
} as const;

export const noCycle: ImportRule<typeof messages> = {
  name: "no-cycle",
  description: "Disallow cycles of modules in an acyclic layer, and of files on request",
  messages,
  schema: [
    {
      type: "object",
      properties: {
        files: { type: "boolean", description: "Also report cycles of files at load time." },
        lazy: { type: "boolean", description: "With files, import() counts too." },
        types: { type: "boolean", description: "With files, type-only imports count too." },
      },
      additionalProperties: false,
    },
  ],

  checkImport(dependency, file, [given]) {
    const { from, to, via } = dependency;
    const { architecture } = file;
    const module = otherModuleOf(dependency);
    const modules =
      module && from.place && cyclesOf(architecture).ofModules(from.place.layer).through(from.place.module, module);
    if (modules) return messageFor(dependency, file, "modules", modules);

    const options = given as (FileCycleOptions & { files?: boolean }) | undefined;
    if (!options?.files || to.kind !== "file" || via || !reportsOn(architecture, from)) return undefined;
    const files = cyclesOf(architecture).ofFiles(from, options).through(from.path, to.file.path);
    // Whether the compiler erases the import takes a walk over the file, so that is asked last.
    if (!files || loadedFileOf(architecture, file, dependency, options) === undefined) return undefined;
    return messageFor(dependency, file, "files", files);
  },
};

/** A file that is in no layer gets its report from one architecture, since each would word it in its own way. */
function reportsOn(architecture: Architecture, { place, absolute }: PlacedFile): boolean {
  if (place) return true;
  const checking = architecture.peers.applyingTo(absolute).filter((each) => each.file(absolute).isChecked);
  if (checking.some((each) => each.file(absolute).place)) return false;
  return checking.find((each) => isBelowRoot(each.file(absolute))) === architecture;
}

/** An edge that breaks another rule has to go anyway, so it is the one to cut. */
function messageFor(
  dependency: Dependency,
  file: ImportContext,
  kind: "modules" | "files",
  cycle: NonEmpty<Edge>,
): Message<typeof messages> {
  const importsOn = ({ importers }: Edge): number => Math.max(importers.length, 1);
  const illegal = cycle.filter((edge) => file.ruleBrokenBy(edge));
  const cut = lowest(isNonEmpty(illegal) ? illegal : cycle, importsOn);
  const rule = file.ruleBrokenBy(cut);
  const phrases = {
    ...phrasesFor(dependency, file),
    cycle: describeChain([...cycle, cycle[0]], ({ from }) => from),
    edge: `${cut.from} → ${cut.to} (${count(importsOn(cut), "import")})`,
  };
  return rule === undefined ? { messageId: kind, ...phrases } : { messageId: "withBreach", ...phrases, kind, rule };
}
