// Nx's `enforce-module-boundaries`. It judges imports from one project to another, by their tags.
import { objectIn, strings, type Json } from "../../base/json-values.js";
import { isNonEmpty } from "../../base/lists.js";
import { getOrAdd } from "../../base/maps.js";
import { childOf, nameOf, parentOf, relativePath } from "../../base/paths.js";
import { quoteAll } from "../../base/text.js";
import { wildcardOf } from "../../config/name-list.js";
import { readJson } from "../../disk/json.js";
import { matchSegment } from "../../layers/match.js";
import type { Selection } from "../patterns/selection.js";
import { below, literalPattern, negated } from "../patterns/text.js";
import type { Tree, TreeFile } from "../tree.js";
import { unconverted } from "./old-rules.js";
import type { NamedRule, OldRule, LayerPart, Refusal, RuleSet, Wording } from "./old-rules.js";
import { compileRegExp, filterInTime } from "./time-limit.js";

type InProject = TreeFile & { readonly project: NonNullable<TreeFile["project"]> };
type Test = (file: InProject) => boolean;

function isInProject(file: TreeFile): file is InProject {
  return file.project !== undefined;
}

function matchesWildcard(wildcard: string, text: string): boolean {
  return matchSegment(wildcardOf(wildcard), text) !== undefined;
}

function tagPattern(tag: string): string {
  return `tag:${tag.replace(/[{}<>\\]/g, "*")}`;
}

export function readNxRules(
  tree: Tree,
  base: string,
  selection: Selection,
  options: Json,
): Pick<RuleSet, "rules" | "axes"> {
  const projects = new NxProjects(selection);
  const constraints = [options.depConstraints ?? []].flat().map(objectIn);
  const rules = constraints.flatMap((constraint) => projects.rulesOf(constraint, options));
  const isConstrained = (file: InProject): boolean =>
    constraints.some((each) => projects.hasAll(file, sourceTagsOf(each)));
  if (constraints.length > 0 && !projects.files.every(isConstrained)) {
    const test: Test = (file) => !isConstrained(file);
    const reason = "Give the project a tag that has a constraint.";
    const to = projects.patternsOf(["*"]);
    const from = [
      ...projects.foldersOf(test),
      ...negated(constraints.flatMap((each) => projects.patternsOf(sourceTagsOf(each).slice(0, 1)))),
    ];
    rules.push({
      name: "projects that no constraint names",
      read: () => [projects.rule(test, () => true, [{ from, to }], { reason })],
    });
  }
  const folders = new Set(projects.files.map(({ project }) => project.folder));
  const apps = [...folders].filter((folder) => isApplication(tree, folder));
  if (rules.length === 0) {
    const reason = "they allow every import, so layers are proposed instead, with the applications on top";
    rules.push(unconverted("depConstraints", reason));
  } else if (apps.length > 0)
    rules.push({ name: "no import of an application", read: () => [projects.closedRule(base, apps)] });
  rules.push(unconverted("no static import of a lazy library", 'write an entry with `allow: "lazy"` for each'));
  if (options.enforceBuildableLibDependency)
    rules.push(unconverted("enforceBuildableLibDependency", "build targets are not read"));
  if ([options.ignoredCircularDependencies ?? []].flat().length > 0)
    rules.push(
      unconverted("ignoredCircularDependencies", "those cycles are now reported. Write `exceptions` for them"),
    );
  if (strings(options.allow).some((text) => !text.includes("eslint")))
    rules.push(
      unconverted("allow", "it names specifiers, so those imports are now judged. Write `exceptions` for their files"),
    );

  const axes = new Map<string, LayerPart[]>();
  for (const tag of projects.tags) {
    const [, axis = "tags", name] = /^(?:([^:]+):)?(.+)/s.exec(tag) ?? [];
    getOrAdd(axes, axis, () => []).push({ name: name ?? tag, files: [tagPattern(tag)] });
  }
  return { rules, axes };
}

function sourceTagsOf({ allSourceTags, sourceTag }: Json): string[] {
  return strings(allSourceTags ?? sourceTag);
}

function isApplication({ project: { disk, resolver } }: Tree, folder: string): boolean {
  const files = [
    objectIn(resolver.manifests.in(folder)?.json.nx),
    readJson(disk, childOf(folder, "project.json"), { comments: true }).json,
  ];
  const type = files.map(({ projectType }) => projectType).findLast(Boolean);
  return type ? type === "application" : disk.isFile(childOf(folder, "tsconfig.app.json"));
}

class NxProjects {
  readonly files: readonly InProject[];
  readonly tags: readonly string[];
  readonly #selection: Selection;
  readonly #matching: Map<string, readonly string[]> = new Map();

  constructor(selection: Selection) {
    this.#selection = selection;
    this.files = selection.files.filter(isInProject);
    this.tags = [...new Set(this.files.flatMap(({ project }) => project.tags))].filter((tag) => tag.trim() !== "");
  }

