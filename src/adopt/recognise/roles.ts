// Roles that repeat in modules or packages, such as `domain` in each module. They are a second axis.
import { lastOf, type NonEmpty } from "../../base/lists.js";
import { getOrAdd, groupBy } from "../../base/maps.js";
import { isInside } from "../../base/paths.js";
import { count } from "../../base/text.js";
import type { LayerConfig } from "../../config/types.js";
import { matchPattern } from "../../layers/match.js";
import type { Pattern } from "../../layers/pattern.js";
import { below, literalPattern, oneOrMany, withoutDead } from "../patterns/text.js";
import type { Call } from "../plan.js";
import type { SurveyedFile } from "../survey.js";

interface Role {
  readonly name: string;
  /** Default: its name. */
  readonly folders?: readonly string[];
  /** Files such as `user.resolver.ts` and `user.graphql-resolver.ts` have the role in whichever folder they lie. */
  readonly suffixes?: readonly string[];
  /** Default: all below it. */
  readonly mayImport?: readonly string[];
}

/** Top first. The last role is the one that a module must have. */
const AXES: Readonly<Record<string, NonEmpty<Role>>> = {
  roles: [
    {
      name: "presentation",
      folders: ["presentation", "presenters", "interface", "controllers", "api", "http", "ui", "dtos"],
      suffixes: ["controller", "resolver"],
    },
    { name: "infrastructure", folders: ["infrastructure", "infra", "adapters", "database", "persistence"] },
    { name: "application", folders: ["application", "use-cases", "usecases", "useCases", "commands", "queries"] },
    { name: "domain" },
  ],
  runtime: [
    { name: "electron-main", mayImport: ["electron-common", "node", "common"] },
    { name: "electron-node", mayImport: ["electron-common", "node", "common"] },
    {
      name: "electron-browser",
      folders: ["electron-browser", "electron-sandbox"],
      mayImport: ["electron-common", "browser", "common"],
    },
    { name: "electron-common", mayImport: ["common"] },
    { name: "browser-only", mayImport: ["browser", "common"] },
    { name: "browser", folders: ["browser", "client"], mayImport: ["common"] },
    { name: "node", folders: ["node", "server"] },
    { name: "common", folders: ["common", "shared"] },
  ],
};

export function repeatedRoles(files: readonly SurveyedFile[]): Call[] {
  const paths = files.map(({ path }) => path.split("/"));
  return Object.entries(AXES).flatMap(([name, roles]) => callFor(name, roles, paths) ?? []);
}

function foldersOf({ name, folders = [name] }: Role): readonly string[] {
  return folders;
}

function callFor(axis: string, roles: NonEmpty<Role>, paths: readonly (readonly string[])[]): Call | undefined {
  const rolesIn = new Map<string, Set<Role>>();
  for (const path of paths) {
    for (const [index, name] of path.slice(0, -1).entries()) {
      const role = roles.find((each) => foldersOf(each).includes(name));
      if (role) getOrAdd(rolesIn, path.slice(0, index).join("/"), () => new Set()).add(role);
    }
  }
  const all = [...rolesIn].filter(([, found]) => found.size > 1 && found.has(lastOf(roles))).map(([folder]) => folder);
  // What lies in the folder of a role has that role, whatever its subfolders are called.
  const isInRole = (folder: string): boolean =>
    all.some((outer) => roles.flatMap(foldersOf).some((name) => isInside(below(outer, name), folder)));
  const modules = all.filter((folder) => !isInRole(folder));
  if (modules.length < 2) return undefined;

  const templates = templatesOf(modules);
  const isLive = (pattern: Pattern): boolean => paths.some((segments) => matchPattern(pattern, { segments }));
  const patternsFor = (names: readonly string[]): string[] => {
    const patterns = templates.flatMap((template) => names.map((name) => below(template, name)));
    return withoutDead(patterns, isLive);
  };
  const found = roles.flatMap((role) => {
    const { suffixes = [] } = role;
    const files = patternsFor([...foldersOf(role), ...suffixes.map((suffix) => `**/*.*${suffix}.*`)]);
    return files.length > 0 ? { role, files } : [];
  });
  // A port says what the inner layers need, wherever its file lies.
  const ports = axis === "roles" ? patternsFor(["**/*.port.*"]) : [];
  const layers = found.map(({ role, files }, rank): LayerConfig => {
    const lower = found.slice(rank + 1).map((each) => each.role.name);
    const mayImport = lower.filter((name) => role.mayImport?.includes(name) ?? true);
    const own = rank === found.length - 1 ? [...files, ...ports] : files;
    return {
      name: role.name,
      files: oneOrMany(own),
      ...(mayImport.length < lower.length && { mayImport: oneOrMany(mayImport) }),
    };
  });
  const names = layers.map(({ name }) => name).join(", ");
  return {
    config: { name: axis, scope: [], layers },
    why: `The same roles (${names}) repeat in ${count(modules.length, "folder")}, so they are an axis of their own.`,
  };
}

/** Folders of one depth below one top-level folder share a pattern, with `*` where they differ. */
function templatesOf(folders: readonly string[]): string[] {
  const paths = folders.map((folder) => folder.split("/"));
  const groups = groupBy(paths, (path) => `${path.length} ${path.length > 1 ? path[0] : ""}`);
  return [...groups.values()].map(([first, ...rest]) =>
    first.map((name, index) => (rest.every((other) => other[index] === name) ? literalPattern(name) : "*")).join("/"),
  );
}
