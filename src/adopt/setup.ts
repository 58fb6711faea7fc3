// Where the new config goes, and what the user has to do to turn it on.
import { isEslintConfig, isTypeScript, LAYERS_FILE } from "../base/file-kinds.js";
import { childOf, parentOf, relativePath } from "../base/paths.js";
import { SetupError } from "../base/setup-error.js";
import { PACKAGE_NAME } from "../config/settings.js";
import { isJudged } from "../architecture/bans.js";
import { relativeSpecifier } from "../resolve/specifier.js";
import { eslintConfigText, isList, layersFileText } from "./config-text.js";
import { readOldConfigs } from "./convert/read/index.js";
import type { Answer, OldParser } from "./convert/read/messages.js";
import { findLegacyConfig } from "./legacy-config.js";
import type { Linted } from "./linted.js";
import { addCommandOf, packageManagerOf } from "./package-manager.js";
import { componentKindsIn, componentParser, keptParsers, typeScriptParser, type Parser } from "./parsers.js";
import type { ConfigPlan } from "./plan.js";
import type { Tree } from "./tree.js";

const NEW_CONFIG = "eslint.config.mjs";

interface Prepared {
  /** From each path to its text. */
  readonly files: ReadonlyMap<string, string>;
  /** Paragraphs for the user. */
  readonly steps: readonly string[];
  readonly toInstall: readonly string[];
}

export class Setup {
  /** The `--config` flag that the commands need to find the new config, or nothing. */
  readonly flag: string;
  /** False if the new config is run alone, with `--config`. */
  readonly joinsConfigs: boolean;
  readonly #tree: Tree;
  readonly #own: string | undefined;
  readonly #legacy: string | undefined;

  /** Throws if the layers file exists already. */
  constructor(tree: Tree) {
    const { project, root } = tree;
    this.#tree = tree;
    this.#own = project.eslintConfigs.in(root);
    this.#legacy = this.#own === undefined ? findLegacyConfig(tree) : undefined;
    this.joinsConfigs = this.#legacy === undefined;
    this.flag = this.joinsConfigs ? "" : ` --config ${LAYERS_FILE}`;
    const path = childOf(root, LAYERS_FILE);
    if (project.disk.isFile(path))
      throw new SetupError(
        `${path} exists already, and init never overwrites. Edit it, or delete it and run init again.`,
      );
  }

