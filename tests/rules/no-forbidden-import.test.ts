import { describe, expect, test } from "vitest";
import { expectCheckToAgree } from "../support/cli.js";
import { HIGH_LOW, project, verify, letTimePass } from "../support/tree.js";

const NO = "// breaks: no-forbidden-import";
const forbid = (...entries) => ({ forbid: entries.map((entry) => ({ reason: "Why.", ...entry })) });
const PACKAGES = { "package.json": { dependencies: { router: "1", sdk: "1", "@sdk/core": "1", "@sdk/types": "1" } } };

describe("pairs", () => {
  test("the message names the target, and ends with the reason and not the layer's description", async () => {
    const layers = [{ name: "all", files: "src", description: "Everything." }];
    const messages = await verify(
      { layers, ...forbid({ from: "src/**/domain", to: ["src/**/db", "!**/*.port.ts"], reason: "Use a port." }) },
      { "src/a/domain/a.ts": `import "../db/a.port";\nimport "../db/store"; ${NO}`, "src/a/db/a.port.ts": "" },
    );
    expect(messages).toEqual(["src/a/domain/a.ts imports src/a/db/store, which is forbidden. Use a port."]);
  });

  test("without from, it holds for every file that to does not cover", () =>
    verify(forbid({ to: ["src/old", "!src/old/bridge.ts"] }), {
      "src/old/a.ts": 'import "./b";',
      "src/old/b.ts": "",
      "src/old/bridge.ts": `import "./b"; ${NO}`,
      "tool.ts": `import "./src/old/bridge";\nimport "./src/old/a"; ${NO}`,
      "src/a.test.ts": 'import "./old/a";',
    }));

  test("a placeholder has one value, in a ! pattern and beside a wildcard too", () =>
    verify(forbid({ from: "src/<part>", to: ["src/*", "!src/<part>", "src/<part>/<part>-*.ts"] }), {
      "src/my-cart/a.ts": `import "./b";\nimport "./my-cart-entry"; ${NO}\nimport "../user/a"; ${NO}`,
      "src/my-cart/b.ts": "",
      "src/user/my-cart-entry.ts": "",
      "src/user/a.ts": 'import "./my-cart-entry";',
    }));

  test("files of one folder differ where a pattern reads their names", () =>
    verify(forbid({ from: ["src/**/*.view.ts", "lib/**/*.js", "!**/free.*"], to: "db" }), {
      "src/a.ts": 'import "../db/a";',
      "src/b.view.ts": `import "../db/a"; ${NO}`,
      "src/c.ts": 'import "../db/a";',
      "lib/a.ts": 'import "../db/a";',
      "lib/b.js": `import "../db/a"; ${NO}`,
      "lib/free.js": 'import "../db/a";',
    }));

  test("packages take wildcards, !, built-ins and advice", async () => {
    const packages = { "@sdk/*": "", "!@sdk/types": "", "@sdk/types/secret": "", fs: "Take the text." };
    const messages = await verify(forbid({ from: "src", packages }), {
      ...PACKAGES,
      "src/a.ts": `import "@sdk/core/a"; ${NO}
        import "@sdk/types";
        import "@sdk/types/secret.js"; ${NO}
        import "@sdk/types/secret"; ${NO}
        import "node:fs/promises"; ${NO}`,
    });
    expect(messages.at(-1)).toMatch(/the built-in "node:fs\/promises", which is forbidden. Take the text. Why.$/);
  });

  test("a workspace package is forbidden by its name however it is imported, but not within itself", () =>
    verify(forbid({ packages: "kit" }), {
      "package.json": { workspaces: ["*"] },
      "kit/package.json": { name: "kit", exports: { ".": "./a.ts", "./b": "./b.ts" } },
      "kit/a.ts": 'import "./b";\nimport "kit/b";',
      "kit/b.ts": "",
      "app/package.json": { name: "app" },
      "app/a.ts": `import "kit"; ${NO}\nimport "../kit/b"; ${NO}`,
    }));

  test.each([
    [{ allow: "types" }, [false, true, true, true]],
    [{ allow: "lazy" }, [true, false, false, true]],
    [{ allow: ["types", "lazy"] }, [false, false, false, true]],
  ])("%j", (settings, breaks) => {
    const lines = [
      'import type { A } from "../pages/a";',
      'const a = () => import("../pages/a");',
      'import.meta.glob("../pages/*.ts");',
      'import.meta.glob("../pages/*.ts", { eager: true });',
    ];
    const text = lines.map((line, index) => (breaks[index] ? `${line} ${NO}` : line)).join("\n");
    return verify(forbid({ from: "shell", to: "pages", ...settings }), { "pages/a.ts": "", "shell/a.ts": text });
  });

  test("checkTypeImports frees types, and mayImportTypes does not", async () => {
    const entry = forbid({ from: "src/low", to: "src/high" });
    const text = 'import type { A } from "../high/a";';
    await verify({ ...entry, checkTypeImports: false }, { "src/low/a.ts": text });
    const layers = HIGH_LOW.layers.map((layer) => ({ ...layer, mayImportTypes: "*" }));
    await verify({ ...entry, layers }, { "src/low/a.ts": `${text} ${NO}` });
  });

  test("only the files that an item holds for answer to no-unresolved-import", () =>
    verify(forbid({ from: "src", packages: "sdk" }), {
      "src/a.ts": 'import "@alias/a"; // breaks: no-unresolved-import',
      "lib/a.ts": 'import "@alias/a";',
      "src/z.ts": 'import "@alias/a"; // breaks: no-unresolved-import',
    }));

  test("a call without layers has no say on who may use the database", () =>
    verify(
      [
        { layers: [HIGH_LOW.layers[0], { ...HIGH_LOW.layers[1], database: true }] },
        { ...forbid({ packages: "sdk" }), database: { files: "src/high" } },
      ],
      { "package.json": { dependencies: { pg: "8" } }, "src/high/a.ts": 'import "pg"; // breaks: no-direct-db' },
    ));
});

