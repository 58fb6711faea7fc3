import { performance } from "node:perf_hooks";

/** The time as the cache sees it. Tests put it forward, and so need not wait. */
export const clock = {
  /** Milliseconds that only ever grow. */
  elapsed: (): number => performance.now(),
  /** The time of day, to compare with that of a file. */
  date: (): number => Date.now(),
};
