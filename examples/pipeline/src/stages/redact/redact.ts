import type { LogEvent } from "../../event/event.js";

export const MASK = "[redacted]";
const SECRET = /[\w.+-]{1,64}@[\w.-]+|(?<=Bearer )\S+/g;

export function redact(event: LogEvent): LogEvent {
  return { ...event, message: event.message.replace(SECRET, MASK) };
}
