// Loads oxc's parser on first need.
import type * as Oxc from "oxc-parser";
import { lazyPackage } from "../disk/load-package.js";

type OxcParser = Pick<typeof Oxc, "parseSync" | "visitorKeys" | "rawTransferSupported">;

const loadBinding = lazyPackage<{ parseSync(...input: unknown[]): unknown }>("oxc-parser/src-js/bindings");
const loadWrapper = lazyPackage<{ wrap(result: unknown): Oxc.ParseResult }>("oxc-parser/src-js/wrap.js");
const loadKeys = lazyPackage<{ default: typeof Oxc.visitorKeys }>("oxc-parser/src-js/generated/visit/keys.js");

/**
 * Under Yarn PnP, an ES module that `require` loads cannot import other files of its zip archive. So there the parser
 * is put together from those of its files that import none.
 */
function assembleParser(): OxcParser {
  return {
    parseSync: (...input) => loadWrapper().wrap(loadBinding().parseSync(...input)),
    visitorKeys: loadKeys().default,
    rawTransferSupported: () => false,
  };
}

export const loadOxc: () => OxcParser = process.versions.pnp ? assembleParser : lazyPackage<OxcParser>("oxc-parser");
