// Safe ways to read a value from a config or a JSON file, which may have any shape.

export type Json = Record<string, unknown>;

export function isObject(value: unknown): value is Json {
  return Object.prototype.toString.call(value) === "[object Object]";
}

export function objectIn(value: unknown): Json {
  return isObject(value) ? value : {};
}

/** The strings in a list, or the one string. */
export function strings(value: unknown): string[] {
  return [value].flat().filter((item): item is string => typeof item === "string");
}
