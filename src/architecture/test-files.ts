// Tells tests, stories and mocks from production code that only has such a name.
import { isSource, isTestCaseName, isTestName, mayBeTestCaseName } from "../base/file-kinds.js";
import { childOf, nameOf, parentOf, relativePath, resolvePath } from "../base/paths.js";
import type { Policy } from "../config/policy.js";
import { isUnreadable } from "../disk/disk.js";
import { matchPattern } from "../layers/match.js";
import { ANY_FOLDERS, type Segment } from "../layers/pattern.js";
import type { PatternList } from "../layers/pattern-list.js";
import { candidatesFor } from "../layers/placement.js";
import type { PlacedFile, PolicyOnDisk } from "./placed.js";
import { isTopOfProject, projectAround } from "./project-top.js";
import { routerPlaceOf } from "./routes.js";

type TestFacts = Pick<PlacedFile, "segments" | "project" | "folder" | "hasTestCases">;

const TEST_FOLDERS: ReadonlySet<string> = new Set(["__tests__", "__mocks__", "test", "tests", "e2e"]);
const IMPORTS_TEST_RUNNER = /["'](?:node:test|bun:test|vitest|@jest\/globals|@playwright\/test)["']/;
const EXPORTS = /^\s*(?:export\b(?!\s*\{\s*\})|(?:module\.)?exports\b)/m;
/** Where a router makes a URL of each folder, from the top of a package. */
const ROUTES_FOLDER = /^(?:src\/|app\/)?(?:pages|routes|app|server\/(?:api|routes))\//;
const ROUTE_FILE = /^(?:(?:page|route|_?layout)\.\w+$|\+\w)/;

/** The folders such as `__tests__` in a path from the root. A package or a route named "test" is none. */
export function testFoldersIn(context: PolicyOnDisk, segments: readonly string[]): string[] {
  return segments.flatMap((name, index) => {
    if (!TEST_FOLDERS.has(name) && name !== "cypress") return [];
    const path = segments.slice(0, index + 1).join("/");
    const folder = resolvePath(context.root, path);
    if (name === "cypress" && !isTopOfProject(context, parentOf(folder))) return [];
    return isTopOfProject(context, folder) || isRoute(context, folder) ? [] : path;
  });
}

/** A file with an unclear name, such as `ab-test.ts`, holds test cases if it imports a runner or exports nothing. */
export function holdsTestCases({ sources }: PolicyOnDisk, path: string): boolean {
  const name = nameOf(path);
  if (!mayBeTestCaseName(name)) return isTestCaseName(name) && isSource(name);
  const script = sources.script(path);
  return !isUnreadable(script) && (IMPORTS_TEST_RUNNER.test(script.code) || !EXPORTS.test(script.code));
}

function isRoute(context: PolicyOnDisk, folder: string): boolean {
  const { disk } = context;
  const path = relativePath(projectAround(context, folder), folder);
  const routes = ROUTES_FOLDER.exec(path)?.[0];
  if (routes === undefined || nameOf(folder).startsWith("_")) return false;
  const isTopRoute = path === routes + nameOf(folder) && !routes.endsWith("app/");
  if (isTopRoute && [...disk.list(folder).children.keys()].some((name) => name.startsWith("index."))) return true;
  if (routerPlaceOf(context, childOf(folder, "any.js"))?.route !== undefined) return true;
  return [...disk.walk(folder)].some((file) => isSource(file) && ROUTE_FILE.test(nameOf(file)));
}

/** Whether a file is a test by its name and folders, or by the config's `tests`. */
export function looksLikeTest({ tests }: Policy, file: TestFacts): boolean {
  if (tests && replacesBuiltIn(tests)) return tests.covers(file);
  const isBuiltIn = hasTestName(file) || file.folder.testFolders.length > 0;
  return isBuiltIn && !tests?.excluded.some((pattern) => matchPattern(pattern, file));
}

/** As `looksLikeTest`, except that a layer with the pattern "src/tests" makes that folder production code. */
export function isTest(policy: Policy, file: TestFacts): boolean {
  if (!looksLikeTest(policy, file)) return false;
  if (policy.tests && replacesBuiltIn(policy.tests)) return true;
  const written = namesInPatternsOf(policy, file);
  const isSpeltOut = written.some((name) => isTestName(name) || mayBeTestCaseName(name));
  return (hasTestName(file) && !isSpeltOut) || file.folder.testFolders.some((path) => !written.includes(nameOf(path)));
}

/** For a file that is taken for a test only because it lies in a folder such as `tests`: that folder, from the root. */
export function guessedTestFolderOf(policy: Policy, file: PlacedFile): string | undefined {
  if (!file.isUncheckedTest || hasTestName(file) || (policy.tests && replacesBuiltIn(policy.tests))) return undefined;
  const written = namesInPatternsOf(policy, file);
  const folders = file.folder.testFolders.filter((path) => !written.includes(nameOf(path)));
  // Nobody gives a feature a name such as `__mocks__`.
  return folders.some((path) => nameOf(path).startsWith("_")) ? undefined : folders[0];
}

function hasTestName({ segments, hasTestCases }: TestFacts): boolean {
  return hasTestCases || isTestName(segments.at(-1) ?? "");
}

/** The segments of the layers' patterns that cover a file. */
function namesInPatternsOf({ layers }: Policy, file: TestFacts): string[] {
  return candidatesFor(layers, file)
    .flatMap(({ pattern }) => (pattern.kind === "path" ? pattern.segments : []))
    .filter((segment): segment is Segment => segment !== ANY_FOLDERS)
    .map(({ texts }) => texts.join("*"));
}

/** A list of only `!` patterns narrows the built-in set instead. */
function replacesBuiltIn({ included, excluded }: PatternList): boolean {
  return included.length > 0 || excluded.length === 0;
}
