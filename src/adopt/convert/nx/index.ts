// Nx's `enforce-module-boundaries`, which is several checks in one rule.
import { objectIn, strings, type Json } from "../../../base/json-values.js";
import { childOf, parentOf } from "../../../base/paths.js";
import { quote } from "../../../base/text.js";
import { listOf } from "../../../config/policy.js";
import type { ExceptionConfig, ForbidConfig } from "../../../config/types.js";
import { readJson } from "../../../disk/json.js";
import { PatternList } from "../../../layers/pattern-list.js";
import { APP_TAG, impliedTagsOf } from "../../../resolve/nx-tags.js";
import { isNegated, negated, oneOrMany, withBraces } from "../../pattern-text.js";
import type { Tree } from "../../tree.js";
import { aliasesAt, filesBehind } from "../aliases.js";
import { plainPatternsOf } from "../sets/patterns.js";
import { exceptionTo, Translation, type Check, type TranslatedEslintRules } from "../translation.js";
import type { PlacedUsage } from "../usages.js";
import { KEEP, projectsWithAll, targetsOf } from "./constraints.js";

const PROJECTS = "tag:**";
const KNOWN_OPTIONS =
  /^(?:depConstraints|allow|banTransitiveDependencies|checkNestedExternalImports|ignoredCircularDependencies|enforceBuildableLibDependency|buildTargets|allowCircularSelfDependency|checkDynamicDependenciesExceptions)$/;

interface NamedItems {
  readonly rule: Translation;
  readonly items: readonly ForbidConfig[];
}

export function translateNx(tree: Tree, { use, root }: PlacedUsage): TranslatedEslintRules {
  const [options, warn] = [objectIn(use.options[0]), use.warn];
  const named = itemsOfConstraints(options);
  const own = named.flatMap(({ items }) => items);
  const forbid = [...own, ...itemsForRootProject(tree, root, own)].map((item) => ({
    ...item,
    warn: warn || undefined,
  }));
  const checks = checksOf(options).map((check) => ({ ...check, warn }));
  const allow = new Translation("allow");
  const exceptions = exceptionsFor(tree, root, strings(options.allow), allow);
  const rules = [
    ...[...named, ...checks].map(({ rule }) => rule),
    ...(strings(options.allow).length > 0 ? [allow] : []),
    ...leftOut(options).map(([name, why]) => new Translation(name, `${why}. ${KEEP}`)),
  ];
  const layers = [{ name: "projects", files: PROJECTS, acyclic: true }];
  return { rules, checks, config: { layers, forbid, exceptions, checkPackages: { allowDev: true, allowRoot: true } } };
}

function itemsOfConstraints(options: Json): NamedItems[] {
  const all: NamedItems[] = [];
  const add = (name: string, translate: (rule: Translation) => ForbidConfig | undefined): void => {
    const rule = new Translation(name);
    const items = rule.attempt(() => [translate(rule) ?? []].flat());
    if (items.length > 0) rule.results.add("forbid");
    all.push({ rule, items });
  };
  const constraints = [options.depConstraints ?? []]
    .flat()
    .map(objectIn)
    .map(({ sourceTag, allSourceTags, ...lists }) => ({ tags: strings(allSourceTags ?? sourceTag ?? "*"), lists }));
  for (const { tags, lists } of constraints) {
    for (const [key, list] of Object.entries(lists))
      add(`${key} of ${tags.join(" and ")}`, (rule) => {
        const targets = targetsOf(key, list, options, rule);
        return (
          targets && {
            from: oneOrMany(withBraces(projectsWithAll(tags))),
            ...targets,
            reason: "Its tags do not allow it.",
          }
        );
      });
  }
  if (constraints.length > 0 && !constraints.some(({ tags }) => tags.join() === "*"))
    add("a project needs a constraint", () => ({
      from: withBraces([PROJECTS, ...negated(constraints.flatMap(({ tags }) => projectsWithAll(tags)))]),
      only: [],
      optional: true,
      reason: "Give the project a tag that has a constraint.",
    }));
  add("no import of an application, or of a file in no project", () => ({
    from: PROJECTS,
    only: [PROJECTS, `!tag:${APP_TAG}`],
    reason: "Move what it needs to a library.",
  }));
  return all;
}