describe("warn", () => {
  test("it is a warning, and hides no error behind the same import", async () => {
    const tree = project(
      { ...HIGH_LOW, ...forbid({ to: "src/all.ts", warn: true }) },
      {
        "src/all.ts": 'export * from "./high/a";\nexport * from "./low/b";',
        "src/high/a.ts": "export const high = 1;",
        "src/low/b.ts": "export const low = 1;",
        "src/low/a.ts": `import { high } from "../all"; // breaks: no-reverse-dependency
          import { low } from "../all"; // breaks: no-discouraged-import`,
      },
    );
    expect((await tree.verify()).map(({ severity }) => severity)).toEqual([2, 1]);
  });
});

describe("names", () => {
  const CONFIG = forbid({ from: "src", packages: "router", names: "useParams" });
  const BREAKS = [
    'import { useParams as own } from "router";',
    'import router from "router"; router.useParams();',
    'import { default as router } from "router"; router?.["useParams"]();',
    'import * as router from "router"; const { useParams } = router;',
    'import * as router from "router"; const { Link, ...rest } = router;',
    'import * as router from "router"; router.default.useParams();',
    'import * as router from "router"; router[name]();',
    'import * as router from "router"; use(router);',
    'import * as router from "router"; use({ router });',
    'import * as router from "router"; export { router };',
    'import * as router from "router"; <router.useParams />;',
    'import * as router from "router"; let a: router.useParams;',
    'import router = require("router"); (router as any).useParams();',
    'const router = require("router"); router.useParams();',
    'export const router = require("router");',
    'require("router").useParams();',
    'const router = await import("router"); router.useParams();',
    'import("router").then((router) => router.useParams());',
    'use(import("router"));',
    'export * from "router";',
    'export * as router from "router";',
    'export { default } from "router";',
  ];
  const PASSES = [
    'import "router";',
    'import { Link } from "router"; use(Link);',
    'import router from "router"; router(); new router(); router.Link(); use({ router: 1 }, a.router);',
    'import Router from "router"; <Router><Router.Link /></Router>;',
    'import * as router from "router"; const { Link } = router; (router) => router.useParams();',
    'const router = require("router"); router.Link();',
    'const { default: router } = await import("router"); router.Link();',
    'import("router").then((router) => router.Link());',
    'export { Link } from "router";',
  ];

  test("an object counts by the members that are read, or whole if it is passed on, in check too", async () => {
    const lines = [...BREAKS.map((line) => `${line} ${NO}`), ...PASSES];
    const tree = project(CONFIG, {
      ...PACKAGES,
      ...Object.fromEntries(lines.map((line, n) => [`src/${n}.tsx`, line])),
    });
    await tree.verify();
    await expectCheckToAgree(tree);
  });

  test.each(["vue", "svelte"])("the markup of a %s file reads members too", async (kind) => {
    const markup = (code) =>
      kind === "vue" ? `<template><p :title="${code}" /></template>` : `<p title={${code}}></p>`;
    const script = (mark) => `<script setup>\nimport * as router from "router"; ${mark}\n</script>\n`;
    const tree = project(CONFIG, {
      ...PACKAGES,
      [`src/A.${kind}`]: script(NO) + markup("router.useParams()"),
      [`src/B.${kind}`]: script("") + markup("router.Link"),
    });
    await tree.verify();
    await expectCheckToAgree(tree);
  });

  test("a name is followed through a barrel, under another name too", () =>
    verify(CONFIG, {
      ...PACKAGES,
      "lib/named.ts": 'export { useParams as params, Link } from "router";',
      "lib/star.ts": 'export * from "router";',
      "src/a.ts": `import { Link } from "../lib/named";
        import { params } from "../lib/named"; ${NO}
        import { Link as Other } from "../lib/star";
        import { useParams } from "../lib/star"; ${NO}
        import * as star from "../lib/star"; star.Link();
        import * as named from "../lib/named"; named.params(); ${NO}`,
    }));

  test("export * counts only for a file that has the name", () =>
    verify(forbid({ to: "api", names: "raw" }), {
      "api/low.ts": "export const raw = 1;",
      "api/high.ts": "export const safe = 1;",
      "all.ts": `export * from "./api/high";\nexport * from "./api/low"; ${NO}`,
    }));
});

