import type { Group } from "../event/event.js";
import { addToGroup } from "../store/groups.js"; // breaks: no-reverse-dependency

export const restore = (groups: Group[]) => Promise.all(groups.map(addToGroup));
