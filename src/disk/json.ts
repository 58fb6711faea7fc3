import type * as Jsonc from "jsonc-parser";
import { isObject, objectIn } from "../base/json-values.js";
import { lineAt } from "../base/text.js";
import type { Disk, Unreadable } from "./disk.js";
import { lazyPackage } from "./load-package.js";

const loadJsonc = lazyPackage<typeof Jsonc>("jsonc-parser");

export interface JsonFile {
  /** As much as could be made out, even of a broken file. */
  readonly json: Record<string, unknown>;
  readonly unreadable: Unreadable | undefined;
}

interface Leniency {
  /** Comments, and trailing commas too. */
  readonly comments?: boolean;
  readonly mayBeEmpty?: boolean;
}

/** Reads a file that holds one JSON object. */
export function readJson(disk: Disk, path: string, leniency?: Leniency): JsonFile {
  const text = disk.readText(path);
  return typeof text === "string" ? parseJson(path, text, leniency) : { json: {}, unreadable: text };
}

export function parseJson(path: string, text: string, { comments, mayBeEmpty }: Leniency = {}): JsonFile {
  try {
    const json: unknown = JSON.parse(text);
    if (isObject(json)) return { json, unreadable: undefined };
  } catch {
    // The slower parser below allows comments, and says where a fault is.
  }
  const { parse, printParseErrorCode } = loadJsonc();
  const errors: Jsonc.ParseError[] = [];
  const value: unknown = parse(text, errors, {
    allowTrailingComma: comments,
    allowEmptyContent: mayBeEmpty,
    disallowComments: !comments,
  });
  const json = objectIn(value);
  const [error] = errors;
  if (error && /^(?:<{7}|={7}|>{7})/m.test(text))
    return { json, unreadable: { path, problem: "holds the markers of a merge conflict" } };
  if (error) {
    const what = printParseErrorCode(error.error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    const line = lineAt(text, error.offset);
    return { json, unreadable: { path, problem: `is not valid JSON (${what} on line ${line})` } };
  }
  return {
    json,
    unreadable: value === undefined || isObject(value) ? undefined : { path, problem: "is not a JSON object" },
  };
}
