import { inspect } from "node:util";
import { redact } from "../stages/redact/redact.js"; // breaks: leaf-package
import type { LogEvent } from "./event.js";

export const describe = (event: LogEvent) => inspect(redact(event));
