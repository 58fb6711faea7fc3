// What a driver's value becomes as code calls it, wraps it and takes its members.
import type { FlowStep } from "../syntax/flows.js";

/** Calling a "driver" gives a "connection". A function or class that makes a connection is a driver too. */
type ValueKind = "driver" | "connection";
export type ValueKinds = readonly ValueKind[];

/** What is wanted of an export that the importer gets unchanged: either kind counts. */
export const ANY_KIND: ValueKinds = ["driver", "connection"];

/** Methods of a connection that give another. The rest give data. */
const GIVES_CONNECTION =
  /^(?:\$extends|\$withAuth|connect|createConnection|getConnection|getClient|initialize|reserve|promise|duplicate|db|collection|database|fork|withSchema|withPlugin|getRepository)$/;

/** Functions of a driver that run a query, as in SDKs that have no methods. */
const RUNS_QUERY =
  /^(?:(?:get|set|add|update|delete)Docs?(?:From\w+)?|getCountFromServer|runTransaction|onSnapshot|onValue|query|execute|disconnect|get|set|update|remove|push)$/;

/** What a value is after the steps, as a "driver" is a "connection" after "()". Undefined for plain data. */
export function afterSteps(start: ValueKind, steps: readonly FlowStep[]): ValueKind | undefined {
  let kind: ValueKind | undefined = start;
  for (const step of steps) {
    if (step === "=>") kind = "driver";
    else if (step === "()") kind = kind === "driver" ? "connection" : undefined;
    else if (kind === "driver") kind = RUNS_QUERY.test(step.slice(1)) ? undefined : "driver";
    else kind = GIVES_CONNECTION.test(step.slice(1)) ? "driver" : undefined;
    if (kind === undefined) return undefined;
  }
  return kind;
}

/** What a value must be for the steps to make it one of `wanted`. */
export function wantedBefore(steps: readonly FlowStep[], wanted: ValueKinds): ValueKinds {
  if (steps.length === 0) return wanted;
  return ANY_KIND.filter((kind) => wanted.some((each) => each === afterSteps(kind, steps)));
}
