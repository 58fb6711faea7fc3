// An item of `forbid` in words, for the commands.
import { listOf } from "../config/policy.js";
import type { ForbidConfig } from "../config/types.js";
import { joinedNames, type FormatName } from "./joined-names.js";

/** The files that the item applies to. `format` is applied to each name from the config. */
export function forbiddenFrom({ from }: ForbidConfig, format: FormatName = String): string {
  return from === undefined ? "any other file" : joinedNames(from, format);
}

/** What those files may not import, with the item's options in brackets. */
export function forbiddenTargets(item: ForbidConfig, format: FormatName = String): string {
  const { to, only, packages, names, allow, transitive, warn } = item;
  const open = ["its own module", joinedNames(only, format)].filter(Boolean).join(" and ");
  const targets = [
    only === undefined ? joinedNames(to, format) : `any project file but ${open}`,
    packages && `packages ${joinedNames(packages, format)}`,
  ]
    .filter(Boolean)
    .join(", and ");
  const except = typeof transitive === "object" ? joinedNames(transitive.except, format) : "";
  const notes = [
    transitive && `not even through other files${except && ` except ${except}`}`,
    listOf(allow).includes("lazy") &&
      `import() ${typeof transitive === "object" && transitive.lazy ? "of it " : ""}is allowed`,
    typeof transitive === "object" && transitive.types && "types count too",
    listOf(allow).includes("types") && "types are allowed",
    warn && "a warning",
  ].filter(Boolean);
  return `${names ? `${joinedNames(names, format)} of ` : ""}${targets}${notes.length > 0 ? ` (${notes.join("; ")})` : ""}`;
}

export function forbidText(item: ForbidConfig): string {
  return `${forbiddenFrom(item)} may not import ${forbiddenTargets(item)}: ${item.reason}`;
}
