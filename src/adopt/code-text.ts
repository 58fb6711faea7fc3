// Values as JavaScript source. Each string goes through JSON, so a user's text stays text.
import { isObject } from "../base/json-values.js";

/** Code that `literal` writes as it is, without quotes. */
export class Expression {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export function fieldsOf(value: object): string[] {
  return Object.entries(value).flatMap(([key, each]) =>
    each === undefined ? [] : `${/^\w+$/.test(key) ? key : JSON.stringify(key)}: ${literal(each)}`,
  );
}

export function literal(value: unknown): string {
  if (value instanceof Expression) return value.text;
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  return isObject(value) ? `{ ${fieldsOf(value).join(", ")} }` : JSON.stringify(value);
}
