// ESLint's `--cache` reuses a file's result while that file and its config stay the same. But a verdict also rests on other
// files. So a digest of all the project's verdicts goes into the config, and ESLint lints again only once one has changed.
import { createHash } from "node:crypto";
import type { Architecture, Architectures } from "../architecture/architecture.js";
import { isJudged } from "../architecture/bans.js";
import type { Project } from "../architecture/project.js";
import { isSeldomLinted, isSource } from "../base/file-kinds.js";
import { getOrAdd, oncePer } from "../base/maps.js";
import { childOf, nameOf, normalizePath, parentOf, relativePath } from "../base/paths.js";
import { checkFile } from "../check/check-file.js";
import { fileToCheck, isJudgedFile } from "../check/file-to-check.js";
import { codeRulesFor, readContents } from "../check/read-contents.js";
import { CALL_SITES_SETTING, NAMESPACE, type CallSite } from "../config/settings.js";
import type { LayersConfig } from "../config/types.js";
import { gitIgnores } from "../disk/gitignore.js";
import { Cycles } from "../graph/cycles.js";
import { runsOnLoad } from "../graph/erasure.js";
import { sourcePathOf } from "../graph/target.js";
import { messageOf } from "../report/advice.js";
import { RULES } from "../rules/index.js";
import type { ActiveRules } from "../rules/rule.js";

/** The digest cannot know which rules the config turns on, so it runs them all. */
const ALL_RULES: ActiveRules = new Map(RULES.map((rule) => [rule, []]));

/** The rule sets that apply to the same files, by their keys in `settings`. */
export type RuleSetsByKey = Readonly<Record<string, CallSite & { readonly config: LayersConfig }>>;

const digesterFor = oncePer((architectures: Architectures) =>
  architectures.all[0].disk.cache.brief((top) => digestBelow(architectures, top)),
);

export function digestOfVerdicts(project: Project, ruleSets: RuleSetsByKey): string[] {
  project.disk.cache.startFile();
  const configs = Object.fromEntries(Object.entries(ruleSets).map(([key, { config }]) => [key, config]));
  const settings = { [NAMESPACE]: configs, [CALL_SITES_SETTING]: ruleSets };
  const cwd = normalizePath(process.cwd());
  const tops = new Map<Architectures, Set<string>>();
  for (const [folder, base] of foldersOf(Object.values(ruleSets), cwd)) {
    const { architectures } = fileToCheck(project, { filename: childOf(folder, "index.js"), cwd, settings }, ALL_RULES);
    const top = base === undefined ? architectures.definitions.configFolder : project.disk.realFolder(base);
    getOrAdd(tops, architectures, () => new Set()).add(top);
  }
  return [...tops].flatMap(([architectures, all]) => [...all].map(digesterFor(architectures))).sort();
}

/** The folders that the rule sets apply to, each with its deepest base path if ESLint has shown that. */
function foldersOf(ruleSets: readonly CallSite[], cwd: string): (readonly [folder: string, base?: string])[] {
  const probes = [...new Set(ruleSets.map(({ basePaths }) => basePaths()))].filter(({ size }) => size > 0);
  const [first] = probes;
  if (!first) return [[cwd], ...ruleSets.flatMap(({ caller }) => (caller ? [[parentOf(caller)] as const] : []))];
  return [...first.keys()].flatMap((folder) => {
    const bases = probes.flatMap((probe) => probe.get(folder) ?? []).sort((a, b) => b.length - a.length);
    return bases.length === probes.length ? [[folder, bases[0]] as const] : [];
  });
}

function digestBelow(architectures: Architectures, top: string): string {
  const [first] = architectures.all;
  const paths = sourcesBelow(architectures, top);
  const hash = createHash("sha256");
  const add = (path: string, ...facts: unknown[]): unknown =>
    hash.update(JSON.stringify([relativePath(top, path), facts]));
  let needsParser = false;
  for (const path of paths) {
    const file = { path, architectures, rules: ALL_RULES, asksEveryRule: true };
    const contents = readContents(file);
    needsParser ||= contents ? codeRulesFor(file, undefined).some(({ rule }) => rule.needsTypes) : isJudgedFile(file);
    // A breach's position is left out, since ESLint sees a change to the file itself.
    for (const breach of checkFile(file, contents ?? { references: [] })) {
      const { specifier, names } = breach.dependency?.reference ?? {};
      if (breach.status === "open") add(path, messageOf(breach), specifier, names);
    }
  }
  for (const edge of importsOnCycles(first, paths)) add(...edge);
  // A verdict that only ESLint's parser can give may rest on any file.
  for (const path of needsParser ? [...first.disk.walk(top)].filter(mayBearOnVerdict) : [])
    add(path, first.disk.readText(path));
  return hash.digest("hex");
}

function mayBearOnVerdict(path: string): boolean {
  return isSource(path) || /\.(?:json|ya?ml)$/.test(path);
}

/** It leaves out dot folders and build output, unless they are in a layer and git does not ignore them. */
function sourcesBelow(architectures: Architectures, top: string): string[] {
  const { disk } = architectures.all[0];
  const isGitIgnored = gitIgnores(disk, top);
  const enters = (folder: string): boolean => {
    if (!isSeldomLinted(nameOf(folder))) return true;
    const anyFile = childOf(folder, "index.js");
    return (
      !isGitIgnored(`${folder}/`) &&
      architectures.applyingTo(anyFile).some((each) => isJudged(each, each.file(anyFile)))
    );
  };
  return [...disk.walk(top, enters)].filter(isSource);
}

/** Every import on a cycle of files. The options of `no-cycle` are unknown here, and may make any of them a breach. */
function importsOnCycles({ graph }: Architecture, paths: readonly string[]): [path: string, ...facts: unknown[]][] {
  const imports = paths.flatMap((path) => graph.importsOf(path));
  const edges = imports.flatMap(({ importer, reference, target }) => {
    const to = sourcePathOf(target);
    return to === undefined ? [] : { from: importer, to, importer, reference };
  });
  const cycles = new Cycles(edges);
  return edges
    .filter(({ from, to }) => cycles.has(from, to))
    .map(({ from, to, reference }) => [
      from,
      relativePath(from, to),
      reference.loader,
      runsOnLoad(graph, { absolute: from }, reference),
    ]);
}