  /** A constraint names a tag, a wildcard, or a regular expression between slashes. */
  #tagsMatching(wanted: string): readonly string[] {
    return getOrAdd(this.#matching, wanted, () => {
      const expression = /^\/.+\/$/s.test(wanted) ? compileRegExp(wanted.slice(1, -1)) : undefined;
      return filterInTime(wanted, this.tags, (tag) => expression?.test(tag) ?? matchesWildcard(wanted, tag));
    });
  }

  hasAll({ project }: InProject, tags: readonly string[]): boolean {
    return tags.every((tag) => tag === "*" || this.#tagsMatching(tag).some((each) => project.tags.includes(each)));
  }

  hasSome(file: InProject, tags: readonly string[]): boolean {
    return tags.some((tag) => this.hasAll(file, [tag]));
  }

  /** "*" stands for projects without tags too. */
  patternsOf(tags: readonly string[]): string[] {
    return tags.flatMap((tag) =>
      tag === "*"
        ? [...(this.tags.length > 0 ? ["tag:*"] : []), ...this.foldersOf(({ project }) => project.tags.length === 0)]
        : (tag.startsWith("/") ? this.#tagsMatching(tag) : [tag]).map(tagPattern),
    );
  }

  foldersOf(test: Test): string[] {
    const wanted = new Set<TreeFile>(this.files.filter(test));
    const others = this.#selection.files.filter((file) => !wanted.has(file));
    return this.#selection.patternsFor([...wanted], others);
  }

  rulesOf(constraint: Json, { checkNestedExternalImports }: Json): NamedRule[] {
    const sources = sourceTagsOf(constraint);
    const isSource: Test = (file) => this.hasAll(file, sources);
    const subject = `A project tagged ${quoteAll(sources, "and")}`;
    // No pattern asks for two tags at once, so the projects that lack the others are taken out.
    const lacking = this.files.filter((file) => this.hasSome(file, sources.slice(0, 1)) && !isSource(file));
    const from = [
      ...this.patternsOf(sources.slice(0, 1)),
      ...negated(this.#selection.patternsFor(lacking, this.files.filter(isSource), this.tags.map(tagPattern))),
    ];
    const rules: NamedRule[] = [];
    const add = (key: string, read: (values: string[]) => OldRule[]): void => {
      if (constraint[key] !== undefined)
        rules.push({ name: `${key} of ${sources.join(" and ")}`, read: () => read(strings(constraint[key])) });
    };
    if (!strings(constraint.onlyDependOnLibsWithTags).includes("*")) {
      add("onlyDependOnLibsWithTags", (tags) => {
        const isRefused: Test = (file) => (tags.length > 0 ? !this.hasSome(file, tags) : file.project.tags.length > 0);
        const to = tags.length > 0 ? [...this.patternsOf(["*"]), ...negated(this.patternsOf(tags))] : ["tag:*"];
        const reason = `${subject} may use only those ${tags.length > 0 ? `tagged ${quoteAll(tags, "or")}` : "without tags"}.`;
        return [this.rule(isSource, isRefused, [{ from, to }], { reason })];
      });
    }
    // Nx also looks at what the imported project uses. `transitive` does that, but passes over imports of types.
    add("notDependOnLibsWithTags", (tags) =>
      [{}, { transitive: true }].map((settings) =>
        this.rule(isSource, (file) => this.hasSome(file, tags), [{ from, to: this.patternsOf(tags) }], {
          ...settings,
          reason: `${subject} may not depend on those tagged ${quoteAll(tags, "or")}.`,
        }),
      ),
    );
    for (const [key, isBanned] of [
      ["bannedExternalImports", true],
      ["allowedExternalImports", false],
    ] as const) {
      add(key, (names) => {
        const refusal: Refusal = {
          files: new Set(),
          packagesAmong: (all) =>
            all.filter(
              (name) => !name.startsWith("node:") && names.some((each) => matchesWildcard(each, name)) === isBanned,
            ),
        };
        return [{}, ...(checkNestedExternalImports ? [{ transitive: true }] : [])].map((settings) => ({
          settings: { ...settings, reason: `${subject} may not use this package.` },
          hasOwnReason: false,
          refusalFor: (file): Refusal | undefined => (isInProject(file) && isSource(file) ? refusal : undefined),
          wordings: [[{ from, to: [] }]],
          packageHints: names,
        }));
      });
    }
    return rules;
  }

  /** No other project may import those in `folders`. */
  closedRule(base: string, folders: readonly string[]): OldRule {
    const isClosed: Test = ({ project }) => folders.includes(project.folder);
    const paths = folders.map((folder) => literalPattern(relativePath(base, folder)));
    const to = this.foldersOf(isClosed);
    const others = this.foldersOf((file) => !isClosed(file));
    const byPlaceholder = [...new Set(paths.map(parentOf))].map((parent) => below(parent, "<app>"));
    const wordings = [byPlaceholder, paths].map((own): Wording[] => [
      { from: others, to },
      ...own.map((pattern) => ({ from: [pattern], to: [...to, `!${pattern}`] })),
    ]);
    const name = isNonEmpty(paths) && paths.length === 1 ? ` ${nameOf(paths[0])}` : "";
    const reason = `Move what it needs out of the application${name}, to a library.`;
    return { ...this.rule(() => true, isClosed, [], { reason }), wordings };
  }

  rule(isSource: Test, isRefused: Test, wording: readonly Wording[], settings: OldRule["settings"]): OldRule {
    const refused = this.files.filter(isRefused);
    const byProject = new Map<string, Refusal>();
    const refusalFor = (file: TreeFile): Refusal | undefined => {
      if (!isInProject(file) || !isSource(file)) return undefined;
      const { folder } = file.project;
      return getOrAdd(byProject, folder, () => ({
        files: new Set(refused.filter(({ project }) => project.folder !== folder)),
        packagesAmong: () => [],
      }));
    };
    return { settings, hasOwnReason: false, refusalFor, wordings: [wording] };
  }
}
