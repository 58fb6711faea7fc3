export { isLevel, type LogEvent } from "./event/event.js";
export { ingest } from "./ingest/ingest.js";
export { parseLine } from "./stages/parse/line.js";
export { redact } from "./stages/redact/redact.js";
