// Gives the reports that ESLint would give for saved files, or says that only ESLint can tell.
import { isComponent } from "../../base/file-kinds.js";
import { getOrAdd } from "../../base/maps.js";
import { detached } from "../../base/text.js";
import type { Memo } from "../../disk/cache.js";
import { isUnreadable } from "../../disk/disk.js";
import { checkFile, type FileToCheck } from "../../check/check-file.js";
import type { Project } from "../../check/project.js";
import { readContents } from "../../check/read-contents.js";
import { RULES } from "../../rules/index.js";
import type { ActiveRules, Breach } from "../../rules/rule.js";
import type { Script } from "../../syntax/script.js";
import { SourceText } from "../../syntax/source-text.js";
import type { Order, Setup, Verdict } from "./protocol.js";
import { reportsOf } from "./reports.js";

/** A larger file may be a bundle that no order will name, and take seconds to parse. */
const MAX_READ_AHEAD = 200_000;
const ESLINT_COMMENT = /\/\/\s*eslint.*|(?:\/\*|<!--)\s*eslint[^]*?(?:\*\/|-->|$)/g;
const DISABLES_ALL_RULES = /eslint-disable(?:-next-line|-line)?(?![\w-]|[ \t]+[\w@])/;

export class Judge {
  readonly #project: Project;
  /** All that looks like a comment to ESLint in a file. Undefined if it cannot be read. */
  readonly #eslintComments: Memo<string | undefined>;
  /** Each order brings a copy of its rules, but files share their checks only if their `rules` are one object. */
  readonly #rules: Map<string, ActiveRules> = new Map();

  constructor(project: Project) {
    this.#project = project;
    this.#eslintComments = project.disk.cache.lasting((path) => {
      const script = project.sources.script(path);
      if (isUnreadable(script)) return undefined;
      const text = script.code + script.markup;
      return text.includes("eslint") ? detached(text.match(ESLINT_COMMENT)?.join("\n") ?? "") : "";
    });
  }

  /** Reads what a verdict on a file needs, whatever the config. False if it has left the imports for later. */
  readAhead(path: string): boolean {
    const { sources } = this.#project;
    if (this.#eslintComments(path) === undefined || (sources.script(path) as Script).code.length > MAX_READ_AHEAD)
      return false;
    return !isUnreadable(sources.skimmed(path));
  }

  verdictsOn({ setup, paths }: Order): Verdict[] {
    const project = this.#project;
    const { calls, configFolder, ignoresBaseline } = setup;
    const peers = project.peersFor(calls, configFolder);
    const rules = getOrAdd(this.#rules, JSON.stringify(setup.rules), () => {
      return new Map(RULES.flatMap((rule) => (rule.name in setup.rules ? [[rule, setup.rules[rule.name]!]] : [])));
    });
    return paths.map((path) =>
      this.#verdictOn({ project, path, architectures: peers.near(path), rules, ignoresBaseline }, setup),
    );
  }

  #verdictOn(file: FileToCheck, { prefixes }: Setup): Verdict {
    const comments = this.#eslintComments(file.path);
    // A comment may turn a rule on or off, or be an unused disable directive.
    if (comments === undefined || prefixes.some((prefix) => comments.includes(`${prefix}/`))) return undefined;
    const contents = readContents(file);
    if (!contents) return undefined;
    const open = checkFile(file, contents).filter(({ status }) => status === "open");
    if (open.length === 0) return [];
    // Only ESLint knows which prefix a report gets, where it lies in a component, and whether a comment hides it.
    if (prefixes.length > 1 || isComponent(file.path) || DISABLES_ALL_RULES.test(comments)) return undefined;
    if (open.some(isShapedByEslint)) return undefined;
    return reportsOf(file, new SourceText((this.#project.sources.script(file.path) as Script).code), open);
  }
}

/** A report on a string of the config is placed by ESLint's tokens, and one with a fix is counted as fixable. */
function isShapedByEslint({ about, architecture }: Breach): boolean {
  return about !== undefined || architecture.policy.autofix;
}
