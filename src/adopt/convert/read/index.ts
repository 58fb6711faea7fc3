import { fork } from "node:child_process";
import type { Answer, Request } from "./messages.js";

const SECONDS_FOR_EACH = 15;
/** The build puts this file's code in a folder beside `cli`. */
const PROCESS = new URL("../cli/read-old-configs.js", import.meta.url);

/** Loads each config in one child process. If one ends that process or takes too long, the rest get no answer. */
export async function readOldConfigs(requests: readonly Request[]): Promise<Answer[]> {
  if (requests.length === 0) return [];
  const child = fork(PROCESS, { stdio: ["ignore", "ignore", "ignore", "ipc"] });
  const answers: Answer[] = [];
  for (const request of requests) {
    const answer = await new Promise<Answer | string>((resolve) => {
      const settle = (result: Answer | string): void => {
        clearTimeout(timer);
        child.removeAllListeners("message").removeAllListeners("close");
        resolve(result);
      };
      const timer = setTimeout(
        settle,
        SECONDS_FOR_EACH * 1000,
        `takes too long: more than ${SECONDS_FOR_EACH} seconds to load`,
      );
      child.once("message", settle).once("close", () => settle("ends the process that loads it"));
      // A process that has ended is reported by the listener above.
      child.send(request, () => undefined);
    });
    answers.push(
      typeof answer === "string" ? { path: request.path, problem: answer, missing: [], listed: [] } : answer,
    );
    if (typeof answer === "string") break;
  }
  child.kill("SIGKILL");
  return answers;
}
