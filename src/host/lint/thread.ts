// The thread that lints saved files. Until the first batch comes, it reads the files that batches are likely to name.
import { setFlagsFromString } from "node:v8";
import { parentPort, receiveMessageOnPort, workerData, type MessagePort } from "node:worker_threads";
import { Project } from "../../architecture/project.js";
import { isSource, isTestName } from "../../base/file-kinds.js";
import { getOrAdd } from "../../base/maps.js";
import { nameOf, parentOf, resolvePath } from "../../base/paths.js";
import { isJudgedFile } from "../../check/file-to-check.js";
import { isUnreadable } from "../../disk/disk.js";
import type { Answer, Batch, Start } from "./report-thread.js";
import { activeRulesOf } from "./results.js";
import { eslintCommentsIn, lintSavedFile } from "./saved-file.js";

/** Folders that ESLint configs tend to ignore. A wrong guess costs only time. */
const SELDOM_LINTED = /^(?:\..*|dist|build|out|coverage|target|vendor|venv)$/;
/** A larger file may be a bundle that no batch will name, and take seconds to parse. */
const MAX_READ_AHEAD = 200_000;

// V8's compiler takes time from both threads, and a run is over before inlining repays it.
setFlagsFromString("--no-turbo-inlining");

const port = parentPort as MessagePort;
const project = new Project();
const commentsIn = eslintCommentsIn(project);

function answer({ definitions, linting, writesBaseline, paths }: Batch): void {
  const architectures = project.architecturesOf(definitions);
  const rules = activeRulesOf(linting.rules);
  const results: Answer["results"] = paths
    .map(
      (path, index) =>
        [index, lintSavedFile({ path, architectures, rules, writesBaseline }, linting, commentsIn(path))] as const,
    )
    .filter(([, result]) => "needs" in result || result.messages.length > 0);
  const judgedFiles = paths.filter((path) => isJudgedFile({ path, architectures })).length;
  port.postMessage({ results, judgedFiles } satisfies Answer);
}

function* likelyFiles({ cwd, paths }: Start): Generator<string> {
  const { disk, eslintConfigs } = project;
  for (const typed of paths.length > 0 ? paths : [eslintConfigs.nearestFolder(cwd) ?? cwd]) {
    const path = disk.realPath(resolvePath(cwd, typed));
    yield* disk.isFile(path) ? [path] : disk.walk(path, (folder) => !SELDOM_LINTED.test(nameOf(folder)));
  }
}

/** Each step is short, so that a batch never waits long. */
function* stepsAhead(start: Start): Generator<unknown> {
  const firstInFolder = new Map<string, string>();
  for (const path of likelyFiles(start)) {
    const script = isSource(path) && !isTestName(nameOf(path)) ? project.sources.script(path) : undefined;
    if (!script || isUnreadable(script) || script.code.length > MAX_READ_AHEAD) continue;
    getOrAdd(firstInFolder, parentOf(path), () => path);
    yield [commentsIn(path), project.sources.references(path)];
  }
  // Resolving any import reads what steers all the others of its folder: manifests, tsconfigs and workspaces.
  const { graph } = project.architectureOf({ layers: [] }, project.eslintConfigs.nearestFolder(start.cwd) ?? start.cwd);
  for (const path of firstInFolder.values()) yield graph.importsOf(path);
}

const steps = stepsAhead(workerData as Start);
let first = receiveMessageOnPort(port);
while (!first && !steps.next().done) first = receiveMessageOnPort(port);
if (first) answer(first.message as Batch);
port.on("message", answer);
