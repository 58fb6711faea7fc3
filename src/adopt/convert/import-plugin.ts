// `no-cycle` and `no-extraneous-dependencies`, from eslint-plugin-import and import-x.
import { objectIn, strings } from "../../base/json-values.js";
import { isInside, relativePath, resolvePath } from "../../base/paths.js";
import { oneOrMany } from "../pattern-text.js";
import type { Tree } from "../tree.js";
import { readGlob } from "./sets/read-glob.js";
import { patternsOf } from "./sets/patterns.js";
import { exceptionTo, Translation, type TranslatedEslintRules } from "./translation.js";
import type { PlacedUsage } from "./usages.js";

const UNDECLARED = "no-undeclared-dependency";
const OTHER_KINDS = ["optionalDependencies", "peerDependencies", "bundledDependencies"];

export function translateCycles(_: Tree, { use }: PlacedUsage): TranslatedEslintRules {
  const given = objectIn(use.options[0]);
  const rule = new Translation(use.id);
  rule.expectKeys(given, /^(?:maxDepth|ignoreExternal|allowUnsafeDynamicCyclicDependency|includeTypes|disableScc)$/);
  if (typeof given.maxDepth === "number") rule.differs("maxDepth", "stricter", "a cycle of any length counts");
  if (!given.includeTypes)
    rule.differs(
      "imports of types",
      "looser",
      "an import that the compiler erases does not count towards a cycle, even without `type`",
    );
  const options = { files: true, lazy: !given.allowUnsafeDynamicCyclicDependency, types: Boolean(given.includeTypes) };
  return { rules: [rule], checks: [{ name: "no-cycle", options, warn: use.warn, rule }] };
}

export function translateExtraneous(tree: Tree, usage: PlacedUsage): TranslatedEslintRules {
  const { use, root, cwd } = usage;
  const given = objectIn(use.options[0]);
  const { devDependencies = true, packageDir, whitelist, includeTypes } = given;
  const rule = new Translation(use.id);
  rule.expectKeys(given, /^(?:(?:dev|optional|peer|bundled)Dependencies|packageDir|whitelist|includeTypes)$/);
  for (const key of OTHER_KINDS.filter((each) => (given[each] ?? true) !== true))
    rule.differs(key, "looser", "every file may import these packages");
  if (devDependencies !== true)
    rule.differs("devDependencies", "looser", "tests and the config files of tools may always import these packages");

  const allowRoot = allowsRoot(tree, usage, strings(packageDir), rule);
  const globs = strings(devDependencies).flatMap((glob) =>
    readGlob(glob.startsWith("**") ? glob : relativePath(root, resolvePath(cwd, glob))),
  );
  const devFiles = globs.length > 0 ? oneOrMany(patternsOf({ any: globs, except: [] })) : undefined;
  const packageOptions = {
    devFiles,
    allowDev: devDependencies === true || undefined,
    allowRoot: allowRoot || undefined,
  };
  const exempt = strings(whitelist);
  return {
    rules: [rule],
    checks: [{ name: UNDECLARED, warn: use.warn, rule }],
    config: {
      checkTypeImports: includeTypes ? undefined : false,
      checkPackages: Object.values(packageOptions).some(Boolean) ? packageOptions : true,
      exceptions: exceptionTo(exempt, "It is on the whitelist.", UNDECLARED),
    },
  };
}

/**
 * Whether `packageDir` names the root of a workspace. It also adds a difference to `rule` where the new rule reads
 * another package.json than the old one did.
 */
function allowsRoot(
  tree: Tree,
  { root, cwd }: PlacedUsage,
  packageDirs: readonly string[],
  rule: Translation,
): boolean {
  const { workspaces, projects } = tree.project.resolver;
  const packages = tree.manifestFolders.filter((folder) => workspaces.isPackage(folder));
  const top = projects.topAbove(cwd);
  const folders = packageDirs.map((path) => resolvePath(cwd, path));
  const allowRoot = folders.includes(top) && packages.some((folder) => workspaces.isMember(folder));
  const inner = packages.filter(
    (folder) => isInside(root, folder) && packages.some((outer) => outer !== folder && isInside(outer, folder)),
  );
  if (
    folders.some((folder) => folder !== top && folder !== cwd) ||
    (folders.length > 0 && inner.some((folder) => !folders.includes(folder)))
  )
    rule.differs(
      "packageDir",
      "stricter or looser",
      "a package must be listed in the package.json nearest to the file or, with `allowRoot`, in the root's",
    );
  if (!allowRoot && inner.length > 0)
    rule.differs(
      "hoisted packages",
      "looser",
      "tests, the config files of tools and packages outside the workspace may import what a package.json further up lists",
    );
  return allowRoot;
}
