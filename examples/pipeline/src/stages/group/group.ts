import type { Group, LogEvent } from "../../event/event.js";
import { fingerprint } from "../../event/fingerprint.js";
import { templateOf } from "./template.js";

export function group(events: LogEvent[]): Group[] {
  const groups = new Map<string, Group>();
  for (const { at, level, message } of events) {
    const template = templateOf(message);
    const id = fingerprint(level, template);
    const { count, lastSeen } = groups.get(id) ?? { count: 0, lastSeen: at };
    groups.set(id, { id, template, count: count + 1, lastSeen: at > lastSeen ? at : lastSeen });
  }
  return [...groups.values()];
}
