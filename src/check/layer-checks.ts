import { getOrAdd } from "../base/maps.js";
import type { Layer } from "../config/policy.js";
import type { Architecture } from "../graph/architecture.js";
import type { Target } from "../graph/target.js";
import { RULES } from "../rules/index.js";
import type { ActiveRules, CodeCheck, ImportCheck, ProjectQueries, Rule, Search } from "../rules/rule.js";

/** The checks that the files of one layer can trigger, in the order of RULES. */
export class LayerChecks {
  readonly imports: { readonly rule: Rule; readonly check: ImportCheck }[] = [];
  readonly code: { readonly rule: Rule; readonly check: CodeCheck }[] = [];
  readonly searches: Search[] = [];
  /** The targets that any file of the layer may import. A change on disk makes a new target, which is checked anew. */
  readonly cleanTargets: WeakSet<Target> = new WeakSet();

  /** `layer` is undefined for the files in no layer. */
  constructor(project: ProjectQueries, architecture: Architecture, layer: Layer | undefined, rules: ActiveRules) {
    for (const rule of RULES) {
      const cache = getOrAdd(architecture.ruleCaches, rule.name, () => rule.createCache?.(architecture, project));
      const context = { architecture, layer, cache, options: rules.get(rule) ?? [] };
      const imports = rules.has(rule) && rule.checkImports?.(context);
      if (imports) this.imports.push({ rule, check: imports });
      const code = rules.has(rule) && rule.checkCode?.(context);
      if (code) this.code.push({ rule, check: code });
      // What an import reaches is the same whichever rules are on.
      const search = rule.searchBehindImports?.(context);
      if (search) this.searches.push(search);
    }
  }
}
