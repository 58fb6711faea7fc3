// Which declaration a name stands for, as the language defines it. Where that is in any doubt, there is no route.
import { isUnreadable } from "../disk/disk.js";
import type { Export } from "../syntax/exports.js";
import type { Reference } from "../syntax/reference.js";
import type { Architecture } from "./architecture.js";
import type { FoundExport } from "./export-index.js";
import { stepsOf } from "./reexport-walk.js";
import { sourceFileOf, type PlacedFile, type Target } from "./target.js";

/** A name, and a file that exports it. */
export interface Outlet {
  readonly file: PlacedFile;
  readonly name: string;
}

export interface Route {
  /** From the file that was asked to the one that declares the name. */
  readonly outlets: readonly Outlet[];
  /** The declaration, the same for all routes to it. */
  readonly origin: string;
  readonly declared: Export;
  /** As `origin`, unless a file on the way exports a copy, as `export default name` does. Then it is that copy. */
  readonly binding: string;
  readonly typeOnly: boolean;
}

/** The one source file that an import leads to. There is none if that depends on the platform or the bundler. */
export function soleFileOf(targets: readonly Target[]): PlacedFile | undefined {
  const [target] = targets;
  return target?.kind === "file" && targets.length === 1 && !target.isConditional ? sourceFileOf(target) : undefined;
}

/** `asking` has the outlets whose rival `export *` are being compared, which may lead back to them. */
export function routeOf(
  architecture: Architecture,
  start: Outlet,
  asking: ReadonlySet<string> = new Set(),
): Route | undefined {
  const { sources, exportIndex } = architecture;
  // What `require` passes on, `import` may not see.
  const follow = (from: PlacedFile, reference: Reference): PlacedFile | undefined =>
    reference.loader === "static" ? soleFileOf(architecture.targetsFrom(from)(reference)) : undefined;
  const outlets = new Map<string, Outlet>();
  let { file, name } = start;
  let typeOnly = false;
  let copy: string | undefined;
  for (let key = keyOf(start); !outlets.has(key); key = keyOf({ file, name })) {
    outlets.set(key, { file, name });
    const exports = sources.exports(file.absolute);
    const found = isUnreadable(exports) ? undefined : exportIndex.find(file, exports, name);
    if (!found || (found.star && !asking.has(key) && !isUnrivalled(architecture, { file, name }, asking)))
      return undefined;
    for (const star of stepsOf(found.star)) {
      const next = follow(file, star.reference);
      if (!next) return undefined;
      [file, typeOnly] = [next, typeOnly || star.reference.typeOnly];
      outlets.set(keyOf({ file, name }), { file, name });
    }
    const { relay, local, isCopy } = found.entry;
    if (isCopy) copy ??= `copy ${keyOf({ file, name })}`;
    const next = relay?.name === undefined ? undefined : follow(file, relay.reference);
    if (!next) {
      const origin = keyOf({ file, name: local ?? name });
      return { outlets: [...outlets.values()], origin, declared: found.entry, binding: copy ?? origin, typeOnly };
    }
    [file, name, typeOnly] = [next, relay!.name!, typeOnly || relay!.typeOnly];
  }
  return undefined;
}

function keyOf({ file, name }: Outlet): string {
  return `${file.path}#${name}`;
}

/** If two `export *` give a name different meanings, the file does not export it at all. */
function isUnrivalled(architecture: Architecture, outlet: Outlet, asking: ReadonlySet<string>): boolean {
  const providers = architecture.exportIndex.allStarredAs(outlet.file, outlet.name);
  if (providers?.length === 1) return true;
  const bindingOf = ({ star }: FoundExport): string | undefined =>
    routeOf(architecture, { file: sourceFileOf(star!.to)!, name: outlet.name }, new Set([...asking, keyOf(outlet)]))
      ?.binding;
  const bindings = new Set(providers?.map(bindingOf));
  return bindings.size === 1 && !bindings.has(undefined);
}
