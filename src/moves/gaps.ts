import { count } from "../base/text.js";
import { isChecked } from "../check/file-to-check.js";
import { isUnreadable } from "../disk/disk.js";
import type { Stage } from "./stage.js";

/** A sentence for each reason why the stage may miss breaches that `check` would find. */
export function gapsIn(stage: Stage): string[] {
  const { sources } = stage.host.project;
  const faults = stage.faults.length;
  const unread = stage.sources.filter((path) => {
    const file = stage.checked(path)?.toCheck;
    return file && isChecked(file) && isUnreadable(sources.references(path));
  });
  const checksCalls = stage.setUps.some(({ all }) => all.some(({ policy }) => policy.checkCalls));
  const see = "See `layer-boundaries check`.";
  return [
    faults > 0 && `The set-up has ${count(faults, "fault")}, so breaches may be missing here. ${see}`,
    unread.length > 0 && `The imports of ${count(unread.length, "file")} cannot be read, and are left out. ${see}`,
    checksCalls && `Breaches of no-layer-bypass need type information, and are left out. ${see}`,
  ].filter((gap) => gap !== false);
}
