import { LAYERS_FILE } from "../../base/file-kinds.js";
import { childOf, isInside, nameOf, relativePath } from "../../base/paths.js";
import { SetupError } from "../../base/setup-error.js";
import { count } from "../../base/text.js";
import { listOf } from "../../config/policy.js";
import type { LayersConfig } from "../../config/types.js";
import { isUnreadable } from "../../disk/disk.js";
import { createFile } from "../../disk/write.js";
import { groupIntoReports } from "../../engine/breaches.js";
import { checkFile } from "../../engine/check-file.js";
import { Project } from "../../engine/project.js";
import type { Architecture } from "../../graph/architecture.js";
import { RULES } from "../../rules/index.js";
import { CLEAN, type Command } from "../command.js";
import { Host } from "../host.js";
import { print, withProgress } from "../terminal.js";
import { eslintConfigText, layersFileText } from "./config-text.js";
import { findLegacyConfig } from "./legacy-config.js";
import { partsOf } from "./parts.js";
import { proposeLayers, type Proposal } from "./propose.js";
import { survey } from "./survey.js";

export const init: Command = async ({ cwd }) => {
  const project = new Project();
  const { disk, resolver } = project;
  const configFolder = project.configFolderAbove(cwd);
  const home = resolver.manifests.packageOf(cwd)?.folder;
  const root = configFolder ?? cwd;
  const start = home !== undefined && isInside(root, home) ? home : root;
  const legacy = configFolder === undefined ? findLegacyConfig(project, root) : undefined;
  const path = childOf(root, (configFolder ?? legacy) === undefined ? "eslint.config.mjs" : LAYERS_FILE);
  if (disk.isFile(path))
    throw new SetupError(
      `${path} exists already, and init never overwrites. Edit it, or delete it and run init again.`,
    );

  const host = configFolder === undefined ? undefined : new Host({ cwd }, project);
  // A file that the config does not reach yet will be reached once the layers are added, so its folder decides.
  const isLinted = async (file: string): Promise<boolean> =>
    !host || Boolean((await host.configFor(file)) ?? (await host.configFor(file.replace(/\.\w+$/, ".js"))));
  const { files, sources, generated } = await survey(project, root, start, isLinted);
  const members = [...resolver.workspaces.membersOf(start)].map(
    ([name, { folder }]) => [relativePath(root, folder), name] as const,
  );
  const proposals = proposeLayers(partsOf(relativePath(root, start), files, new Map(members)), files);
  if (proposals.length === 0)
    throw new SetupError(`there are no source files under ${start}. Run init in the project's folder.`);
  const config: LayersConfig = { layers: proposals.map(({ layer }) => layer) };

  print(
    `Read ${count(files.length, "file")}. In this order, top first, the fewest imports point upward:\n\n${table(proposals)}\n`,
  );
  if (proposals.length === 1)
    print("One layer orders nothing. Move the code into folders and list those, or name single files as layers.\n");
  const breaches = countBreaches(project, project.peersFor([config], root).all, sources);
  const total = [...breaches.values()].reduce((sum, amount) => sum + amount, 0);
  const detail = total > 0 ? `: ${[...breaches].map(([rule, amount]) => `${amount} ${rule}`).join(", ")}` : "";
  print(`${count(total, "breach remains", "breaches remain")}${detail}.\n`);

  if (host) {
    createFile(path, layersFileText(config));
    const name = nameOf(project.configFileIn(root)!);
    const text = disk.readText(childOf(root, name));
    const isCommonJs = typeof text === "string" && /\bmodule\.exports\b/.test(text);
    const line = isCommonJs
      ? `const layers = require("./${LAYERS_FILE}").default;`
      : `import layers from "./${LAYERS_FILE}";`;
    print(
      `Wrote ${relativePath(cwd, path)}. Add this line to ${name}, and \`layers\` to the list that it exports:\n\n  ${line}\n`,
    );
    const isDeclared = (await host.configFor(sources[0]!))?.setting !== undefined;
    if (isDeclared) print(`${name} declares layers already. Calls add up, so replace that one unless you want both.\n`);
  } else {
    const isInstalled = (name: string): boolean => resolver.packages.folderOf(root, name) !== undefined;
    const { text, missing } = eslintConfigText(config, {
      sources,
      generated,
      isInstalled,
      fixesRoot: legacy !== undefined,
    });
    createFile(path, text);
    print(`Wrote ${nameOf(path)}.\n`);
    if (legacy !== undefined) {
      print(
        `An eslint.config.mjs would turn the rules of ${relativePath(cwd, legacy)} off. So this is a whole config of its own, to run beside them:\n`,
      );
      print(`  npx layer-boundaries check --config ${LAYERS_FILE}\n`);
    }
    const packages = missing.map((name) => (name === "typescript" ? "typescript@6.0" : name)).join(" ");
    if (missing.length > 0)
      print(`It needs parsers that are not installed yet:\n\n  npm install --save-dev ${packages}\n`);
  }
  const flag = legacy === undefined ? "" : ` --config ${LAYERS_FILE}`;
  print(
    total > 0
      ? `Then \`layer-boundaries check${flag}\` lists the breaches, and \`layer-boundaries baseline${flag}\` records them so that only new ones fail.`
      : `Then \`layer-boundaries check${flag}\` or \`eslint .${flag}\` holds the code to it.`,
  );
  return CLEAN;
};

function table(proposals: readonly Proposal[]): string {
  const rows = proposals.map(({ layer, files, notes }) => {
    const [first, ...rest] = listOf(layer.files);
    const patterns = first + (rest.length > 0 ? ` and ${rest.length} more` : "");
    return [layer.name, patterns, count(files, "file"), notes.join("; ")];
  });
  const widths = rows[0]!.map((_, column) => Math.max(...rows.map((row) => row[column]!.length)));
  return rows
    .map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column]!)).join("  ")}`.trimEnd())
    .join("\n");
}

function countBreaches(
  project: Project,
  architectures: readonly Architecture[],
  sources: readonly string[],
): Map<string, number> {
  const rules = new Map(RULES.map((rule) => [rule, []]));
  const counts = new Map<string, number>();
  for (const path of withProgress("Checking", sources)) {
    const references = project.sources.references(path);
    const file = { project, path, architectures, rules, ignoresBaseline: true };
    const breaches = checkFile(file, { references: isUnreadable(references) ? [] : references });
    for (const [breach] of groupIntoReports(breaches))
      counts.set(breach!.rule.name, (counts.get(breach!.rule.name) ?? 0) + 1);
  }
  return counts;
}
