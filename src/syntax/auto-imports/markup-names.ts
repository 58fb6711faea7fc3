// Finds the names that a component's markup uses, and that neither it nor the component's scripts declare.
import { bindingOf } from "../bindings.js";
import { keyOf, lastName, walk, type Node } from "../nodes.js";
import { parseTree, type Tree } from "../parse.js";
import { scriptOf } from "../script.js";
import { hasTypeKeyword } from "../usage.js";
import { freeNamesIn, type FreeName } from "./free-names.js";
import { loadVueShared, markupOf, type Expression } from "./markup.js";

const WORD = /(?<![\p{ID_Continue}$]|[^.]\.)[\p{ID_Start}$_][\p{ID_Continue}$]*/gu;
/** The functions that declare a Vue component's props, or all of its members. */
const DEFINE_FUNCTION = /^define(?:Props|Component|NuxtComponent)$/;

/**
 * The undeclared names that `isWanted` accepts, and every undeclared tag. `scripts` is the tree of the file's scripts.
 */
export function freeNamesInMarkup(
  path: string,
  text: string,
  scripts: Pick<Tree, "program" | "keys">,
  isWanted: (name: string) => boolean,
): FreeName[] {
  const { tags, expressions } = markupOf(path, text);
  const { camelize, capitalize } = loadVueShared();
  const members = membersOf(scripts);
  const isFree = (name: string): boolean => {
    const declaration = bindingOf(scripts.program, name)?.parent;
    // `import type { Badge }` declares no value, so the tag `<Badge>` is still auto-imported.
    return (
      !members.has(name) && (!declaration || [declaration, declaration.parent ?? declaration].some(hasTypeKeyword))
    );
  };
  const components = tags.filter(({ name }) => isFree(camelize(name)) && isFree(capitalize(camelize(name))));
  const found: FreeName[] = [];
  // Only the first use of a value is reported, so most expressions need no parse.
  const values = new Set<string>();
  const isNew = (name: string): boolean => !values.has(name) && isWanted(name) && isFree(name);
  for (const expression of expressions) {
    for (const each of freeNamesInExpression(expression, isNew)) {
      found.push(each);
      if (each.kind === "value") values.add(each.name);
    }
  }
  return [...components, ...found];
}

function freeNamesInExpression(
  { code, start, parameters }: Expression,
  isWanted: (name: string) => boolean,
): FreeName[] {
  const words = [...code.matchAll(WORD)].filter(([word]) => isWanted(word));
  if (words.length === 0 && !code.includes("resolveComponent")) return [];
  // The expression is parsed as the body of arrow functions, whose parameters are the names that the markup declares.
  const prefix = parameters.map((list) => `(${list})=>`).join("") + "()=>";
  // First as an expression, then as a block: an event handler may be a list of statements.
  for (const [open, close] of ["()", "{}"]) {
    const tree = parseTree(scriptOf("expression.tsx", `${prefix}${open}${code}\n${close}`));
    if (typeof tree === "string") continue;
    const shift = start - prefix.length - 1;
    return freeNamesIn(tree, isWanted)
      .filter(({ span }) => span[0] > prefix.length)
      .map(({ name, kind, span }) => ({ name, kind, span: [span[0] + shift, span[1] + shift] }));
  }
  // It does not parse, so every word that is not a parameter counts as a name.
  const declared = new Set(prefix.match(WORD));
  return words
    .filter(([name]) => !declared.has(name))
    .map(({ 0: name, index }) => ({ name, kind: "value", span: [start + index, start + index + name.length] }));
}

/** The names of a Vue component's props, data and the like: every key in what defines it, and in the types named there. */
function membersOf({ program, keys }: Pick<Tree, "program" | "keys">): Set<string | undefined> {
  const definitions = new Set<Node>();
  const types = new Map<string, Node>();
  walk(program, keys, (node) => {
    if (node.type === "TSInterfaceDeclaration" || node.type === "TSTypeAliasDeclaration") types.set(node.id.name, node);
    const isDefinition = node.type === "CallExpression" && DEFINE_FUNCTION.test(lastName(node.callee) ?? "");
    if (isDefinition || node.type === "ExportDefaultDeclaration") definitions.add(node);
  });
  const members = new Set<string | undefined>();
  for (const definition of definitions) {
    walk(definition, keys, (node) => {
      const type = node.type === "Identifier" ? types.get(node.name) : undefined;
      if (type) definitions.add(type);
      if ("key" in node && "computed" in node) members.add(keyOf(node as Parameters<typeof keyOf>[0]));
      // As in `props: ["total"]`.
      if (node.type === "Literal" && node.parent.type === "ArrayExpression") members.add(String(node.value));
    });
  }
  return members;
}
