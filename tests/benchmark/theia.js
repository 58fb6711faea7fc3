// A real TypeScript tree: the sources that the packages of Eclipse Theia publish, laid out as a workspace.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { write } from "./projects.js";

const VERSION = "1.74.1";
/** The version of VS Code's editor that those packages depend on. */
const EDITOR_VERSION = "1.108.201";

/** Each group depends only on itself and on those after it. */
const GROUPS = {
  features: `ai-anthropic ai-chat-ui ai-claude-code ai-code-completion ai-codex ai-copilot ai-core-ui ai-editor
    ai-google ai-history ai-ide ai-llamafile ai-mcp ai-mcp-server ai-mcp-ui ai-ollama ai-openai ai-scanoss ai-terminal bulk-edit
    callhierarchy cli collaboration console debug dev-container editor-preview external-terminal getting-started
    keymaps memory-inspector messages metrics mini-browser navigator notebook plugin plugin-dev plugin-ext
    plugin-ext-headless plugin-ext-vscode plugin-metrics preferences property-view remote remote-wsl scanoss scm scm-extra
    search-in-workspace secondary-window task telemetry terminal terminal-manager test timeline toolbar typehierarchy userstorage
    vsx-registry application-manager bundle-plugin ffmpeg localization-manager ovsx-client`,
  workbench:
    "ai-chat ai-core editor file-search filesystem markers monaco outline-view output process variable-resolver workspace",
  core: "application-package core electron request",
};

/** What the sources import and only Theia's own repository declares. */
const DECLARED_AT_ROOT = `chai electron electron-store esbuild fs-extra jsdom node-pty p-debounce react-dom reflect-metadata temp trash
  trusted-types @vscode/tree-sitter-wasm vscode-languageserver-types vscode-notebook-renderer`;

/** With the workbench on top, each import of it by a feature is a breach. */
export function theia(home, breaches) {
  const root = join(home, "theia");
  if (!existsSync(join(root, "package.json"))) download(root);
  return {
    name: `Theia${breaches ? ", workbench on top" : ""}`,
    root,
    layers: breaches ? ["workbench", "features", "core"] : ["features", "workbench", "core"],
    typescript: true,
    // It reads the npm registry with a CouchDB client.
    more: {
      tests: ["!**/test"],
      exceptions: [{ from: "core/application-package", to: "nano", reason: "No database of its own." }],
    },
  };
}

function download(root) {
  const paths = {};
  mkdirSync(join(root, "node_modules/@theia"), { recursive: true });
  for (const [group, list] of Object.entries(GROUPS)) {
    for (const name of list.split(/\s+/)) {
      const folder = unpack(root, group, name, VERSION);
      const { main } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
      // The packages import each other's build output. These lead every tool to its source.
      paths[`@theia/${name}/lib/*`] = [`./${group}/${name}/src/*`];
      if (main) paths[`@theia/${name}`] = [`./${group}/${name}/${main.replace(/^(?:\.\/)?lib/, "src")}`];
    }
  }
  restoreSources(unpack(root, "core", "monaco-editor-core", EDITOR_VERSION));
  paths["@theia/monaco-editor-core/esm/*"] = ["./core/monaco-editor-core/src/*"];
  paths["@theia/monaco-editor-core"] = ["./core/monaco-editor-core/src/vs/editor/editor.api.ts"];
  write(join(root, "tsconfig.json"), {
    compilerOptions: { module: "preserve", jsx: "react", experimentalDecorators: true, paths },
  });
  write(join(root, "package.json"), {
    private: true,
    type: "module",
    workspaces: Object.keys(GROUPS).map((group) => `${group}/*`),
    devDependencies: Object.fromEntries(DECLARED_AT_ROOT.split(/\s+/).map((name) => [name, "*"])),
  });
}

function unpack(root, group, name, version) {
  const folder = join(root, group, name);
  mkdirSync(folder, { recursive: true });
  const file = execFileSync("npm", ["pack", "--silent", `@theia/${name}@${version}`], { cwd: root, encoding: "utf8" });
  const archive = join(root, file.trim());
  execFileSync("tar", ["-xzf", archive, "-C", folder, "--strip-components=1", "--exclude=package/lib"]);
  rmSync(archive);
  symlinkSync(folder, join(root, "node_modules/@theia", name), "junction");
  return folder;
}

/** The editor's package has its TypeScript inside its source maps. */
function restoreSources(folder) {
  const built = join(folder, "esm");
  for (const path of readdirSync(built, { recursive: true }).filter((each) => /\.(?:js\.map|css)$/.test(each))) {
    const text = readFileSync(join(built, path), "utf8");
    const source = path.endsWith(".css") ? text : JSON.parse(text).sourcesContent[0];
    write(join(folder, "src", path.replace(/\.js\.map$/, ".ts")), source);
  }
  rmSync(built, { recursive: true });
}
