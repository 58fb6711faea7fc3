// Takes the place of a package that is not installed, so that a config which imports it can still run.
import { MISSING_VALUE } from "./messages.js";

const argumentsByStandIn = new WeakMap<object, readonly unknown[]>();

/** Each property and call gives another stand-in. It keeps its arguments, since `defineConfig` wraps configs. */
export function standIn(given: readonly unknown[] = []): object {
  const proxy: object = new Proxy(class {}.bind(undefined), {
    get(_, key): unknown {
      if (key === Symbol.iterator) return () => [proxy].values();
      if (key === Symbol.toPrimitive || key === "toJSON") return () => MISSING_VALUE;
      if (key === "__esModule") return true;
      // With a `then`, it would be taken for a promise that never settles.
      return key === "then" || typeof key === "symbol" ? undefined : standIn(given);
    },
    apply: (_, __, more: unknown[]) => standIn([...given, ...more]),
    construct: () => standIn(),
    // An object that it is spread into gets this key, which shows that something is missing.
    ownKeys: () => [MISSING_VALUE],
    getOwnPropertyDescriptor: (_, key) =>
      key === MISSING_VALUE ? { enumerable: true, configurable: true } : undefined,
  });
  argumentsByStandIn.set(proxy, given);
  return proxy;
}

/** Undefined for a value that is no stand-in. */
export function argumentsOf(value: unknown): readonly unknown[] | undefined {
  return argumentsByStandIn.get(value as object);
}
