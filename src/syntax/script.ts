import { isComponent, isDeclaration } from "../base/file-kinds.js";
import { blocksIn, frontmatterOf, type ComponentBlock } from "./component-blocks.js";
import { wholeFile, type Reference, type Span } from "./reference.js";

/** The code of a file, ready to parse. Offsets in it are those of the file. */
export interface Script {
  /** The whole file. */
  readonly text: string;
  readonly code: string;
  readonly language: "jsx" | "ts" | "tsx" | "dts";
  /** What a component has outside its scripts. */
  readonly markup: string;
  /** Set if a component's template is in another file, or in a language such as Pug. It may then use any name. */
  readonly hasUnreadTemplate?: boolean;
  /** The files that a component's blocks name, as in `<script src>` and `<style src>`. */
  readonly external: readonly Reference[];
}

export function scriptOf(path: string, text: string): Script {
  if (isComponent(path)) return componentScript(path, text, { withFrontmatter: true });
  const language = isDeclaration(path) ? "dts" : path.endsWith(".tsx") ? "tsx" : /\.[cm]?ts$/.test(path) ? "ts" : "jsx";
  return { text, code: text, language, markup: "", external: [] };
}

/**
 * Only the `<script>` blocks of a component, which Astro's ESLint parser treats as text. It parses the frontmatter
 * itself.
 */
export function scriptWithoutFrontmatter(path: string, text: string): Script {
  return componentScript(path, text, { withFrontmatter: false });
}

function componentScript(path: string, text: string, { withFrontmatter }: { withFrontmatter: boolean }): Script {
  const frontmatter = withFrontmatter ? frontmatterOf(path, text) : undefined;
  const scripts: Span[] = frontmatter ? [frontmatter] : [];
  const external: Reference[] = [];
  let language: Script["language"] = path.endsWith(".astro") ? "ts" : "jsx";
  let hasUnreadTemplate = false;
  for (const block of blocksIn(path, text)) {
    const { name, attributes, content } = block;
    const source = isBundled(path, block) ? attributes.get("src") : undefined;
    if (source?.value && !source.value.startsWith("{"))
      external.push({ ...wholeFile(source.value), span: source.span });
    if (name === "template")
      hasUnreadTemplate ||= attributes.has("src") || (attributes.get("lang")?.value ?? "html") !== "html";
    if (name !== "script") continue;
    const lang = attributes.get("lang")?.value ?? attributes.get("type")?.value ?? "";
    if (/^tsx?$|typescript$/.test(lang) && language !== "tsx") language = lang === "tsx" ? "tsx" : "ts";
    scripts.push(content);
  }
  // The markup becomes spaces, so that offsets stay. A ";" keeps one script from running into the next.
  let code = "";
  let markup = "";
  for (const [start, end] of scripts) {
    const between = text.slice(code.length, start);
    markup += between;
    code += between.replace(/[^\n]/g, " ").replace(/ $/, ";") + text.slice(start, end);
  }
  return { text, code, language, markup: markup + text.slice(code.length), hasUnreadTemplate, external };
}

/**
 * Whether the bundler loads the `src` of a block. The browser loads that of a script in Svelte, and in Astro if the tag
 * has any other attribute.
 */
function isBundled(path: string, { name, attributes }: ComponentBlock): boolean {
  if (path.endsWith(".astro")) return name === "script" && attributes.size === 1;
  return path.endsWith(".vue") || name !== "script";
}
