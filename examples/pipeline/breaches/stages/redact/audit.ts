import { templateOf } from "../group/template.js"; // breaks: no-cycle

export const auditLine = (message: string) => `Masked a secret in: ${templateOf(message)}`;
