// Where a fault stands in a config file that ESLint does not lint.
import { isUnreadable } from "../../disk/disk.js";
import type { Sources } from "../../graph/sources.js";
import { isDisabled } from "../../syntax/disable-comments.js";
import type { Span } from "../../syntax/reference.js";
import type { Finding } from "../rule.js";

export const VALID_CONFIG = "valid-config";

/** That of the string which a finding is about, if the text spells it out. */
export function spanOfFault(text: string, { about }: Pick<Finding, "about">): Span | undefined {
  const starts = about === undefined ? [] : ['"', "'", "`"].map((mark) => text.indexOf(mark + about + mark));
  const start = Math.min(...starts.filter((each) => each >= 0));
  return start === Infinity ? undefined : [start, start + about!.length + 2];
}

/** Whether a comment in a file turns `valid-config` off where a finding would stand. */
export function isDisabledIn(sources: Sources, path: string, finding: Pick<Finding, "about">): boolean {
  const script = sources.script(path);
  // A rule does not know the prefix that the plugin is registered under.
  return !isUnreadable(script) && isDisabled(script, [`/${VALID_CONFIG}`], spanOfFault(script.code, finding)?.[0] ?? 0);
}
