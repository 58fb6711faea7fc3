import { isLevel } from "../../index.js";
import { ingest } from "../../index.js"; // breaks: no-reverse-dependency

export const replay = (batch: string, level: string) => ingest(batch, isLevel(level) ? level : "debug");