describe("through files in no layer", () => {
  const FILES = {
    "db/store.ts": "export const store = 1; export type Row = 1;",
    "lib/money.ts": 'import { store } from "../db/store"; export const money = store;',
    "lib/index.ts": 'export * from "./money";\nexport * from "./inner";',
    "lib/inner.ts": 'import { store } from "../db/store"; export { store }; export type { Row } from "../db/store";',
    "lib/old.cjs": 'module.exports = require("../db/store");',
  };
  const ENTRY = { from: "src", to: "db" };

  test("only a re-exported name leads to its origin", async () => {
    const [message] = await verify(forbid({ ...ENTRY, allow: "types" }), {
      ...FILES,
      "src/a.ts": `import { money, Row } from "../lib";
        import { store } from "../lib"; ${NO}
        import * as all from "../lib"; ${NO}
        const { store: old } = require("../lib/old.cjs"); ${NO}`,
    });
    expect(message).toContain("imports db/store.ts through lib/index.ts → lib/inner.ts");
  });

  test.each([
    ["checkIndirect is off", { ...forbid(ENTRY), checkIndirect: false }],
    ["the barrel is in a layer", { ...forbid(ENTRY), layers: [{ name: "lib", files: "lib" }] }],
    ["a ! of to takes it out", forbid({ ...ENTRY, to: ["db", "lib/inner.ts", "!**/inner.ts"] })],
    ["a ! of from takes it out", forbid({ ...ENTRY, from: [".", "!lib"] })],
  ])("not if %s", (_, config) => verify(config, { ...FILES, "src/a.ts": 'import { store } from "../lib";' }));

  test("a barrel that from covers answers for itself, unless it gets no reports", async () => {
    const files = (inBarrel, inUser) => ({
      "db/a.ts": "export const a = 1;",
      "src/all.ts": `export * from "../db/a"; ${inBarrel}`,
      "src/use.ts": `import { a } from "./all"; ${inUser}`,
    });
    await verify(forbid(ENTRY), files(NO, ""));
    await verify({ ...forbid(ENTRY), ignore: "src/all.ts" }, files("", NO));
  });

  test("a barrel that cannot be read, or that leads nowhere, is reported", async () => {
    const tree = project(forbid(ENTRY), {
      "lib/broken.ts": "export { a from",
      "lib/lost.ts": 'export * from "@alias/a";',
      "src/a.ts": `import { a } from "../lib/broken"; // breaks: no-unresolved-import
        import { b } from "../lib/lost"; // breaks: no-unresolved-import`,
    });
    await tree.verify({ only: ["src/a.ts"] });
  });
});

