// What can be told from a specifier's text alone.
import { isBuiltin } from "node:module";
import { SCRIPT_ENDING } from "../base/file-kinds.js";
import { parentOf, relativePath, withSlashes } from "../base/paths.js";
import { NameList, packageKey } from "../config/name-list.js";
import type { NamedResolution } from "./resolution.js";

/** Specifiers that common bundlers, frameworks and runtimes supply. */
export const WELL_KNOWN_VIRTUAL_MODULES: readonly string[] = [
  "$app",
  "$env",
  "$service-worker",
  "#app",
  "#build",
  "#components",
  "#imports",
  "#internal",
  "#nitro",
  "~icons",
  "~pages",
  "~react-pages",
  "@docusaurus/*",
  "@generated",
  "@theme",
  "@theme-init",
  "@theme-original",
  "@ember/*",
  "@glimmer/*",
  "@qwik-city-plan",
  "@qwik-client-manifest",
  "/@vite",
  "/@react-refresh",
  "client-only",
  "server-only",
  "uno.css",
  "windi.css",
  "k6",
  "meteor",
  "pnpapi",
  "vscode",
];

const wellKnown = NameList.ofPackages(WELL_KNOWN_VIRTUAL_MODULES);

export function isWellKnownVirtual(specifier: string): boolean {
  return wellKnown.find(specifier) !== undefined;
}

/** Drops loader prefixes and the query. */
export function cleanSpecifier(written: string): string {
  if (!/[!?\\]/.test(written) || written.startsWith("data:")) return written;
  // A "!" may also be part of a name or a query. After a loader comes a path.
  const hasLoader = /![.~@/]/.test(written) || (/^[^?]*!/.test(written) && !isRelative(written));
  const request = hasLoader ? written.slice(written.lastIndexOf("!") + 1) : written;
  return withSlashes(request.replace(/\?.*/s, ""));
}

/** Node reads the specifier of an ES module as a URL: "./a%23b.js" names `a#b.js`. It refuses an escaped slash. */
export function decodeEscapes(specifier: string): string {
  if (!specifier.includes("%") || /%2f|%5c/i.test(specifier)) return specifier;
  try {
    return decodeURIComponent(specifier);
  } catch {
    // In "./100%.js", the "%" starts no escape.
    return specifier;
  }
}

/** Whether a specifier names the file at `path` with URL escapes, as "./a%23b.js" names `a#b.js`. */
export function usesEscapes(specifier: string, path: string): boolean {
  return specifier
    .split("/")
    .some((name) => decodeEscapes(name) !== name && !path.includes(name.replace(SCRIPT_ENDING, "")));
}

/** The reverse of `decodeEscapes`. A leading "#" stays, since it marks a key of package.json `imports`. */
export function encodeEscapes(specifier: string): string {
  return specifier.replace(/[%? ]|(?<!^)#/g, encodeURIComponent);
}

export function isRelative(specifier: string): boolean {
  return /^\.\.?(?:\/|$)/.test(specifier);
}

/** The subpath is empty or starts with a slash. */
export function splitPackage(specifier: string): [name: string, subpath: string] {
  const slash = specifier.indexOf("/", specifier.startsWith("@") ? specifier.indexOf("/") + 1 : 0);
  return slash < 0 ? [specifier, ""] : [specifier.slice(0, slash), specifier.slice(slash)];
}

/** `npm:pg@8/lib` names `pg/lib`. */
export function registryName(text: string): string | undefined {
  const [, name, subpath] =
    /^(?:npm|jsr):\/?((?:@[^/@]+\/)?[^/@\d^~<>=*][^/@]*|\d+[a-z-][^/@]*)(?:@[^/]*)?(\/.*)?$/.exec(text) ?? [];
  return name && name + (subpath ?? "");
}

/** As "npm:zod" has. One letter is a drive, not a scheme. */
export function hasScheme(specifier: string): boolean {
  return /^[a-z][a-z\d+.-]+:/i.test(specifier);
}

/** Built-ins, and whatever starts with a scheme. */
export function resolveByName(specifier: string): NamedResolution | undefined {
  if (isBuiltin(specifier) || /^(?:node:|bun:|bun$)/.test(specifier))
    return { kind: "builtin", name: packageKey(specifier) };
  if (!hasScheme(specifier)) return undefined;
  const name = registryName(specifier);
  return name ? { kind: "package", name } : { kind: "virtual", name: specifier };
}

/** The package that a path under `node_modules` belongs to. */
export function packageAt(path: string): NamedResolution | undefined {
  const marker = "/node_modules/";
  const start = path.lastIndexOf(marker);
  if (start < 0) return undefined;
  const inside = path.slice(start + marker.length).replace(/(?:\/index)?(?:\.d)?\.[cm]?[jt]sx?$/, "");
  const name = inside.replace(/^@types\/([^/]+)__/, "@$1/").replace(/^@types\//, "");
  return { kind: "package", name };
}

export function typesPackageOf(name: string): string {
  return `@types/${name.replace(/^@([^/]+)\//, "$1__")}`;
}

/** The specifier by which `file` names `path`. */
export function relativeSpecifier(file: string, path: string): string {
  const relative = relativePath(parentOf(file), path);
  return relative === "" ? "." : isRelative(relative) ? relative : `./${relative}`;
}
