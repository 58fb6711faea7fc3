import { count } from "../../base/text.js";
import type { Dependency } from "../../graph/dependencies.js";
import type { Rule } from "../rule.js";
import { describeChain, subjectOf, through } from "../common/phrases.js";
import type { Link } from "./directed-graph.js";
import { ImportGraphs, linkedModule, loadedFile } from "./import-graphs.js";

export const noCycle: Rule<ImportGraphs> = {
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
  createCache: (architecture) => new ImportGraphs(architecture),

  checkImports({ layer, options, cache: graphs }) {
    const checksFiles = (options[0] as { files?: boolean } | undefined)?.files;
    if (!layer || !(layer.acyclic || checksFiles)) return undefined;
    return (dependency) => {
      const { from } = dependency;
      const module = linkedModule(dependency);
      const modules =
        module === undefined ? undefined : graphs.ofModules(layer).cycleThrough(from.place!.module, module);
      if (modules) return describeCycle(dependency, "modules", modules);
      const file = checksFiles ? loadedFile(dependency) : undefined;
      const files = file === undefined ? undefined : graphs.ofFiles().cycleThrough(from.path, file);
      return files && describeCycle(dependency, "files", files);
    };
  },

  describeForGraph: ({ declaration }) => [declaration.acyclic && "acyclic"],
  describeForExplain: ({ declaration: { acyclic, isolated } }) => ({
    Siblings: acyclic && !isolated ? "open, but not in a cycle" : "",
  }),
};

function describeCycle(dependency: Dependency, of: "modules" | "files", cycle: readonly Link[]): string {
  const cheapest = cycle.reduce((best, link) => (link.imports < best.imports ? link : best));
  const chain = describeChain([...cycle.map(({ from }) => from), cycle[0]!.from]);
  const advice =
    of === "modules"
      ? "move what it needs to a module that both can import"
      : "move what it needs to a file of its own, or import it later";
  return (
    `${subjectOf(dependency.from)} imports ${dependency.to.name}${through(dependency)}, on a cycle of ${of}: ${chain}. ` +
    `The cheapest link to cut is ${cheapest.from} → ${cheapest.to} (${count(cheapest.imports, "import")}): ${advice}.`
  );
}
