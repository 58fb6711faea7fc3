// Finds the files and packages that a test mocks or spies on. An edit that imports the same function from another file
// would bypass the mock.
import { bindingOf } from "./bindings.js";
import { constantOf, keyOf, lastName, walk, type Node } from "./nodes.js";
import type { Tree } from "./parse.js";

/** The functions that mock or spy in Jest, Vitest, node:test, Bun, Sinon, testdouble, esmock and proxyquire. */
const MOCK_FUNCTION =
  /^(?:\w*[mM]ock(?:Module|Require)?|module|method|spy(?:On\w*)?|stub|replace(?:Esm|Property)?|proxyquire)$/;

interface Mock {
  readonly specifier: string;
  /** For a key of `proxyquire("./a", { "./b": fake })`: the file whose import it is, here "./a". */
  readonly within?: string;
}

/** False for most files, which then need no parse. */
export function mayMock(code: string): boolean {
  return /mock|spy|stub|testdouble|proxyquire|replace(?:Esm|Property)|td\.replace/i.test(code);
}

/** False if the file names no mock by a string, as `vi.mock("./a")` does. It can then mock only what it imports. */
export function mayMockByString(code: string): boolean {
  return /mock(?:Module|Require|\.module)?\s*[(<]|testdouble|proxyquire|replaceEsm|td\.replace/i.test(code);
}

export function mocksIn({ program, keys, nodes }: Tree): Mock[] {
  const imported = new Map([...nodes].map(([{ specifier }, node]) => [node, specifier]));
  /** From a string, an `import()`, or the name of what is imported. */
  const specifierIn = (node: Node): string | undefined => {
    if (node.type === "AwaitExpression") return specifierIn(node.argument);
    if (node.type !== "Identifier") return imported.get(node) ?? constantOf(node);
    const declaration = bindingOf(node, node.name)?.parent;
    if (declaration?.type !== "VariableDeclarator") return declaration?.parent && imported.get(declaration.parent);
    return declaration.init && declaration.init.type !== "Identifier" ? specifierIn(declaration.init) : undefined;
  };
  const mocks: Mock[] = [];
  walk(program, keys, (node) => {
    if (node.type !== "CallExpression" || !MOCK_FUNCTION.test(lastName(node.callee) ?? "")) return;
    const [first, second] = node.arguments;
    const specifier = first && specifierIn(first);
    if (specifier === undefined) return;
    mocks.push({ specifier });
    for (const property of second?.type === "ObjectExpression" ? second.properties : []) {
      const key = property.type === "Property" ? keyOf(property) : undefined;
      if (key !== undefined) mocks.push({ specifier: key }, { specifier: key, within: specifier });
    }
  });
  return mocks;
}
