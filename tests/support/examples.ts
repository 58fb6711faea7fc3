import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { link, REPOSITORY } from "./tree.js";

const FOLDER = join(REPOSITORY, "examples");

export const EXAMPLES = readdirSync(FOLDER).filter((name) => existsSync(join(FOLDER, name, "breaches")));

/** Lets a config in a temporary tree import packages by name. */
export const INSTALLED = { node_modules: link(join(REPOSITORY, "node_modules")) };

export function exampleFiles(name, { breaches }) {
  const paths = readdirSync(join(FOLDER, name), { recursive: true, encoding: "utf8" })
    .filter((path) => statSync(join(FOLDER, name, path)).isFile())
    .filter((path) => breaches || !path.startsWith("breaches"))
    // A breach replaces the source file of the same name.
    .sort()
    .reverse();
  const files = paths.map((path) => [path.replace(/^breaches/, "src"), readFileSync(join(FOLDER, name, path), "utf8")]);
  return { ...INSTALLED, ...Object.fromEntries(files) };
}
