export { type Commit, parseCommit } from "./parse.js";