/**
 * A project.json at the root makes a project of the files that no other project has. No `tag:` covers those, so each
 * item for that project's tags is repeated for them.
 */
function itemsForRootProject(
  { project: { disk, resolver } }: Tree,
  root: string,
  items: readonly ForbidConfig[],
): ForbidConfig[] {
  const path = childOf(root, "project.json");
  if (!disk.isFile(path)) return [];
  const { json } = readJson(disk, path, { comments: true });
  const project = {
    depth: 0,
    tags: strings(json.tags),
    impliedTags: impliedTagsOf(disk, root, json, resolver.manifests.in(root)?.json),
  };
  const inverted = (only: readonly string[]): string[] =>
    only.includes(PROJECTS) ? only.filter(isNegated).map((each) => each.slice(1)) : [PROJECTS, ...negated(only)];
  return items
    .filter(({ from }) => new PatternList(listOf(from)).covers({ segments: [], project }))
    .map(({ from: _, only, ...item }) => ({
      from: ["**", `!${PROJECTS}`],
      ...(only && { to: inverted(listOf(only)) }),
      ...item,
    }));
}

function checksOf(options: Json): Omit<Check, "warn">[] {
  const cycles = new Translation("no cycle of projects");
  cycles.differs("implicitDependencies", "looser", "only imports count towards a cycle");
  if ([options.ignoredCircularDependencies ?? []].flat().length > 0)
    cycles.differs(
      "ignoredCircularDependencies",
      "stricter",
      "those cycles are reported too. Write an exception for one import in each",
    );
  const byPath = new Translation("no relative import of another project");
  byPath.differs(
    "checkPackages",
    "stricter",
    "if a project has `exports` or an alias without a wildcard, only the files that those lead to may be imported",
  );
  return [
    { name: "no-cycle", rule: cycles },
    { name: "no-private-import", rule: byPath },
    ...(options.banTransitiveDependencies
      ? [{ name: "no-undeclared-dependency", rule: new Translation("banTransitiveDependencies") }]
      : []),
  ];
}

function leftOut(options: Json): (readonly [name: string, why: string])[] {
  const all = {
    "no static import of a lazy library": "it depends on how other files import that library",
    "no import of a project's own alias":
      !options.allowCircularSelfDependency && "it concerns only how an import is spelt",
    enforceBuildableLibDependency:
      options.enforceBuildableLibDependency === true && "this plugin does not read build targets",
    ...Object.fromEntries(
      Object.keys(options)
        .filter((key) => !KNOWN_OPTIONS.test(key))
        .map((key) => [key, "`init` does not know this option"]),
    ),
  };
  return Object.entries(all).flatMap(([name, why]) => (why ? [[name, why] as const] : []));
}

/** Nx does not check the specifiers in `allow`, nor an alias for a file in no project. */
function exceptionsFor(tree: Tree, root: string, allow: readonly string[], rule: Translation): ExceptionConfig[] {
  const aliases = aliasesAt(tree, root, childOf(root, "index.ts"));
  const { disk, resolver } = tree.project;
  const inNoProject = aliases
    .flatMap(({ to, isByBaseUrl }) => (isByBaseUrl ? [] : to))
    .filter((path) => disk.isFile(childOf(root, path)) && !resolver.projects.around(parentOf(childOf(root, path))));
  const allowed = allow.flatMap((text) => {
    // Nx's generator writes this one.
    if (/eslint.*config/.test(text)) return "**/eslint*.config.*";
    if (!/^[\w@~][\w@~./-]*(?:\/\*\*?)?$/.test(text)) {
      rule.differs(
        quote(text),
        "stricter",
        "`init` cannot convert this part of `allow`, so those imports are checked. Write an exception for their files",
      );
      return [];
    }
    rule.differs("allow", "looser", "those files are allowed however an import spells their path");
    const files = filesBehind({ tree, root, aliases }, [text.replace(/\/\*\*$/, "/**/*")]);
    return files.length > 0 ? plainPatternsOf(files) : text;
  });
  rule.results.add("exceptions");
  return [
    ...exceptionTo(withBraces(allowed), "Nx's allow lists it."),
    ...exceptionTo(withBraces(inNoProject), "It has an alias, and lies in no project."),
  ];
}
