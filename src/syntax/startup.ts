// What happens when a file loads.
import { directivesOf } from "./directives.js";
import { dottedName } from "./flows.js";
import { isInFunction, walk, type Node } from "./nodes.js";
import type { Tree } from "./parse.js";
import type { Reference } from "./reference.js";
import type { Script } from "./script.js";
import { findImportUses, type ImportUses } from "./usage.js";

export interface Startup {
  readonly references: readonly Reference[];
  readonly uses: ImportUses;
  /** Such as "use client". */
  readonly directives: readonly string[];
  /** Whether a statement runs for its effect, as `register();` and `import "./polyfill"` do. An initialiser does not. */
  readonly hasEffects: boolean;
  /** Whether it loads something and takes nothing from it, as `import "./polyfill"` does. */
  readonly importsForEffect: boolean;
}

const DECLARES = /^(?:\w+Declaration|TSDeclareFunction|TSExportAssignment|EmptyStatement)$/;

export function startupOf(tree: Tree, script: Script): Startup {
  const { program, keys, references } = tree;
  const uses = findImportUses(tree, script);
  const importsForEffect = references.some(({ names, eager }) => names === "none" && eager);
  let hasEffects = importsForEffect;
  walk(program, keys, (node) => {
    hasEffects ||= isEffect(node) && !isInFunction(node);
  });
  return { references, uses, directives: directivesOf(program), hasEffects, importsForEffect };
}

function isEffect(node: Node): boolean {
  // A decorator may register its class, and an `await` changes the order in which other files run.
  if (node.type === "StaticBlock" || node.type === "Decorator" || node.type === "AwaitExpression") return true;
  const isStatement = node.parent?.type === "Program" || node.parent?.type === "TSModuleBlock";
  return isStatement && !DECLARES.test(node.type) && !isCommonJsExport(node);
}

function isCommonJsExport(node: Node): boolean {
  if (node.type !== "ExpressionStatement" || node.expression.type !== "AssignmentExpression") return false;
  return /^(?:module\.)?exports(?:\.[^.]+)?$/.test(dottedName(node.expression.left) ?? "");
}
