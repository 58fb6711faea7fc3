import { MASK } from "../redact/redact.js";

export const templateOf = (message: string): string => message.replaceAll(MASK, "*").replace(/\d+/g, "*");
