// The thread of the first pass. Until its first order comes, it reads the files that orders are likely to name.
import { setFlagsFromString } from "node:v8";
import { parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";
import { isSource, isTestName } from "../../base/file-kinds.js";
import { getOrAdd } from "../../base/maps.js";
import { nameOf, parentOf, resolvePath } from "../../base/paths.js";
import { Project } from "../../check/project.js";
import { Judge } from "./judge.js";
import { NO_MORE, type Order, type Start } from "./protocol.js";

/** Folders that ESLint configs tend to ignore. A wrong guess costs only time. */
const SELDOM_LINTED = /^(?:\..*|dist|build|out|coverage|target|vendor|venv)$/;

// V8's compiler takes time from this thread and the main one, and a run is over before inlining repays it.
setFlagsFromString("--no-turbo-inlining");

const port = parentPort!;
const project = new Project();
const judge = new Judge(project);

function* likelyFiles({ cwd, paths }: Start): Generator<string> {
  const { disk } = project;
  for (const typed of paths.length > 0 ? paths : [project.configFolderAbove(cwd) ?? cwd]) {
    const path = disk.realPath(resolvePath(cwd, typed));
    yield* disk.isFile(path) ? [path] : disk.walk(path, (folder) => !SELDOM_LINTED.test(nameOf(folder)));
  }
}

function answer(order: Order | typeof NO_MORE): void {
  if (order !== NO_MORE) return port.postMessage(judge.verdictsOn(order));
  // The flag holds for the whole process, and ESLint may have a long way to go.
  setFlagsFromString("--turbo-inlining");
  port.close();
}

/** Each step is short, so that an order never waits long. */
function* stepsAhead(start: Start): Generator<void> {
  const firstInFolder = new Map<string, string>();
  for (const path of likelyFiles(start)) {
    if (!isSource(path) || isTestName(nameOf(path))) continue;
    if (judge.readAhead(path)) getOrAdd(firstInFolder, parentOf(path), () => path);
    yield;
  }
  // Resolving any import reads what steers all the others of its folder: manifests, tsconfigs and workspaces.
  const [withoutLayers] = project.peersFor([{ config: { layers: [] } }], start.cwd).all;
  for (const path of firstInFolder.values()) yield void withoutLayers!.targetsOfFile(path);
}

const steps = stepsAhead(workerData as Start);
let first = receiveMessageOnPort(port);
while (!first && !steps.next().done) first = receiveMessageOnPort(port);
if (first) answer(first.message as Order | typeof NO_MORE);
port.on("message", answer);
