import { isEslintConfig } from "../../base/file-kinds.js";
import { getOrAdd } from "../../base/maps.js";
import { parentOf, relativePath } from "../../base/paths.js";
import { quote, quoteAll } from "../../base/text.js";
import { listOf } from "../../config/policy.js";
import { PACKAGE_NAME } from "../../config/settings.js";
import type { Memo } from "../../disk/cache.js";
import type { Architecture } from "../../graph/architecture.js";
import type { Peers } from "../../graph/peers.js";
import type { Pattern } from "../../layers/pattern.js";
import type { Breach, FileContext, Finding, ProjectQueries, Rule } from "../rule.js";
import { brokenProjectFindings, describeBrokenProject } from "./broken-projects.js";
import { isDisabledIn, VALID_CONFIG } from "./config-place.js";
import { deadExceptFindings } from "./dead-excepts.js";
import { deadForbidFindings } from "./dead-forbids.js";
import { deadNameFindings } from "./dead-names.js";
import { deadPatternFindings } from "./dead-patterns.js";
import { namedConfigOf } from "./entry-owners.js";
import { matchesLeftOut } from "./left-out.js";
import { nestedConfigFindings } from "./nested-configs.js";
import { callsByRepeatingFile } from "./repeating-file.js";
import { staleEntryFindings } from "./stale-entries.js";
import { unusedExceptionFindings } from "./unused-exceptions.js";

type Fault = Finding & Pick<Breach, "architecture">;

const repeatingFilesByPeers: WeakMap<Peers, Memo<Map<string | undefined, Architecture[]>>> = new WeakMap();

export const validConfig: Rule = {
  name: VALID_CONFIG,
  description: "Require the declared layers to fit the files on disk",
  reportsOnSetup: true,

  checkWholeFile: (context) =>
    declaresLayers(context)
      ? faultsOfConfig(context)
      : [...faultsThatBlockChecking(context), ...repeatedFaults(context)],
};

/** A config given by `--config` may have any name, so there the file is known by its import of the plugin. */
export function declaresLayers({
  path,
  references,
  project,
}: Pick<FileContext, "path" | "references" | "project">): boolean {
  if (isEslintConfig(path)) return true;
  return (
    references.some(({ specifier }) => specifier === PACKAGE_NAME) &&
    project.configFolderAbove(parentOf(path)) === undefined
  );
}

/** All that is reported on the ESLint config file, which is the file of `context`. `includes` picks the files whose baseline entries are judged. */
export function faultsOfConfig(context: FileContext, includes: (path: string) => boolean = () => true): Fault[] {
  const { all } = context.architectures[0]!.peers;
  const faults = faultsThatBlockChecking({ ...context, architectures: all });
  for (const architecture of all.filter((each) => each.fitsItsRoot())) {
    const findings = [
      ...findingsThatLetBreachesPass(context.project, architecture, context.path),
      ...unusedExceptionFindings(context, architecture),
      ...staleEntryFindings(context, architecture, includes),
    ];
    for (const finding of findings) faults.push({ ...finding, architecture });
  }
  return faults;
}

/** `config` is undefined under `--config`, which leaves nested configs no say. */
function findingsThatLetBreachesPass(
  project: ProjectQueries,
  architecture: Architecture,
  config: string | undefined,
): Finding[] {
  return [
    ...deadPatternFindings(architecture),
    ...deadForbidFindings(architecture),
    ...deadNameFindings(architecture),
    ...deadExceptFindings(architecture),
    ...brokenProjectFindings(architecture),
    ...(config === undefined ? [] : nestedConfigFindings(project, architecture, config)),
    ...emptyScopeFindings(architecture),
  ];
}

