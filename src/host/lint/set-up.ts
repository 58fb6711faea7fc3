// Judges the set-up where a run does not lint the ESLint config file with its layers: the paths leave it out, it is
// ignored, or a call is limited to other `files`.
import { isEslintConfig } from "../../base/file-kinds.js";
import { getOrAdd } from "../../base/maps.js";
import { isUnreadable } from "../../disk/disk.js";
import { toBreach } from "../../check/breaches.js";
import type { FileToCheck } from "../../check/check-file.js";
import type { Architecture } from "../../graph/architecture.js";
import type { Peers } from "../../graph/peers.js";
import { isDisabledIn, spanOfFault } from "../../rules/valid-config/config-place.js";
import { declaresLayers, faultsOfConfig, validConfig } from "../../rules/valid-config/index.js";
import { lintedFile, lintedFiles, type LintedFile } from "../files.js";
import type { Host } from "../host.js";
import { SourceText } from "../../syntax/source-text.js";
import type { Messages } from "./eslint-pass.js";
import { reportsOf, toMessage } from "./reports.js";

type CheckedFile = LintedFile & { readonly toCheck: FileToCheck };

/** One file for each set of calls that has a say on a run. Those of the project's own config always have. */
export async function filesForEachSetUp(host: Host, files: readonly LintedFile[]): Promise<CheckedFile[]> {
  const config = await lintedFile(host, host.namedConfig ?? host.project.configFileIn(host.folder)!);
  const byPeers = new Map<Peers, CheckedFile>();
  const add = (all: readonly (LintedFile | undefined)[]): void => {
    for (const file of all) if (file?.toCheck) getOrAdd(byPeers, peersOfFile(file.toCheck), () => file as CheckedFile);
  };
  add([config, ...files]);
  if (byPeers.size === 0) add(await lintedFiles(host, []));
  return [...byPeers.values()];
}

/** By the path of each config file, the faults that linting `files` does not show on it. */
export function faultsOfUnlintedConfigs(
  host: Host,
  files: readonly LintedFile[],
  setUps: readonly CheckedFile[],
  ignoresBaseline: boolean,
): Map<string, Messages> {
  const { project, namedConfig } = host;
  const lintedConfigs = files.filter(
    (file) => (isEslintConfig(file.path) || file.path === namedConfig) && getsFaultsOfConfig(file),
  );
  const judged = new Set(lintedConfigs.flatMap(({ toCheck }) => peersOfFile(toCheck!).all.map(keyOfCall)));
  const peersByFile = new Map(files.flatMap(({ toCheck }) => (toCheck ? [[toCheck.path, peersOfFile(toCheck)]] : [])));
  const found = new Map<string, Messages>();
  for (const { config, toCheck } of setUps) {
    const peers = peersOfFile(toCheck);
    const path = namedConfig ?? project.configFileIn(peers.all[0]!.configFolder);
    const calls = peers.all.filter((call) => !judged.has(keyOfCall(call)));
    if (path === undefined || calls.length === 0 || !config.rules.has(validConfig)) continue;
    for (const call of calls) judged.add(keyOfCall(call));
    const source = new SourceText(String(project.disk.readText(path)));
    const context = { project, path, architectures: peers.all, references: [], ignoresBaseline };
    // An entry of the baseline is judged with its file, by the calls that apply to that.
    const includes = (file: string): boolean => peersByFile.get(file) === peers || !project.disk.isFile(file);
    const messages = faultsOfConfig(context, includes)
      .filter((fault) => calls.includes(fault.architecture) && !isDisabledIn(project.sources, path, fault))
      .map((fault) =>
        toBreach(toCheck, validConfig, fault.architecture, { ...fault, span: spanOfFault(source.text, fault) }),
      )
      // One by one, since two faults on one string are two reports.
      .flatMap((breach) => reportsOf(toCheck, source, [breach]))
      .map((report) => toMessage(config, report));
    if (messages.length > 0)
      found.set(path, { source: source.text, messages: [...(found.get(path)?.messages ?? []), ...messages] });
  }
  return found;
}

function peersOfFile({ architectures }: FileToCheck): Peers {
  return architectures[0]!.peers;
}

function keyOfCall({ configFolder, policy }: Architecture): string {
  return JSON.stringify([configFolder, policy.config]);
}

function getsFaultsOfConfig({ toCheck }: LintedFile): boolean {
  const references = toCheck?.project.sources.skimmed(toCheck.path);
  return references !== undefined && !isUnreadable(references) && declaresLayers({ ...toCheck!, references });
}
