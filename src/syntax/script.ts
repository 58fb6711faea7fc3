import { isComponent, isDeclaration } from "../base/file-kinds.js";
import { wholeFile, type Reference } from "./reference.js";

/** The code of a file, ready to parse. Offsets in it are those of the file. */
export interface Script {
  readonly code: string;
  readonly language: "jsx" | "ts" | "tsx" | "dts";
  /** What a component has outside its scripts. */
  readonly markup: string;
  /** Vue's `<script src>`. */
  readonly external: readonly Reference[];
}

const FRONTMATTER = /^\s*---[^\S\n]*\n([^]*?\n)?---/d;
const SCRIPT_OR_COMMENT = /<!--[^]*?-->|<script(?=[\s>])((?:"[^"]*"|'[^']*'|[^"'>])*)(?<!\/)>([^]*?)<\/script\s*>/dg;

export function scriptOf(path: string, text: string): Script {
  if (isComponent(path)) return componentScript(path, text);
  const language = isDeclaration(path) ? "dts" : path.endsWith(".tsx") ? "tsx" : /\.[cm]?ts$/.test(path) ? "ts" : "jsx";
  return { code: text, language, markup: "", external: [] };
}

function componentScript(path: string, text: string): Script {
  const frontmatter = path.endsWith(".astro") ? FRONTMATTER.exec(text)?.indices?.[1] : undefined;
  const blocks: [number, number][] = frontmatter ? [frontmatter] : [];
  const external: Reference[] = [];
  let language: Script["language"] = path.endsWith(".astro") ? "ts" : "jsx";
  for (const match of text.matchAll(SCRIPT_OR_COMMENT)) {
    const attributes = match[1];
    if (attributes === undefined || match.index < (frontmatter?.[1] ?? 0)) continue;
    if (/\btype\s*=\s*["']?(?!module|text\/(?:java|type)script)\w/.test(attributes)) continue;
    const lang = /\blang\s*=\s*["']?(tsx|ts|typescript)\b/.exec(attributes)?.[1];
    if (lang !== undefined && language !== "tsx") language = lang === "tsx" ? "tsx" : "ts";
    const source = path.endsWith(".vue") ? /\ssrc\s*=\s*(["'][^"']+["'])/d.exec(attributes) : null;
    if (source) {
      const start = match.indices![1]![0] + source.indices![1]![0];
      external.push({ ...wholeFile(source[1]!.slice(1, -1)), span: [start, start + source[1]!.length] });
    }
    blocks.push(match.indices![2]!);
  }
  let [code, markup] = ["", ""];
  for (const [start, end] of blocks) {
    const between = text.slice(code.length, start);
    markup += between;
    code += between.replace(/[^\n]/g, " ").replace(/ $/, ";") + text.slice(start, end);
  }
  return { code, language, markup: markup + text.slice(code.length), external };
}
