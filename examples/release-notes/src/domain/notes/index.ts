export { addSection, renderNotes } from "./markdown.js";
export { nextVersion } from "./version.js";
