import { isLevel, type LogEvent } from "../../event/event.js";
import { parsePairs } from "./logfmt.js";

export function parseLine(line: string): LogEvent | undefined {
  const { time, level, msg } = parsePairs(line);
  const at = new Date(time);
  return msg && isLevel(level) && !Number.isNaN(at.getTime()) ? { at, level, message: msg } : undefined;
}