  /**
   * The parsers of the root's `.eslintrc*`, since the new config has to parse the same files. `read` has the configs
   * that are loaded already, which under `--from` may not include that one.
   */
  async oldParsers(read: readonly Answer[]): Promise<readonly OldParser[]> {
    const [path, cwd] = [this.#legacy, this.#tree.root];
    if (path === undefined || parentOf(path) !== cwd) return [];
    const answer = read.find((each) => each.path === path) ?? (await readOldConfigs([{ path, cwd }]))[0];
    return answer?.config?.kind === "eslint" ? answer.config.parsers : [];
  }

  prepare(plan: ConfigPlan, { sources, readsTypeScript }: Linted, old: readonly OldParser[], cwd: string): Prepared {
    const { project, root, generated } = this.#tree;
    const isMissing = (name: string): boolean => project.resolver.packages.folderOf(root, name) === undefined;
    const configs = this.joinsConfigs ? this.#configsThatNeed(plan, sources) : [];
    const writesWholeConfig = this.#own === undefined;
    const forTypeScript =
      sources.some(isTypeScript) && (writesWholeConfig || !readsTypeScript) ? typeScriptParser(this.#tree) : undefined;
    const forComponents = (writesWholeConfig ? componentKindsIn(sources) : []).map((kind) =>
      componentParser(kind, forTypeScript),
    );
    const parsers = [...keptParsers(old), ...(forTypeScript ? [forTypeScript] : []), ...forComponents];
    // A file that awaits a parser could not be loaded with `require`.
    const mayBeMissing = (name: string): boolean =>
      isMissing(name) && (writesWholeConfig || !configs.some((each) => this.#isCommonJs(each)));
    const inLayersFile = { parsers: writesWholeConfig ? [] : parsers, mayBeMissing };
    const layersFile = childOf(root, LAYERS_FILE);
    const files = new Map(configs.length > 0 ? [[layersFile, layersFileText(plan, sources, inLayersFile)]] : []);
    if (writesWholeConfig) {
      const placement = configs.length > 0 ? "imported" : this.joinsConfigs ? "inline" : "with root";
      const text = eslintConfigText(plan, { sources, generated, parsers, mayBeMissing, placement });
      files.set(this.joinsConfigs ? childOf(root, NEW_CONFIG) : layersFile, text);
    }

    const steps = [`Wrote ${[...files.keys()].map((path) => relativePath(cwd, path)).join(" and ")}.`];
    if (writesWholeConfig && generated.length > 0)
      steps.push(
        "The new config ignores these folders, because they hold build output or .gitignore names them:",
        generated.map((folder) => `  ${folder}/`).join("\n"),
      );
    if (configs.length > 0) {
      const nested = configs.some((path) => path !== this.#own);
      const cause = nested
        ? "ESLint uses only the config nearest to a file, so each config below needs the layers. "
        : "";
      steps.push(
        `${cause}Add the line below to the config, and add \`${isList(plan, inLayersFile) ? "...layers" : "layers"}\` to the list that it exports:`,
        configs.map((path) => `  ${relativePath(cwd, path)}: ${this.#importLine(path, layersFile)}`).join("\n"),
      );
    }
    if (this.#legacy !== undefined) {
      steps.push(
        `ESLint would stop reading ${relativePath(cwd, this.#legacy)} if there were an ${NEW_CONFIG}. So the new file is a complete config under another name. Run it in addition to ESLint:`,
        `  npx layer-boundaries check${this.flag}`,
      );
    }
    const plugin: Pick<Parser, "name" | "install"> = { name: PACKAGE_NAME, install: { packages: [PACKAGE_NAME] } };
    const missing = [...new Map([...parsers, plugin].map((each) => [each.name, each])).values()].filter(({ name }) =>
      isMissing(name),
    );
    const packages = missing.flatMap(({ install }) => install.packages);
    const commands = [
      // Only npm refuses a peer dependency of another version.
      ...(packageManagerOf(this.#tree) === "npm" ? missing.flatMap(({ install }) => install.before ?? []) : []),
      `${addCommandOf(this.#tree)} ${packages.join(" ")}`,
    ];
    if (packages.length > 0)
      steps.push("The new config needs packages that are not installed yet:", `  ${commands.join("\n  ")}`);
    return { files, steps, toInstall: missing.map(({ name }) => name) };
  }

  /** The ESLint configs that must import the layers: the root's, and each nested one with a file that they check. */
  #configsThatNeed({ ruleSets }: ConfigPlan, sources: readonly string[]): string[] {
    const { project } = this.#tree;
    const architectures = ruleSets.map(({ config }) => this.#tree.architectureOf(config));
    const folders = new Set<string | undefined>();
    for (const path of sources.filter((each) => !isEslintConfig(each))) {
      const folder = project.eslintConfigs.nearestFolder(parentOf(path));
      if (!folders.has(folder) && architectures.some((each) => isJudged(each, each.file(path)))) folders.add(folder);
    }
    const nested = [...folders].flatMap((folder) => (folder && project.eslintConfigs.in(folder)) ?? []).sort();
    const all = new Set([...(this.#own === undefined ? [] : [this.#own]), ...nested]);
    // A config that imports another of them gets the layers from there.
    const importsAnother = (path: string): boolean =>
      architectures.some(({ graph }) =>
        graph.importsOf(path).some(({ target }) => target.kind === "file" && all.has(target.absolute)),
      );
    return [...all].filter((path) => !importsAnother(path));
  }

  #importLine(config: string, layersFile: string): string {
    const specifier = JSON.stringify(relativeSpecifier(config, layersFile));
    return this.#isCommonJs(config)
      ? `const layers = require(${specifier}).default;`
      : `import layers from ${specifier};`;
  }

  #isCommonJs(config: string): boolean {
    return /\bmodule\.exports\b/.test(String(this.#tree.project.disk.readText(config)));
  }
}
