// Unchanged from src. With redact/audit.ts added, it is the other half of a cycle.
import { MASK } from "../redact/redact.js"; // breaks: no-cycle

export const templateOf = (message: string): string => message.replaceAll(MASK, "*").replace(/\d+/g, "*");
