// The template of a Vue component, which its ESLint parser keeps beside the tree of the script.
import { walk, type Node, type VisitorKeys } from "./nodes.js";

/** The globals that a template can use. Vue takes any other name for a property of the component. */
export const VUE_TEMPLATE_GLOBALS: ReadonlySet<string> = new Set(
  `Array BigInt Boolean console Date decodeURI decodeURIComponent encodeURI encodeURIComponent Error Infinity Intl isFinite
  isNaN JSON Map Math NaN Number Object parseFloat parseInt RegExp Set String Symbol`.split(/\s+/),
);

/** The visitor keys that lead from a Vue template to its expressions. */
const VUE_TEMPLATE_KEYS: VisitorKeys = {
  VElement: ["startTag", "children"],
  VStartTag: ["attributes"],
  VAttribute: ["value"],
  VExpressionContainer: ["expression"],
  VOnExpression: ["body"],
  VForExpression: ["right"],
};

export function walkVueTemplate(
  { templateBody }: Node & { templateBody?: Node },
  keys: VisitorKeys,
  visit: (node: Node) => void,
): void {
  if (templateBody) walk(templateBody, { ...keys, ...VUE_TEMPLATE_KEYS }, visit);
}
