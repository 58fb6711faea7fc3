// One specifier may load a different file under each condition, and each is judged.
import { test } from "vitest";
import { HIGH_LOW, verify } from "./support/tree.js";

const UP = "// breaks: no-reverse-dependency";
const NO = "// breaks: no-forbidden-import";
const [HIGH, LOW] = ["./src/high/a.js", "./src/low/b.js"];

test("each condition of imports that can run is judged", () =>
  verify(HIGH_LOW, {
    "package.json": {
      type: "module",
      imports: {
        "#browser": { browser: HIGH, default: LOW },
        "#nested": { node: { development: HIGH, default: LOW }, default: LOW },
        "#fallback": { node: LOW, default: HIGH },
        "#never": { default: LOW, browser: HIGH },
        "#format": { require: HIGH, import: LOW },
      },
    },
    "src/high/a.js": "",
    "src/low/b.js": "",
    "src/low/a.js": `import "#browser"; ${UP}\nimport "#nested"; ${UP}\nimport "#fallback"; ${UP}\nimport "#never";\nimport "#format";`,
  }));

const WORKSPACE = {
  "package.json": { workspaces: ["app", "kit"] },
  "app/package.json": { name: "app", dependencies: { kit: "*" } },
  "kit/plain.ts": "export const a = 1;",
  "kit/secret.ts": 'import "node:fs"; export const a = 1;',
};
const NO_FS = { forbid: [{ from: "app", packages: "node:fs", transitive: true, reason: "Why." }] };

test.each([
  [{ exports: { types: "./secret.ts", default: "./plain.ts" } }, ""],
  [{ exports: { types: "./plain.ts", worker: "./secret.ts", default: "./plain.ts" } }, NO],
  [{ main: "./plain.ts", browser: "./secret.ts" }, NO],
])("a workspace package with %j loads what can run", (keys, mark) =>
  verify(NO_FS, { ...WORKSPACE, "kit/package.json": { name: "kit", ...keys }, "app/a.ts": `import "kit"; ${mark}` }),
);

test("react-server never reaches a client component", () =>
  verify(NO_FS, {
    ...WORKSPACE,
    "kit/package.json": { name: "kit", exports: { "react-server": "./secret.ts", default: "./plain.ts" } },
    "app/client.ts": '"use client";\nimport "kit";',
    "app/server.ts": `import "kit"; ${NO}`,
  }));
