import { namesIn } from "../config/policy.js";
import type { DenyList } from "../config/types.js";

/** How an output writes a name from the config, such as quoted or escaped. */
export type FormatName = (name: string) => string;

export function joinedNames(names: DenyList | undefined, format: FormatName): string {
  return Array.from(namesIn(names), (name) => format(name)).join(", ");
}
