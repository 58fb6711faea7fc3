import { resolvePath } from "../../base/paths.js";
import type { Layer } from "../../config/policy.js";
import type { Memo } from "../../disk/cache.js";
import type { Architecture } from "../../graph/architecture.js";
import { importedTarget } from "../../graph/dependencies.js";
import type { Breach, ProjectQueries } from "../rule.js";
import type { Link } from "./directed-graph.js";
import { linkedModule, type ImportGraphs } from "./import-graphs.js";

/** Gives the name of a rule that a link of a cycle breaks in itself. That link has to go anyway, so it is the one to cut. */
export class IllegalLinks {
  readonly #root: string;
  readonly #breachesIn: Memo<readonly Breach[]>;
  readonly #ofModuleLink: Memo<string | undefined, readonly [Layer, Link]>;

  constructor({ disk, root, peers, policy }: Architecture, project: ProjectQueries, graphs: ImportGraphs) {
    this.#root = root;
    this.#breachesIn = disk.cache.lasting((file) => {
      const breaches = project.breachesOnDisk(
        file,
        peers.near(file),
        (rule) => Boolean(rule.checkImports) && !rule.restsOnOtherFiles?.(policy),
      );
      return (breaches ?? []).filter(({ status }) => status !== "excepted");
    });
    this.#ofModuleLink = disk.cache.brief(
      (_, [layer, link]: readonly [Layer, Link]) =>
        graphs
          .filesLinking(layer, link)
          .flatMap((file) => this.#breachesIn(file))
          .find(({ dependency }) => linkedModule(dependency!) === link.to)?.rule.name,
    );
  }

  betweenModules(layer: Layer, link: Link): string | undefined {
    return this.#ofModuleLink(`${link.from}\0${link.to}`, [layer, link]);
  }

  betweenFiles({ from, to }: Link): string | undefined {
    const target = resolvePath(this.#root, to);
    return this.#breachesIn(resolvePath(this.#root, from)).find(({ dependency }) => {
      const imported = importedTarget(dependency!);
      return imported.kind === "file" && imported.file.absolute === target;
    })?.rule.name;
  }
}
