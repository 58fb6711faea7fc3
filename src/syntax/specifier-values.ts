// What the argument of `import()` or `require()` can be, as far as the file itself tells.
import { posix } from "node:path";
import type { TSESTree } from "@typescript-eslint/utils";
import { lastOf, type NonEmpty } from "../base/lists.js";
import { bindingOf } from "./bindings.js";
import { constantBehind } from "./literals.js";
import { keyOf, lastName, partsOfTemplate, unwrap, type Node } from "./nodes.js";

/** One value of an expression. */
export interface SpecifierValue {
  /** Its fixed parts, with a computed one between each two: ["./pages/", ".js"] for `./pages/${id}.js`. */
  readonly texts: NonEmpty<string>;
  /** Whether it starts at the file's own path, as with `__dirname` or `import.meta.url`. */
  readonly isAnchored: boolean;
  /** Where it is written. */
  readonly node: Node;
}

type Value = Omit<SpecifierValue, "node"> & { readonly node?: Node };

const MAX_VALUES = 64;
const MAX_STEPS = 500;
const RELATIVE = /^\.\.?(?:\/|$)/;
const COMPUTED: Value = { texts: ["", ""], isAnchored: false };
const OWN_FOLDER: Value = { texts: ["."], isAnchored: true };
/** The name makes no difference, since only the file's folder is ever taken from it. */
const OWN_FILE: Value = { texts: ["./file"], isAnchored: true };
const OWN_PLACES: ReadonlyMap<string, Value> = new Map([
  ["__dirname", OWN_FOLDER],
  ["__filename", OWN_FILE],
  ["import.meta.dirname", OWN_FOLDER],
  ["import.meta.filename", OWN_FILE],
  ["import.meta.url", OWN_FILE],
]);

export function specifierValuesOf(argument: Node): SpecifierValue[] {
  return new Evaluator()
    .valuesOf(argument)
    .filter((value) => value !== OWN_FILE)
    .map(({ texts: [first, ...rest], isAnchored, node = argument }) => {
      const start = isAnchored && RELATIVE.test(first) ? asRelative(posix.normalize(first)) : first;
      return { texts: [start, ...rest], isAnchored, node };
    });
}

function asRelative(path: string): string {
  return RELATIVE.test(path) ? path : `./${path}`;
}

function constant(text: string): Value {
  return { texts: [text], isAnchored: false };
}