/** The config's faults that this file repeats. The `baseline` command shows them on the config alone. */
function repeatedFaults({ path, architectures, project, ignoresBaseline }: FileContext): Fault[] {
  if (ignoresBaseline) return [];
  const { peers, disk } = architectures[0]!;
  const callsByFile = getOrAdd(repeatingFilesByPeers, peers, () =>
    disk.cache.brief(() => callsByRepeatingFile(project, peers)),
  );
  return (callsByFile("").get(path) ?? []).flatMap((architecture) => {
    if (!architecture.fitsItsRoot()) return [];
    const { configFolder, sources } = architecture;
    const named = namedConfigOf(project, architecture, path);
    const config = named ?? project.configFileIn(configFolder);
    const name = config === undefined ? "the config" : relativePath(configFolder, config);
    return findingsThatLetBreachesPass(project, architecture, named === undefined ? config : undefined)
      .filter((finding) => config === undefined || !isDisabledIn(sources, config, finding))
      .map(({ target, message }) => ({ architecture, target, message: `In ${name}: ${message}`, isRepeat: true }));
  });
}

/** A tsconfig, manifest, project.json or baseline that cannot be read, and a wrong root. Each affected file says so. */
function faultsThatBlockChecking({ path, architectures, project }: FileContext): Fault[] {
  const checking = architectures.filter((architecture) => architecture.file(path).isChecked);
  const faults: Fault[] = [];
  // Each fault in a file is put down to the first call, so that several calls give one report.
  const addFaultIn = (file: string, text: string): void => {
    const name = relativePath(checking[0]!.configFolder, file);
    faults.push({ architecture: checking[0]!, target: name, message: `${name} ${text}` });
  };
  const unreadable = checking[0]?.resolver.importerOf(path).unreadable ?? [];
  for (const { path: file, problem } of unreadable)
    addFaultIn(file, `${problem}, so imports that rely on it cannot be checked. Mend that file.`);
  const own = checking.map((architecture) => architecture.file(path).project).find(Boolean);
  for (const broken of own?.unreadable ?? [])
    if (!unreadable.some((each) => each.path === broken.path)) addFaultIn(broken.path, describeBrokenProject(broken));
  for (const architecture of checking) {
    const baseline = project.baselineAt(architecture.root);
    if (baseline.fault !== undefined) addFaultIn(baseline.path, baseline.fault);
  }
  const { peers } = architectures[0]!;
  // A file in a layer shows that its own call has one, which spares most runs the search.
  const isProof = peers.all.length === 1 && architectures[0]!.file(path).place;
  for (const architecture of isProof ? [] : peers.misplaced(""))
    if (architecture.file(path).isChecked && !architecture.file(path).place) faults.push(emptyRootFault(architecture));
  return faults;
}

function emptyRootFault(architecture: Architecture): Fault {
  const { root, policy } = architecture;
  const lists =
    policy.layers.length > 0
      ? policy.layers.map(({ files }) => files)
      : policy.forbid.flatMap(({ from, to }) => [from ?? [], to].flat());
  const patterns = [...new Set(lists.flatMap(({ included }) => included.map(({ source }) => source)))];
  const cause = patterns.length > 0 ? `nothing there matches ${quoteAll(patterns, "or")}` : "it has no files";
  const what = `${policy.layers.length > 0 ? "No layer exists" : "Nothing can be checked"} under the root ${root}: ${cause}.`;
  const advice = 'Correct the patterns, or set "root" to the folder that they start from.';
  return { architecture, target: root, message: `${what} ${advice}` };
}

function emptyScopeFindings(architecture: Architecture): Finding[] {
  const { scope, config } = architecture.policy;
  const coversAnyFile = (pattern: Pattern): boolean => {
    for (const file of architecture.filesNear(pattern)) if (scope.matchOne(pattern, file)) return true;
    return matchesLeftOut(architecture, pattern);
  };
  const live = new Set((config.scope ? scope.included : []).filter(coversAnyFile).map(({ source }) => source));
  return [...new Set(listOf(config.scope))]
    .filter((source) => !source.trim().startsWith("!") && !live.has(source))
    .map((source) => ({
      target: source,
      about: source,
      message: `The scope ${quote(source)} covers no file. Correct it or remove it.`,
    }));
}
