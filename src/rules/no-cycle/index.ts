import { count } from "../../base/text.js";
import type { Dependency } from "../../graph/dependencies.js";
import type { Rule } from "../rule.js";
import { describeChain, subjectOf, through } from "../common/phrases.js";
import type { Link } from "./directed-graph.js";
import { IllegalLinks } from "./illegal-links.js";
import { ImportGraphs, linkedModule, loadedFile } from "./import-graphs.js";

interface Cache {
  readonly graphs: ImportGraphs;
  readonly illegal: IllegalLinks;
}

export const noCycle: Rule<Cache> = {
  name: "no-cycle",
  description: "Disallow cycles of modules in an acyclic layer, and of files on request",
  schema: [
    {
      type: "object",
      properties: { files: { type: "boolean", description: "Also report cycles of files at load time." } },
      additionalProperties: false,
    },
  ],
  strictestOptions: [{ files: true }],
  restsOnOtherFiles: () => true,

  createCache(architecture, project) {
    const graphs = new ImportGraphs(architecture);
    return { graphs, illegal: new IllegalLinks(architecture, project, graphs) };
  },

  checkImports({ architecture, layer, options, cache: { graphs, illegal } }) {
    const checksFiles = (options[0] as { files?: boolean } | undefined)?.files;
    if (!layer || !(layer.acyclic || checksFiles)) return undefined;
    return (dependency, code) => {
      const { from, to } = dependency;
      const module = linkedModule(dependency);
      const modules =
        module === undefined ? undefined : graphs.ofModules(layer).cycleThrough(from.place!.module, module);
      if (modules) return describeCycle(dependency, "modules", modules, (link) => illegal.betweenModules(layer, link));
      const mayLoad = checksFiles && to.kind === "file" && !dependency.behind;
      const files = mayLoad ? graphs.ofFiles().cycleThrough(from.path, to.file.path) : undefined;
      // Whether the compiler erases the import takes a walk over the file, so that is asked last.
      if (!files || loadedFile(architecture, dependency, code.readUses) === undefined) return undefined;
      return describeCycle(dependency, "files", files, (link) => illegal.betweenFiles(link));
    };
  },

  describeForGraph: ({ declaration }) => [declaration.acyclic && "acyclic"],
  describeForExplain: ({ declaration: { acyclic, isolated } }) => ({
    Siblings: acyclic && !isolated ? "open, but not in a cycle" : "",
  }),
};

/** `brokenBy` gives the name of another rule that a link breaks. */
function describeCycle(
  dependency: Dependency,
  of: "modules" | "files",
  cycle: readonly Link[],
  brokenBy: (link: Link) => string | undefined,
): string {
  const illegal = cycle.filter(brokenBy);
  const cut = (illegal.length > 0 ? illegal : cycle).reduce((best, link) =>
    link.imports < best.imports ? link : best,
  );
  const link = `${cut.from} → ${cut.to} (${count(cut.imports, "import")})`;
  const chain = describeChain([...cycle.map(({ from }) => from), cycle[0]!.from]);
  const advice =
    of === "modules"
      ? "move what it needs to a module that both can import"
      : "move what it needs to a file of its own, or import it later";
  return (
    `${subjectOf(dependency.from)} imports ${dependency.to.name}${through(dependency)}, on a cycle of ${of}: ${chain}. ` +
    (illegal.length > 0
      ? `The link to cut is ${link}, which breaks ${brokenBy(cut)}.`
      : `The cheapest link to cut is ${link}: ${advice}.`)
  );
}
