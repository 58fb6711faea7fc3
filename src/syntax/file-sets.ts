// References that name many files at once.
import type { TSESTree } from "@typescript-eslint/utils";
import type { NonEmpty } from "../base/lists.js";
import { constantOf, keyOf, unwrap, type Node } from "./nodes.js";
import type { FileSet, Reference } from "./reference.js";

/** For the fixed parts of a template such as `./pages/${id}.js`. Undefined unless it starts with a folder. */
export function templateSet([first, ...rest]: NonEmpty<string>): FileSet | undefined {
  // What comes before a "!" names webpack loaders.
  const start = first.slice(first.lastIndexOf("!") + 1);
  const slash = start.lastIndexOf("/");
  if (slash <= 0 || start.includes("://")) return undefined;
  return { kind: "template", folder: start.slice(0, slash), texts: [start.slice(slash + 1), ...rest] };
}

function splitGlob(glob: string): [folder: string, glob: string] {
  const wildcard = glob.search(/[*?{[]|[!+@]\(/);
  const slash = glob.lastIndexOf("/", wildcard < 0 ? glob.length : wildcard);
  return [slash === 0 ? "/" : glob.slice(0, Math.max(slash, 0)), glob.slice(slash + 1)];
}

function optionOf(options: Node | undefined, name: string): Node | undefined {
  const properties: readonly Node[] = options?.type === "ObjectExpression" ? options.properties : [];
  return properties.find((each): each is TSESTree.Property => each.type === "Property" && keyOf(each) === name)?.value;
}

function fileSetReference(node: Node, specifier: string, fileSet: FileSet, eager: boolean): Reference {
  return { specifier, span: node.range, names: "all", typeOnly: false, eager, loader: "import", fileSet };
}

/** `import.meta.glob(patterns, options)` */
export function globReferences([patterns, options]: readonly Node[]): Reference[] {
  const list = patterns && unwrap(patterns);
  const globs = (list?.type === "ArrayExpression" ? list.elements : [list]).flatMap((node) => {
    const text = constantOf(node);
    return node && text !== undefined ? [{ node, text }] : [];
  });
  const base = constantOf(optionOf(options, "base"));
  const split = (glob: string): [string, string] =>
    splitGlob(base !== undefined && glob.startsWith(".") ? `${base}/${glob}` : glob);
  const exclusions = globs.filter(({ text }) => text.startsWith("!")).map(({ text }) => split(text.slice(1)));
  const eager = constantOf(optionOf(options, "eager")) === "true";
  return globs
    .filter(({ text }) => !text.startsWith("!"))
    .map(({ node, text }) => {
      const [folder, glob] = split(text);
      return fileSetReference(node, text, { kind: "glob", folder: folder || "/", glob, exclusions }, eager);
    });
}

/** `require.context(folder, recursive, test, mode)`, and `import.meta.webpackContext(folder, options)` */
export function contextReferences([first, second, third, fourth]: readonly Node[]): Reference[] {
  const folder = constantOf(first);
  if (!first || folder === undefined) return [];
  const recursive = constantOf(optionOf(second, "recursive") ?? second) !== "false";
  const filter = optionOf(second, "regExp") ?? third;
  const written = filter?.type === "Literal" && filter.value instanceof RegExp ? filter.value : /./;
  const test = new RegExp(written.source, written.flags.replace(/[gy]/g, ""));
  const isLazy = constantOf(optionOf(second, "mode") ?? fourth)?.startsWith("lazy");
  return [fileSetReference(first, folder, { kind: "context", folder, recursive, test }, !isLazy)];
}