describe("transitive", () => {
  const CLIENT = {
    from: "directive:use client",
    packages: "server-only",
    transitive: { except: "directive:use server" },
  };
  const SERVER = { "tsconfig.json": {}, "secret.ts": 'import "server-only"; export class Key {}' };
  const client = (text) => `"use client";\n${text}`;

  test("the message has the shortest chain, through layered files too", async () => {
    const messages = await verify(
      { layers: [{ name: "lib", files: "lib" }], ...forbid(CLIENT) },
      {
        ...SERVER,
        "package.json": { dependencies: { "server-only": "0" } },
        "lib/a.ts": 'import "./long"; import "./short";',
        "lib/long.ts": 'import "./short"; import "./a";',
        "lib/short.ts": 'require("../secret");',
        "view.ts": client(`import "./lib/a"; ${NO}`),
      },
    );
    expect(messages).toEqual([
      'view.ts loads the package "server-only" through lib/a.ts → lib/short.ts → secret.ts, which is forbidden. Why.',
    ]);
  });

  test.each([
    ['import type { Key } from "./secret";', {}, false],
    ['import { Key } from "./secret"; let a: Key;', {}, false],
    ['import { Key } from "./secret";', {}, false],
    ['import { Key } from "./secret"; new Key();', {}, true],
    ['import { Key } from "./secret"; let a: Key;', { verbatimModuleSyntax: true }, true],
    ['import { type Key } from "./secret";', { verbatimModuleSyntax: true }, true],
    ['import type {} from "server-only";', {}, false],
    ['export const later = () => import("./secret");', {}, true],
    ['require.resolve("./secret"); import text from "./secret.ts?raw"; use(text);', {}, false],
  ])("%s under %j loads it: %s", (line, compilerOptions, loads) =>
    verify(forbid(CLIENT), {
      ...SERVER,
      "tsconfig.json": { compilerOptions },
      "between.ts": line,
      "direct.ts": client(`${line} ${loads ? NO : ""}`),
      "far.ts": client(`import "./between"; ${loads ? NO : ""}`),
    }),
  );

  test("lazy is free at every link, and except is neither judged nor entered", () =>
    verify(forbid({ ...CLIENT, to: "action.ts", allow: "lazy" }), {
      ...SERVER,
      "later.ts": 'export const later = () => import("./secret");',
      "action.ts": `// An action.\r\n"use strict"\r\n'use server'\r\nimport "./secret";`,
      "late.ts": 'import "./secret";\n"use server";',
      "a.ts": client(`import "./later";\nimport "./action";\nimport("./secret");\nimport "./late"; ${NO}`),
    }));

  test("a file that from covers answers for itself", () =>
    verify(forbid(CLIENT), {
      ...SERVER,
      "a.ts": client('import "./between";'),
      "between.ts": 'import "./b";',
      "b.ts": client(`import "./secret"; ${NO}`),
    }));

  test("an exception for one target hides no other, behind it or beside it", () =>
    verify(
      {
        ...forbid({ from: "ui", to: "server", transitive: true }),
        exceptions: [{ from: "ui", to: ["server/known.ts", "server/alone.ts"], reason: "Known." }],
      },
      {
        "server/alone.ts": "",
        "server/known.ts": 'import "./new";',
        "server/new.ts": "",
        "lib/a.ts": 'import "../server/alone";',
        "lib/b.ts": 'import "../server/known";',
        "lib/c.ts": 'import "../server/alone"; import "../server/new";',
        "ui/a.ts": `import "../lib/a";\nimport "../lib/b"; ${NO}\nimport "../lib/c"; ${NO}`,
      },
    ));

  test("what cannot be read or resolved on the way is reported", async () => {
    const tree = project(forbid(CLIENT), {
      "a.ts": client(
        `import "./one"; // breaks: no-unresolved-import\nimport "./two"; // breaks: no-unresolved-import`,
      ),
      "one.ts": 'import "./broken";',
      "broken.ts": "const = ;",
      "two.ts": 'import "@alias/a";',
    });
    const [first] = await tree.verify({ only: ["a.ts"] });
    expect(first.message).toMatch(/"broken.ts" through one.ts, which cannot be checked. That file cannot be parsed/);
  });

  test("it ends on a ring of 10,000 files", { timeout: 120_000 }, async () => {
    const ring = Array.from({ length: 10_000 }, (_, n) => [`lib/${n}.js`, `import "./${(n + 1) % 10_000}.js";`]);
    const tree = project(forbid(CLIENT), {
      ...Object.fromEntries(ring),
      "lib/9999.js": 'import "./0.js"; import "server-only";',
      "a.js": client(`import "./lib/0.js"; ${NO}`),
    });
    const [{ message }] = await tree.verify({ only: ["a.js"] });
    expect(message).toContain("lib/4.js → (9990 more) → lib/9995.js");
  });

  test("an editor sees an unsaved directive, and a saved change far away", async () => {
    const tree = project(forbid(CLIENT), { "a.ts": "", "b.ts": 'import "./c";', "c.ts": 'import "server-only";' });
    const eslint = tree.eslint();
    const count = async (text) => (await eslint.lintText(text, { filePath: tree.path("a.ts") }))[0].errorCount;
    expect([await count('import "./b";'), await count(client('import "./b";'))]).toEqual([0, 1]);
    for (const [text, errors] of [
      ['"use server"; import "server-only";', 0],
      ['import "server-only";', 1],
    ]) {
      tree.write({ "c.ts": text });
      letTimePass();
      expect(await count(client('import "./b";'))).toBe(errors);
    }
  });

  test("an edit takes the name from a file that loads nothing forbidden, or makes the import a type", async () => {
    const tree = project(forbid(CLIENT), {
      ...SERVER,
      "tsconfig.json": { compilerOptions: { verbatimModuleSyntax: true } },
      "all.ts": 'export * from "./secret";\nexport * from "./safe";',
      "safe.ts": "export const safe = 1;",
      "a.ts": client(`import { safe } from "./all"; ${NO}\nimport { Key } from "./secret"; ${NO}\nlet a: Key = safe;`),
    });
    const offered = (await tree.verify()).map(({ suggestions }) => suggestions.map(({ fix }) => fix.text));
    expect(offered).toEqual([['import { safe } from "./safe";'], ['import type { Key } from "./secret";']]);
  });
});

