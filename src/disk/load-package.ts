import { createRequire } from "node:module";
import { SetupError } from "../base/setup-error.js";

const require = createRequire(import.meta.url);

/** Loads a dependency on first need. Rules are synchronous, so `import()` is no option. */
export function lazyPackage<Exports>(name: string): () => Exports {
  let loaded: Exports | undefined;
  return () => {
    try {
      return (loaded ??= require(name) as Exports);
    } catch (error) {
      const cause = String((error as Error).message).split(/\.\s|\n/)[0];
      throw new SetupError(
        `cannot load ${name} on ${process.platform}-${process.arch} (${cause}). Delete node_modules, ` +
          "and install again on this system, without --omit=optional.",
      );
    }
  };
}
