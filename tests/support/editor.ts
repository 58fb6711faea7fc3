// The editor's side of the protocol, talking to VS Code's own ESLint server.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-jsonrpc/node.js";
import { onTestFinished } from "vitest";
import { REPOSITORY } from "./tree.js";

const SERVER = join(REPOSITORY, "node_modules/vscode-langservers-extracted/bin/vscode-eslint-language-server");
const SETTINGS = {
  validate: "on",
  packageManager: "npm",
  useESLintClass: true,
  experimental: { useFlatConfig: false },
  nodePath: null,
  run: "onType",
  quiet: false,
  onIgnoredFiles: "off",
  options: {},
  format: false,
  rulesCustomizations: [],
  problems: { shortenToSingleLine: false },
  codeActionOnSave: { enable: false, mode: "all" },
  codeAction: {
    disableRuleComment: { enable: true, location: "separateLine", commentStyle: "line" },
    showDocumentation: { enable: true },
  },
  workingDirectory: { mode: "location" },
};

class Document {
  version = 1;

  constructor(connection, uri, text) {
    Object.assign(this, { connection, uri, text });
  }

  offsetOf({ line, character }) {
    return this.text.split("\n", line).reduce((sum, before) => sum + before.length + 1, character);
  }

  /** Changes the buffer, and not the file. */
  async type(text) {
    this.text = text;
    await this.connection.sendNotification("textDocument/didChange", {
      textDocument: { uri: this.uri, version: ++this.version },
      contentChanges: [{ text }],
    });
  }

  async apply([{ range, newText }]) {
    await this.type(
      this.text.slice(0, this.offsetOf(range.start)) + newText + this.text.slice(this.offsetOf(range.end)),
    );
  }

  async diagnostics() {
    return (await this.connection.sendRequest("textDocument/diagnostic", { textDocument: { uri: this.uri } })).items;
  }

  /** Each diagnostic as its rule and the text that it underlines. */
  async squiggles() {
    return (await this.diagnostics()).map(({ code, range }) => [
      code?.replace("layer-boundaries/", ""),
      this.text.slice(this.offsetOf(range.start), this.offsetOf(range.end)),
    ]);
  }

  async suggestions(diagnostic) {
    const actions = await this.connection.sendRequest("textDocument/codeAction", {
      textDocument: { uri: this.uri },
      range: diagnostic.range,
      context: { diagnostics: [diagnostic] },
    });
    return actions.filter(({ command }) => command.command === "eslint.applySuggestion");
  }
}

/** Opens a tree as the workspace folder. The server takes ESLint from the tree's `node_modules`. */
export async function openEditor(tree, settings = {}) {
  const server = spawn(process.execPath, [SERVER, "--stdio"], { cwd: tree.root, stdio: ["pipe", "pipe", "inherit"] });
  const closed = once(server, "close");
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  server.on("close", () => connection.dispose());
  onTestFinished(async () => {
    server.kill();
    await closed;
  });

  const documents = new Map();
  const workspaceFolder = { uri: pathToFileURL(tree.root).href, name: "project" };
  connection.onRequest("workspace/configuration", ({ items }) =>
    items.map(() => ({ ...SETTINGS, workspaceFolder, ...settings })),
  );
  connection.onRequest("workspace/applyEdit", async ({ edit }) => {
    for (const { textDocument, edits } of edit.documentChanges) await documents.get(textDocument.uri).apply(edits);
    return { applied: true };
  });
  connection.listen();
  await connection.sendRequest("initialize", {
    processId: process.pid,
    rootUri: workspaceFolder.uri,
    workspaceFolders: [workspaceFolder],
    capabilities: { workspace: { configuration: true, applyEdit: true } },
  });
  await connection.sendNotification("initialized", {});

  return {
    async open(name, text = readFileSync(tree.path(name), "utf8")) {
      const { href: uri } = pathToFileURL(tree.path(name));
      const extension = name.split(".").at(-1);
      const languageId = { ts: "typescript", js: "javascript" }[extension] ?? extension;
      documents.set(uri, new Document(connection, uri, text));
      await connection.sendNotification("textDocument/didOpen", {
        textDocument: { uri, languageId, version: 1, text },
      });
      return documents.get(uri);
    },
    choose: ({ command }) => connection.sendRequest("workspace/executeCommand", command),
  };
}
