// Roles that repeat in modules or packages, such as `domain` in each module. They get a rule set of their own.
import { lastOf, type NonEmpty } from "../../base/lists.js";
import { getOrAdd, groupBy } from "../../base/maps.js";
import { isInside } from "../../base/paths.js";
import { count } from "../../base/text.js";
import { below, literalPattern } from "../pattern-text.js";
import type { App } from "./app.js";
import type { Draft, DraftLayer } from "./draft.js";

interface Role {
  readonly name: string;
  /** The names of the folders that have the role. Default: its own name. */
  readonly folders?: readonly string[];
  /** Files such as `user.resolver.ts` and `user.graphql-resolver.ts` have the role in whichever folder they lie. */
  readonly suffixes?: readonly string[];
  /** More patterns for the role, which start at a module's folder. */
  readonly files?: readonly string[];
  /** Default: all the roles below it. */
  readonly mayImport?: readonly string[];
}

/** The roles of each rule set, top first. A folder counts as a module only if it has the last role and another. */
const AXES: Readonly<Record<string, NonEmpty<Role>>> = {
  roles: [
    {
      name: "presentation",
      folders: ["presentation", "presenters", "interface", "controllers", "api", "http", "ui", "dtos"],
      suffixes: ["controller", "resolver"],
    },
    { name: "infrastructure", folders: ["infrastructure", "infra", "adapters", "database", "persistence"] },
    { name: "application", folders: ["application", "use-cases", "usecases", "useCases", "commands", "queries"] },
    // A port says what the inner layers need, wherever its file lies.
    { name: "domain", files: ["**/*.port.*"] },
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

export function repeatedRoles(app: App): Draft[] {
  return Object.entries(AXES).flatMap(([name, roles]) => draftFor(app, name, roles) ?? []);
}

function foldersOf({ name, folders = [name] }: Role): readonly string[] {
  return folders;
}

function draftFor(app: App, axis: string, roles: NonEmpty<Role>): Draft | undefined {
  const rolesIn = new Map<string, Set<Role>>();
  for (const path of app.files.map((file) => file.path.split("/"))) {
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
  const layers = roles.map((role): DraftLayer => {
    const { name, suffixes = [], files = [], mayImport } = role;
    const own = [...foldersOf(role), ...suffixes.map((suffix) => `**/*.*${suffix}.*`), ...files];
    return { name, ifPresent: templates.flatMap((template) => own.map((each) => below(template, each))), mayImport };
  });
  // A `*.module.ts` of NestJS or Angular imports from every role, wherever it lies, so it is ignored.
  const hasWiring = app.files.some(({ path }) => path.endsWith(".module.ts"));
  const why = `${count(modules.length, "folder")} have subfolders for the same roles, so a rule set of its own orders those roles.`;
  return {
    app: { ...app, folder: "" },
    name: axis,
    scope: [],
    ...(hasWiring && { ignore: "**/*.module.ts" }),
    layers,
    why,
  };
}

/**
 * Patterns for the modules: "src/modules/a" and "src/modules/b" share one that ends in `*`. Folders share a pattern if
 * they have the same depth and the same top-level folder.
 */
function templatesOf(folders: readonly string[]): string[] {
  const paths = folders.map((folder) => folder.split("/"));
  const groups = groupBy(paths, (path) => `${path.length} ${path.length > 1 ? path[0] : ""}`);
  return [...groups.values()].map(([first, ...rest]) =>
    first.map((name, index) => (rest.every((other) => other[index] === name) ? literalPattern(name) : "*")).join("/"),
  );
}
