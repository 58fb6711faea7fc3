// Finds the references that calls make: `require`, `import()`, workers, mocks and Angular's `@Component`.
import type { TSESTree } from "@typescript-eslint/utils";
import { bindingOf } from "./bindings.js";
import { contextReferences, globReferences, templateSet } from "./file-sets.js";
import { elementsOf, propertiesOf } from "./literals.js";
import {
  isImportMeta,
  isInFunction,
  keyOf,
  lastName,
  memberTakenFrom,
  thenParametersOf,
  unwrap,
  wrapped,
  type Node,
} from "./nodes.js";
import { wholeFile, type Loader, type Reference } from "./reference.js";
import { specifierValuesOf, type SpecifierValue } from "./specifier-values.js";

const MOCK_METHODS: ReadonlySet<string> = new Set([
  "mock",
  "doMock",
  "unmock",
  "doUnmock",
  "dontMock",
  "deepUnmock",
  "setMock",
  "importActual",
  "importMock",
  "requireActual",
  "requireMock",
  "createMockFromModule",
  "genMockFromModule",
  "unstable_mockModule",
  "unstable_unmockModule",
]);

const COMPONENT_FILE_KEYS: ReadonlySet<string | undefined> = new Set(["templateUrl", "styleUrl", "styleUrls"]);

/** A reference for each value of an argument that is a constant, or a template with a fixed folder such as `./pages/${id}`. */
function referencesIn(argument: Node, loader: Loader, names: Reference["names"], eager: boolean = false): Reference[] {
  return specifierValuesOf(argument).flatMap((value) => referencesOfValue(value, loader, names, eager));
}

function referencesOfValue(
  { texts, node }: SpecifierValue,
  loader: Loader,
  names: Reference["names"],
  eager: boolean,
): Reference[] {
  const reference = { specifier: texts.join("*"), span: node.range, names, typeOnly: false, eager, loader };
  if (texts.length === 1) return [reference];
  const fileSet = templateSet(texts);
  return fileSet ? [{ ...reference, fileSet }] : [];
}

function locatingReferences(argument: Node, loader: Loader): Reference[] {
  return referencesIn(argument, loader, "none").map((reference) => ({ ...reference, locates: true }));
}

function namesInPattern(pattern: Node | undefined): Reference["names"] {
  if (pattern?.type !== "ObjectPattern" || pattern.properties.length === 0) return "all";
  const keys = pattern.properties.map((property) => (property.type === "Property" ? keyOf(property) : undefined));
  return keys.every((key) => key !== undefined) ? keys.map((name) => ({ name, typeOnly: false })) : "all";
}

/** The names that are taken from a loaded module on the spot, as in `const { a } = require("x")` or `require("x").a`. */
function namesTakenFrom(loaded: Node): Reference["names"] {
  const parent = wrapped(loaded).parent;
  if (parent?.type === "ExpressionStatement") return "none";
  if (parent?.type === "VariableDeclarator") return namesInPattern(parent.id);
  const name = memberTakenFrom(loaded)?.key;
  return name === undefined ? "all" : [{ name, typeOnly: false }];
}

export function dynamicImportReferences(node: TSESTree.ImportExpression): Reference[] {
  const parent = wrapped(node).parent;
  if (parent?.type === "AwaitExpression")
    return referencesIn(node.source, "import", namesTakenFrom(parent), !isInFunction(node));
  const names = parent?.type === "ExpressionStatement" ? "none" : namesInPattern(thenParametersOf(node)?.[0]);
  return referencesIn(node.source, "import", names);
}

/** The name under which something was imported, else its own. */
function importedName(node: Node): string | undefined {
  const specifier = node.type === "Identifier" ? bindingOf(node, node.name)?.parent : undefined;
  return specifier?.type === "ImportSpecifier" ? lastName(specifier.imported) : lastName(node);
}

function makesRequire(node: Node): boolean {
  const value = unwrap(node);
  if (value.type === "LogicalExpression") return makesRequire(value.right);
  return value.type === "CallExpression" && importedName(value.callee) === "createRequire";
}

