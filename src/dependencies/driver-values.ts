// What a driver's value becomes as code calls it, wraps it and takes its members.
import type { Step } from "../syntax/flows.js";

/** Calling a "driver" gives a "connection". A function or class that makes a connection is a driver too. */
type Handle = "driver" | "connection";
export type Handles = readonly Handle[];

/** For an export that reaches the importer as it is, with nothing called or taken from it on the way. */
export const ANY_HANDLE: Handles = ["driver", "connection"];

/** Methods of a connection that give another. The rest give data. */
const GIVES_CONNECTION =
  /^(?:\$extends|\$withAuth|connect|createConnection|getConnection|getClient|initialize|reserve|promise|duplicate|db|collection|database|fork|withSchema|withPlugin|getRepository)$/;

/** Functions of a driver that run a query, as in SDKs that have no methods. */
const RUNS_QUERY =
  /^(?:(?:get|set|add|update|delete)Docs?(?:From\w+)?|getCountFromServer|runTransaction|onSnapshot|onValue|query|execute|disconnect|get|set|update|remove|push)$/;

export function afterSteps(start: Handle, steps: readonly Step[]): Handle | undefined {
  let handle: Handle | undefined = start;
  for (const step of steps) {
    if (step === "=>") handle = "driver";
    else if (step === "()") handle = handle === "driver" ? "connection" : undefined;
    else if (handle === "driver") handle = RUNS_QUERY.test(step.slice(1)) ? undefined : "driver";
    else handle = GIVES_CONNECTION.test(step.slice(1)) ? "driver" : undefined;
    if (handle === undefined) return undefined;
  }
  return handle;
}

/** What a value must be for the steps to make it one of `wanted`. */
export function wantedBefore(steps: readonly Step[], wanted: Handles): Handles {
  if (steps.length === 0) return wanted;
  return ANY_HANDLE.filter((handle) => wanted.some((each) => each === afterSteps(handle, steps)));
}
