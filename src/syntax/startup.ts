// What happens when a file loads.
import { bindingOf } from "./bindings.js";
import { directivesOf } from "./directives.js";
import { dottedName } from "./flows.js";
import { isValueUse } from "./identifiers.js";
import { unwrap, walk, type Node } from "./nodes.js";
import type { Tree } from "./parse.js";
import type { Reference } from "./reference.js";
import type { Script } from "./script.js";
import { findImportUses, nameTakenBy, type ImportUses } from "./usage.js";

export interface Startup {
  readonly uses: ImportUses;
  /** Such as "use client". */
  readonly directives: readonly string[];
  /** Whether loading it does more than declare things, so that it may throw, or change or read what other code sees. */
  readonly hasEffects: boolean;
  /** Whether it loads something and takes nothing from it, as `import "./polyfill"` does. */
  readonly importsForEffect: boolean;
  /** The imported names whose values it reads while it loads. */
  readonly reads: readonly { readonly reference: Reference; readonly name: string }[];
}

const DECLARES = /^(?:\w+Declaration|TSDeclareFunction|TSExportAssignment|EmptyStatement)$/;
/** A decorator may register its class, an `await` changes the order in which other files run, and a spread may call a getter. */
const RUNS_CODE =
  /^(?:(?:Call|New|TaggedTemplate|Import|Await|Update)Expression|JSX(?:Element|Fragment)|Decorator|StaticBlock|SpreadElement|ArrayPattern)$/;
/** Every runtime has these, while `window` or `process` may be missing, or be changed by other code. */
const LANGUAGE_GLOBAL =
  /^(?:undefined|NaN|Infinity|Math|Number|String|Boolean|Symbol|Object|Array|Map|Set|Promise|(?:Type|Range|Syntax)?Error)$/;
const COMMONJS_EXPORT = /^(?:module|(?:module\.)?exports(?:\.[^.]+)?)$/;
const NOT_RUN_AT_LOAD = /Function|^TS(?:TypeAnnotation|TypeAliasDeclaration|InterfaceDeclaration|ClassImplements)$/;

export function startupOf(tree: Tree, script: Script): Startup {
  const { program, references, nodes } = tree;
  const uses = findImportUses(tree, script);
  const importsForEffect = references.some(({ names, eager }) => names === "none" && eager);
  const eagerImports = new Map([...nodes].flatMap(([reference, node]) => (reference.eager ? [[node, reference]] : [])));
  const reads: Startup["reads"][number][] = [];
  let hasEffects = importsForEffect;
  for (const node of nodesAtLoad(tree, eagerImports)) {
    hasEffects ||= isEffect(node, eagerImports);
    const specifier = node.type === "Identifier" && isValueUse(node) ? bindingOf(node, node.name)?.parent : undefined;
    const reference = specifier?.parent && eagerImports.get(specifier.parent);
    const name = specifier && nameTakenBy(specifier);
    if (reference && name !== undefined) reads.push({ reference, name });
  }
  return { uses, directives: directivesOf(program), hasEffects, importsForEffect, reads };
}

/** The nodes that run while the file loads, except its imports. */
function nodesAtLoad({ program, keys }: Tree, imports: ReadonlyMap<Node, Reference>): Node[] {
  const nodes: Node[] = [];
  walk(program, keys, (node) => {
    if (imports.has(node) || NOT_RUN_AT_LOAD.test(node.type) || isInstanceField(node)) return "skip";
    nodes.push(node);
    return undefined;
  });
  return nodes;
}

function isInstanceField(node: Node): boolean {
  const { parent } = node;
  return parent?.type === "PropertyDefinition" && !parent.static && parent.value === node;
}

function isEffect(node: Node, imports: ReadonlyMap<Node, Reference>): boolean {
  const { parent } = node;
  if (parent?.type === "Program" || parent?.type === "TSModuleBlock")
    return !DECLARES.test(node.type) && !(node.type === "ExpressionStatement" && isCommonJsExport(node.expression));
  switch (node.type) {
    case "Identifier":
      return (
        isValueUse(node) && !bindingOf(node, node.name) && !LANGUAGE_GLOBAL.test(node.name) && !refersToExports(node)
      );
    case "MemberExpression": {
      // The object may be missing, or other code may set its members.
      const object = unwrap(node.object);
      const isConstant = object.type === "Identifier" && LANGUAGE_GLOBAL.test(object.name);
      return !isConstant && !imports.has(object) && !refersToExports(node);
    }
    case "ObjectPattern":
      return !(parent?.type === "VariableDeclarator" && parent.init && imports.has(unwrap(parent.init)));
    case "AssignmentExpression":
      return !isCommonJsExport(node);
    case "MethodDefinition":
      return node.value.params.some((parameter) => parameter.decorators?.length > 0);
    default:
      return RUNS_CODE.test(node.type);
  }
}

function isCommonJsExport(node: Node): boolean {
  return node.type === "AssignmentExpression" && refersToExports(node.left);
}

/** `module`, `module.exports`, `exports.name` and the like. */
function refersToExports(node: Node): boolean {
  return COMMONJS_EXPORT.test(dottedName(node) ?? "");
}