/** Whether a callee is `require`, `module.require`, or what `createRequire` returned. */
function isRequire(node: Node, mayBeRenamed: boolean): boolean {
  if (node.type === "MemberExpression") return keyOf(node) === "require" && isGlobal(node.object, "module");
  if (node.type !== "Identifier") return mayBeRenamed && makesRequire(node);
  if (node.name !== "require" && !mayBeRenamed) return false;
  const declarator = bindingOf(node, node.name)?.parent;
  if (!declarator) return node.name === "require";
  if (declarator.type !== "VariableDeclarator") return false;
  return declarator.init ? makesRequire(declarator.init) : mayBeRenamed && node.name === "require";
}

function isGlobal(node: Node, name: string): boolean {
  return node.type === "Identifier" && node.name === name && !bindingOf(node, name);
}

/** A global or an import, as opposed to a local that happens to have the name. */
function isGlobalOrImported(node: Node): boolean {
  const binding = node.type === "Identifier" ? bindingOf(node, node.name) : undefined;
  if (!binding || binding.parent.type.startsWith("Import")) return true;
  const declarator = binding.parent.type === "Property" ? binding.parent.parent.parent : binding.parent;
  const init = declarator?.type === "VariableDeclarator" ? declarator.init : null;
  return (
    init !== null && (init.type === "CallExpression" ? isRequire(init.callee, true) : lastName(init) === "process")
  );
}

/** `mayRenameRequire` says whether the file mentions `createRequire`. If it does, any name may stand for `require`. */
export function callReferences(node: TSESTree.CallExpression, mayRenameRequire: boolean): Reference[] {
  const first = node.arguments[0];
  if (!first) return [];
  const callee = unwrap(node.callee);
  if (isRequire(callee, mayRenameRequire))
    return referencesIn(first, "require", namesTakenFrom(node), !isInFunction(node));
  if (node.parent.type === "Decorator") return importedName(callee) === "Component" ? componentReferences(first) : [];
  const method = lastName(callee);
  if (method === "getBuiltinModule") {
    const owner = callee.type === "MemberExpression" ? unwrap(callee.object) : callee;
    const isProcess = isGlobalOrImported(owner) && (owner === callee || lastName(owner) === "process");
    return isProcess ? referencesIn(first, "require", "all").filter(({ fileSet }) => !fileSet) : [];
  }
  if (callee.type !== "MemberExpression" || method === undefined) return [];
  const object = unwrap(callee.object);
  if (isImportMeta(object)) {
    if (method === "glob" || method === "globEager") return globReferences(node.arguments);
    if (method === "webpackContext") return contextReferences(node.arguments);
    return method === "resolve" ? locatingReferences(first, "import") : [];
  }
  if (method === "resolve" || method === "resolveWeak" || method === "context") {
    if (!isRequire(object, mayRenameRequire)) return [];
    return method === "context" ? contextReferences(node.arguments) : locatingReferences(first, "require");
  }
  return MOCK_METHODS.has(method) && isTestRunner(object) ? referencesIn(first, "static", "none") : [];
}

/** The template and style sheets in `@Component({ … })`. Their paths are relative, with or without "./". */
function componentReferences(options: Node): Reference[] {
  const paths = propertiesOf(options).flatMap(([key, value]) =>
    COMPONENT_FILE_KEYS.has(key) ? elementsOf(value) : [],
  );
  return paths
    .flatMap((path) => specifierValuesOf(path))
    .filter(({ texts }) => texts.length === 1 && texts[0] !== "")
    .map(({ texts: [path], node }) => ({
      ...wholeFile(/^\.{0,2}\//.test(path) ? path : `./${path}`),
      span: node.range,
    }));
}

function isTestRunner(node: Node): boolean {
  let start = node;
  // Jest's methods chain, as in `jest.mock("a").mock("b")`.
  while (start.type === "CallExpression" && start.callee.type === "MemberExpression") start = start.callee.object;
  return (
    start.type === "Identifier" && /^(?:vi|vitest|jest)$/.test(importedName(start) ?? "") && isGlobalOrImported(start)
  );
}

/**
 * For `new Worker(new URL("./worker.js", import.meta.url))`. A plain path is left out, since it starts at the page or
 * the working folder and not at this file.
 */
export function workerReferences({ callee, arguments: [first] }: TSESTree.NewExpression): Reference[] {
  const values = first && lastName(callee)?.endsWith("Worker") ? specifierValuesOf(first) : [];
  return values
    .filter(({ isAnchored }) => isAnchored)
    .flatMap((value) => referencesOfValue(value, "import", "none", false));
}