function concat(first: Value, second: Value): Value {
  if (first.texts.length === 1 && first.texts[0] === "" && !first.isAnchored) return second;
  // `file://${__dirname}` is that folder too. After any other text, `__dirname` is just an unknown value.
  if (second.isAnchored) return /^file:\/*$/.test(first.texts.join("*")) ? second : concat(first, COMPUTED);
  const [head, ...tail] = second.texts;
  const joined = lastOf(first.texts) + head;
  const [start, ...middle] = first.texts.slice(0, -1);
  const texts: Value["texts"] = start === undefined ? [joined, ...tail] : [start, ...middle, joined, ...tail];
  return { texts, isAnchored: first.isAnchored };
}

class Evaluator {
  /** Bounds the work: constants may refer to each other in a loop, and an expression may be of any length. */
  #steps: number = 0;

  valuesOf(wrapped: Node): Value[] {
    const node = unwrap(wrapped);
    if (node.type === "Literal") return [constant(String(node.value))];
    if (++this.#steps > MAX_STEPS) return [COMPUTED];
    switch (node.type) {
      case "TemplateLiteral":
        return this.#joined(partsOfTemplate(node));
      case "BinaryExpression":
        return node.operator === "+" ? this.#joined(operandsOf(node)) : [COMPUTED];
      case "ConditionalExpression":
        return this.#eitherOf([node.consequent, node.alternate]);
      case "LogicalExpression":
        return this.#eitherOf(node.operator === "&&" ? [node.right] : [node.left, node.right]);
      case "Identifier":
        return this.#ofName(node);
      case "MemberExpression":
        return this.#ofMember(node);
      case "CallExpression":
      case "NewExpression":
        return this.#ofCall(node);
      default:
        return [COMPUTED];
    }
  }

  #eitherOf(nodes: readonly Node[]): Value[] {
    return nodes.flatMap((node) => this.valuesOf(node).map((value) => ({ node, ...value })));
  }

  #joined(parts: readonly (Node | string)[]): Value[] {
    let values = [constant("")];
    for (const part of parts) {
      const next = typeof part === "string" ? [constant(part)] : this.valuesOf(part);
      const choices = values.length * next.length > MAX_VALUES ? [COMPUTED] : next;
      values = values.flatMap((first) => choices.map((second) => ({ ...concat(first, second), node: undefined })));
    }
    return values;
  }

  #ofName(node: TSESTree.Identifier): Value[] {
    const value = constantBehind(node);
    if (value) return this.valuesOf(value);
    return [bindingOf(node, node.name) ? COMPUTED : (OWN_PLACES.get(node.name) ?? COMPUTED)];
  }

  #ofMember(node: TSESTree.MemberExpression): Value[] {
    const object = unwrap(node.object);
    const key = keyOf(node);
    if (object.type === "MetaProperty") return [OWN_PLACES.get(`import.meta.${key}`) ?? COMPUTED];
    const owner = object.type === "Identifier" ? constantBehind(object) : object;
    if (owner?.type === "ArrayExpression" || owner?.type === "ObjectExpression") {
      const members =
        owner.type === "ArrayExpression"
          ? [...owner.elements.entries()]
          : owner.properties.map((each) => (each.type === "Property" ? ([keyOf(each), each.value] as const) : []));
      return this.#eitherOf(
        members.flatMap(([name, value]) => (value && (key === undefined || key === String(name)) ? value : [])),
      );
    }
    return key === "href" || key === "pathname" ? this.#anchored(this.valuesOf(object)) : [COMPUTED];
  }

  #ofCall({ callee, arguments: [first, ...rest] }: TSESTree.CallExpression | TSESTree.NewExpression): Value[] {
    const name = lastName(callee);
    if (name === "toString" && callee.type === "MemberExpression") return this.#anchored(this.valuesOf(callee.object));
    if (!first) return [COMPUTED];
    if (name === "URL" && rest[0]) return this.valuesOf(rest[0]).includes(OWN_FILE) ? this.#ofUrl(first) : [COMPUTED];
    if (name === "join" || name === "resolve")
      return this.#anchored(this.#joined([first, ...rest.flatMap((part) => ["/", part])]));
    if (name === "dirname") return this.#anchored(this.#joined([first, "/.."]));
    return /^(?:URL|fileURLToPath|pathToFileURL)$/.test(name ?? "") ? this.#anchored(this.valuesOf(first)) : [COMPUTED];
  }

  /**
   * In `new URL(path, import.meta.url)`, "a.js" means "./a.js". Bundlers also take an alias or a package there, so only
   * what looks like a file's name gets the "./".
   */
  #ofUrl(written: Node): Value[] {
    return this.#eitherOf([written]).map(({ texts: [first, ...rest], node }) => {
      const isFileName = /^[\w-]+(?:\/[\w.-]+)*\.\w+$/.test(first);
      return { texts: [isFileName ? `./${first}` : first, ...rest], isAnchored: true, node };
    });
  }

  /** Keeps the paths that start at this file. Any other starts at the working folder, which is unknown. */
  #anchored(values: readonly Value[]): Value[] {
    return values.map((value) => (value.isAnchored ? value : COMPUTED));
  }
}

/** The parts of `a + b + c`, found without recursion. */
function operandsOf(sum: Node): Node[] {
  const operands: Node[] = [];
  let left = sum;
  for (; left.type === "BinaryExpression" && left.operator === "+"; left = left.left) operands.push(left.right);
  return [left, ...operands.reverse()];
}
