import { quote } from "../config/wording.js";
import type { Check } from "./finding.js";
import { layerSubject } from "./phrases.js";

export const checkUnresolved: Check = ({ from, to }) =>
  to.kind === "unresolved"
    ? `${layerSubject(from)} imports ${quote(to.name)}, which cannot be checked. ${to.reason}`
    : undefined;
