import { isAtLeast, type Level } from "../event/event.js";
import { group } from "../stages/group/group.js";
import { parseLine } from "../stages/parse/line.js";
import { redact } from "../stages/redact/redact.js";
import { addToGroup } from "../store/groups.js";

export async function ingest(batch: string, minimum: Level): Promise<{ stored: number; malformed: number }> {
  const lines = batch.split("\n").filter((line) => line.trim() !== "");
  const parsed = lines.flatMap((line) => parseLine(line) ?? []);
  const kept = parsed.filter(({ level }) => isAtLeast(level, minimum)).map(redact);
  for (const each of group(kept)) await addToGroup(each);
  return { stored: kept.length, malformed: lines.length - parsed.length };
}