test("a transitive chain is followed through another module that from covers", () =>
  verify(forbid({ from: "src/<feature>/ui", to: "src/<feature>/db", transitive: true }), {
    "src/cart/db/a.ts": "",
    "src/cart/ui/a.ts": `import "../../user/ui/a"; ${NO}`,
    "src/user/ui/a.ts": 'import "../../cart/db/a";',
  }));

test("with transitive.lazy, only an import() of the forbidden thing itself is free", () =>
  verify(forbid({ from: "app", packages: "node:fs", transitive: { lazy: true }, allow: "lazy" }), {
    "lib/eager.ts": 'import "node:fs";',
    "lib/lazy.ts": 'import("node:fs");',
    "app/a.ts": `import("node:fs");\nimport "../lib/lazy";\nimport("../lib/eager"); ${NO}`,
  }));

test("under names, a default export is one name, and a member of a barrel's namespace another", () =>
  verify(forbid({ from: "app", to: "kit", names: "secret" }), {
    "kit/a.ts": "export default 1; export const open = 1, secret = 2;",
    "lib/index.ts": 'export * as kit from "../kit/a";',
    "app/default.ts": 'import a from "../kit/a"; use(a);\nexport { default } from "../kit/a";',
    "app/open.ts": 'import { kit } from "../lib"; kit.open;',
    "app/secret.ts": `import { kit } from "../lib"; kit.secret; ${NO}`,
    "app/whole.ts": `import { kit } from "../lib"; use(kit); ${NO}`,
  }));
