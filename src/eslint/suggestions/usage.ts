import type { Rule } from "eslint";
import { isComponent } from "../../base/file-kinds.js";
import type { Node } from "../../syntax/nodes.js";
import { scriptOf } from "../../syntax/script.js";

export type Usage = "unused" | "type" | "value";

/** Names that JSX may use without a mention. */
const JSX_FACTORY = /^(?:React|preact|h|m|jsx|jsxs|createElement|Fragment)$/;

/** Whether a type stands where a decorator's metadata turns it into a value. */
function isInMetadata(type: Node): boolean {
  const isDecorated = (node: Node | undefined): boolean =>
    node !== undefined && "decorators" in node && node.decorators?.length > 0;
  for (let node = type.parent; node && node.type !== "BlockStatement"; node = node.parent) {
    if (node.type === "PropertyDefinition" || node.type === "AccessorProperty") return isDecorated(node);
    if (node.type !== "MethodDefinition") continue;
    const owner = node.kind === "constructor" ? node.parent.parent : node;
    return (
      isDecorated(owner) ||
      node.value.params.some((param) => isDecorated(param) || ("parameter" in param && isDecorated(param.parameter)))
    );
  }
  return false;
}

function isTypeUse(identifier: Node): boolean {
  let user = identifier.parent!;
  while (user.type === "TSQualifiedName" || user.type === "MemberExpression") user = user.parent;
  if (user.type === "ExportSpecifier") return user.exportKind === "type" || user.parent.exportKind === "type";
  return /^TS(?:TypeReference|TypeQuery|ClassImplements|InterfaceHeritage)$/.test(user.type) && !isInMetadata(user);
}

/** How a file uses what one specifier binds. In doubt, it is as a value. */
export function usageOf({ sourceCode, filename }: Rule.RuleContext, specifier: Node): Usage {
  const [variable] = sourceCode.getDeclaredVariables(specifier as Rule.Node);
  if (!variable || variable.references.some(({ identifier }) => !isTypeUse(identifier as Node))) return "value";
  const { name } = variable;
  const jsxNames = sourceCode.ast.tokens.filter(({ type }) => type === "JSXIdentifier");
  const hasJsx = jsxNames.length > 0 || sourceCode.text.includes("</>");
  if (jsxNames.some(({ value }) => value === name) || (hasJsx && JSX_FACTORY.test(name))) return "value";
  if (isComponent(filename)) {
    // Markup may spell a name with hyphens, and Svelte reads a store as `$name`.
    const markup = scriptOf(filename, sourceCode.text).markup.replaceAll("-", "").toLowerCase();
    if (markup.includes(name.toLowerCase()) || sourceCode.text.includes(`$${name}`)) return "value";
  }
  const mentions = sourceCode
    .getAllComments()
    .filter(({ value }) => value.includes("@") && value.split(/[^\p{ID_Continue}$]+/u).includes(name));
  if (mentions.some(({ value }) => value.includes("@jsx"))) return "value";
  return variable.references.length > 0 || mentions.length > 0 ? "type" : "unused";
}
