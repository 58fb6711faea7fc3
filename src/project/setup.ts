import { compilePolicy } from "../config/policy.js";
import type { LayersConfig } from "../config/types.js";
import { resolvePath } from "../layers/paths.js";
import { Architecture, type Neighbours } from "./architecture.js";
import type { Codebase } from "./codebase.js";

/** All the configs that apply to a file. They add up, and each is checked on its own. */
export class Setup implements Neighbours {
  readonly codebase: Codebase;
  /** The folder of the ESLint config, from which each `root` starts. */
  readonly base: string;
  readonly hasDatabase: boolean;
  readonly architectures: readonly Architecture[];

  constructor(codebase: Codebase, configs: readonly LayersConfig[], base: string) {
    this.codebase = codebase;
    this.base = base;
    this.hasDatabase = configs.some(({ layers }) => layers.some(({ database }) => database));
    this.architectures = configs.map((config) => {
      const root = codebase.disk.realFolder(resolvePath(base, config.root ?? "."));
      return new Architecture(codebase, compilePolicy(config), root, this);
    });
  }

  isAssigned(file: string): boolean {
    return this.architectures.some((architecture) => architecture.file(file).place);
  }

  mayUseDatabase(file: string): boolean {
    return this.architectures.some((architecture) => {
      const { place, isDriver } = architecture.file(file);
      return isDriver || place?.layer.database;
    });
  }
}
