// An entry of `forbid` in words, for `explain` and `graph`.
import { listOf, namesIn } from "../config/policy.js";
import type { DenyList, ForbidConfig } from "../config/types.js";

type Format = (name: string) => string;

function list(names: DenyList | undefined, format: Format): string {
  return Array.from(namesIn(names), (name) => format(name)).join(", ");
}

/** The files that it holds for. `format` is applied to each name from the config. */
export function forbiddenFrom({ from }: ForbidConfig, format: Format = String): string {
  return from === undefined ? "any other file" : list(from, format);
}

/** What they may not import, and how that is judged. */
export function forbiddenTargets(entry: ForbidConfig, format: Format = String): string {
  const { to, packages, names, allow, transitive, warn } = entry;
  const targets = [list(to, format), packages && `packages ${list(packages, format)}`].filter(Boolean).join(", and ");
  const except = typeof transitive === "object" ? list(transitive.except, format) : "";
  const notes = [
    transitive && `nor through other files${except && ` except ${except}`}`,
    listOf(allow).includes("lazy") && "import() is free",
    listOf(allow).includes("types") && "types are free",
    warn && "a warning",
  ].filter(Boolean);
  return `${names ? `${list(names, format)} of ` : ""}${targets}${notes.length > 0 ? ` (${notes.join("; ")})` : ""}`;
}
