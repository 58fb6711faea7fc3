import { createJiti } from "jiti";
import { parse as parseYaml } from "yaml";
import { isSource } from "../../../base/file-kinds.js";
import { nameOf, normalizePath, parentOf } from "../../../base/paths.js";
import { readJson } from "../../../disk/json.js";
import { notingListings } from "../../../disk/listings.js";
import type { Project } from "../../../architecture/project.js";
import { isRelative, splitPackage } from "../../../resolve/specifier.js";
import { wholeFile } from "../../../syntax/reference.js";
import { standIn } from "./stand-in.js";

/** Its message completes a sentence that starts with the path of the config. */
export class Unusable extends Error {}

/** These packages validate the configs that they are given, and throw on a stand-in. So they get one too. */
const CONFIG_UTILITIES = [
  "eslint/config",
  "@eslint/config-helpers",
  "typescript-eslint",
  "@eslint/eslintrc",
  "@eslint/compat",
];
/** A path into one of these folders exists only after an install or a build. */
const GENERATED = /(?:^|[\\/])(?:node_modules|dist|\.[^.\\/][^\\/]*)[\\/]/;

/** A config may throw any value. */
function messageOf(error: unknown): string {
  return String((error as Error | undefined)?.message ?? error);
}

function isPath(specifier: string): boolean {
  return /^(?:[./]|[a-z]:)/i.test(specifier);
}

/** Loads one config and what it extends, with or without the project's dependencies. */
export class Loader {
  readonly missing: Set<string> = new Set();
  /** The folders that the config lists as it runs. A rule for each subfolder then covers future ones too. */
  readonly listed: Set<string> = new Set();
  readonly #project: Project;
  readonly #config: string;

  constructor(project: Project, config: string) {
    this.#project = project;
    this.#config = config;
  }

  /** The file behind a name in `extends`. Undefined, and noted as missing, for a package that is not installed. */
  find(specifier: string, from: string): string | undefined {
    const jiti = createJiti(from, { extensions: [".js", ".cjs", ".mjs", ".json", ".ts"] });
    try {
      return normalizePath(jiti.resolve(specifier));
    } catch {
      if (isRelative(specifier) && !GENERATED.test(specifier))
        throw new Unusable(`extends ${specifier}, which does not exist`);
    }
    const path = this.#inWorkspace(specifier, from);
    if (path === undefined) this.#noteMissing(specifier);
    return path;
  }

  async load(path: string): Promise<unknown> {
    try {
      return isSource(path) ? await this.#run(path) : this.#parse(path);
    } catch (error) {
      const cause = messageOf(error).replace(/\n\s*(?:\n|at |Require stack).*/s, "");
      const problem = error instanceof Unusable ? cause : `cannot be loaded (${cause.replace(/\s+/g, " ").trim()})`;
      throw new Unusable(path === this.#config ? problem : `extends ${path}, which ${problem}`);
    }
  }

  #parse(path: string): unknown {
    const { disk } = this.#project;
    const { json, unreadable } = readJson(disk, path, { comments: true });
    const text = disk.readText(path);
    // A file named only `.eslintrc` may be either.
    const isYaml =
      /\.ya?ml$/.test(path) || (unreadable && nameOf(path) === ".eslintrc" && !/^\s*[{/]/.test(String(text)));
    if (isYaml && typeof text === "string") return parseYaml(text);
    if (unreadable) throw new Unusable(unreadable.problem);
    return nameOf(path) === "package.json" ? json.eslintConfig : json;
  }

  /** Each time that a package turns out to be missing, the file runs again with something in its place. */
  async #run(path: string): Promise<unknown> {
    const virtualModules: Record<string, unknown> = {};
    const alias: Record<string, string> = {};
    for (;;) {
      try {
        const jiti = createJiti(path, {
          fsCache: false,
          moduleCache: false,
          interopDefault: true,
          virtualModules,
          alias,
        });
        return await notingListings(this.listed, () => jiti.import(path, { default: true }));
      } catch (error) {
        const name = /Cannot find (?:module|package) '([^']+)'/.exec(messageOf(error))?.[1];
        const isNew = name !== undefined && !(name in virtualModules) && !(name in alias);
        if (!isNew && this.missing.size > 0 && !CONFIG_UTILITIES.every((each) => each in virtualModules)) {
          for (const utility of CONFIG_UTILITIES) virtualModules[utility] = standIn();
          continue;
        }
        if (!isNew || (isPath(name) && !GENERATED.test(name))) throw error;
        const own = this.#inWorkspace(name, path);
        if (own !== undefined) alias[name] = own;
        else virtualModules[name] = standIn();
        if (own === undefined) this.#noteMissing(name);
      }
    }
  }

  #noteMissing(specifier: string): void {
    const name = specifier.replace(/^.*node_modules[\\/]/s, "");
    this.missing.add(isPath(name) ? name : splitPackage(name)[0]);
  }

  /** Finds a package of the workspace, even before an install has linked it. */
  #inWorkspace(specifier: string, from: string): string | undefined {
    const architecture = this.#project.architectureOf({ layers: [] }, parentOf(from));
    const [target] = architecture.targetsFrom(from)({
      ...wholeFile(specifier),
      loader: "require",
    });
    return target?.kind === "file" && target.exists ? target.file.absolute : undefined;
  }
}
