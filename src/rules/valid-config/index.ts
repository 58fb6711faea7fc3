import type { Architecture } from "../../architecture/architecture.js";
import { isMadeFrom } from "../../architecture/config-code.js";
import { repeatedBy } from "../../architecture/repeating-file.js";
import { namedConfigOf } from "../../architecture/running-config.js";
import { isEslintConfig } from "../../base/file-kinds.js";
import { parentOf, relativePath } from "../../base/paths.js";
import { PACKAGE_NAME } from "../../config/settings.js";
import { isValidConfigDisabled } from "../../syntax/disable-comments.js";
import { wordMessage, type FileContext, type FileRule } from "../rule.js";
import { autoImportFaults } from "./auto-import-lists.js";
import { faultsThatBlockChecking } from "./blocking.js";
import { brokenProjectFaults } from "./broken-projects.js";
import { deadExceptFaults } from "./dead-excepts.js";
import { deadForbidFaults } from "./dead-forbids.js";
import { deadNameFaults } from "./dead-names.js";
import { deadPatternFaults, deadScopeFaults } from "./dead-patterns.js";
import { messages, type Fault, type FaultIn } from "./messages.js";
import { nestedConfigFaults } from "./nested-configs.js";
import { staleRecordFaults } from "./stale-records.js";
import { unusedExceptionFaults } from "./unused-exceptions.js";

export const validConfig: FileRule<typeof messages> = {
  name: "valid-config",
  description: "Require the declared layers to fit the files on disk",
  messages,

  checkWholeFile: (file) =>
    declaresLayers(file)
      ? faultsOfConfig(file)
      : [...faultsThatBlockChecking(file.architectures.applyingTo(file.path), file.path), ...repeatedFaults(file)],
};

/** Whether a file is the ESLint config that is running. One that `--config` gives another name is known by its import of the plugin. */
export function declaresLayers({ path, references, architectures }: Omit<FileContext, "breachesOnDisk">): boolean {
  const { eslintConfigs, graph, configFolder } = architectures.all[0];
  if (isEslintConfig(path)) {
    const { all } = architectures.definitions;
    return parentOf(path) === configFolder || all.some(({ caller }) => caller && isMadeFrom(graph, path, caller));
  }
  return references.some(({ specifier }) => specifier === PACKAGE_NAME) && !eslintConfigs.nearest(parentOf(path));
}

/** All that is reported on the ESLint config file. `includes` picks the files whose baseline records are judged. */
export function faultsOfConfig(
  { path, architectures, breachesOnDisk, writesBaseline }: FileContext,
  includes: (path: string) => boolean = () => true,
): FaultIn[] {
  const faultsOf = (architecture: Architecture): FaultIn[] =>
    [
      ...faultsThatLetBreachesPass(architecture, path),
      ...unusedExceptionFaults(architecture, breachesOnDisk),
      ...(writesBaseline ? [] : staleRecordFaults(architecture, breachesOnDisk, includes)),
    ].map((fault) => ({ ...fault, architecture }));
  const { all } = architectures;
  return [...faultsThatBlockChecking(all, path), ...all.filter((each) => each.fitsItsRoot()).flatMap(faultsOf)];
}

/** `config` is undefined under `--config`, which leaves nested configs no say. */
function faultsThatLetBreachesPass(architecture: Architecture, config: string | undefined): Fault[] {
  return [
    ...deadPatternFaults(architecture),
    ...deadForbidFaults(architecture),
    ...deadNameFaults(architecture),
    ...deadExceptFaults(architecture),
    ...brokenProjectFaults(architecture),
    ...autoImportFaults(architecture),
    ...(config === undefined ? [] : nestedConfigFaults(architecture, config)),
    ...deadScopeFaults(architecture),
  ];
}

/** The config's faults that this file repeats. While the baseline is written, they are shown on the config alone. */
function repeatedFaults({ path, architectures, writesBaseline }: FileContext): FaultIn[] {
  return (writesBaseline ? [] : repeatedBy(architectures, path)).flatMap((architecture) => {
    if (!architecture.fitsItsRoot()) return [];
    const { configFolder, sources, eslintConfigs } = architecture;
    const named = namedConfigOf(architecture, path);
    const file = named ?? eslintConfigs.in(configFolder);
    const config = file === undefined ? "the config" : relativePath(configFolder, file);
    return faultsThatLetBreachesPass(architecture, named === undefined ? file : undefined)
      .filter(({ about }) => file === undefined || !isValidConfigDisabled(sources.script(file), about))
      .map(({ target, message }) => ({
        architecture,
        target,
        message: { messageId: "repeated", config, fault: wordMessage(messages, message) },
      }));
  });
}
