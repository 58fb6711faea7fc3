import { describe, expect, test } from "vitest";
import { project, verify, letTimePass } from "./support/tree.js";

const PRIVATE = "// breaks: no-private-import";
const NO = "// breaks: no-forbidden-import";

describe("public files", () => {
  const CONFIG = { checkPackages: true };
  const exports = {
    ".": { browser: "./dist/browser.js", default: "./dist/index.js" },
    "./icons/*": "./dist/icons/icon-*.js",
    "./icons/secret": null,
  };
  const FILES = {
    "package.json": { workspaces: ["packages/*"] },
    "tsconfig.json": {
      compilerOptions: {
        paths: { "~/*": ["./packages/*"], "@nx/lib": ["./nx/src/index.ts"], "@nx/*": ["./nx/src/*"] },
      },
    },
    "packages/ui/package.json": { name: "ui", exports },
    "packages/ui/src/index.ts": 'export { theme } from "./theme";',
    "packages/ui/src/browser.ts": "",
    "packages/ui/src/theme.ts": "export const theme = 1;",
    "packages/ui/src/icons/icon-star.ts": "export const star = 1;",
    "packages/ui/src/icons/icon-secret.ts": "",
    "packages/open/package.json": { name: "open" },
    "packages/open/deep.ts": "",
    "packages/app/package.json": { name: "app", dependencies: { ui: "*", open: "*" } },
    "nx/project.json": {},
    "nx/src/index.ts": 'export * from "./inner";',
    "nx/src/inner.ts": "export const inner = 1;",
    "shared.ts": "",
  };

  test("a closed project offers what its exports and plain aliases lead to", () =>
    verify(CONFIG, {
      ...FILES,
      "packages/app/a.ts": `import "ui"; import "ui/icons/star"; import "@nx/lib"; import "open/deep"; import "../../shared";
        import "~/ui/src/index"; import "~/ui/src/browser"; import "~/ui/src/icons/icon-star"; import "~/open/deep";
        import "~/ui/src/theme"; ${PRIVATE}
        import "~/ui/src/icons/icon-secret"; ${PRIVATE}
        import "@nx/inner"; ${PRIVATE}
        import "ui/src/index"; ${PRIVATE}
        import "ui/dist/theme.js"; ${PRIVATE}
        import "ui/nothing"; // breaks: no-unresolved-import
        import "../open/deep"; ${PRIVATE}`,
      "packages/ui/src/own.ts": 'import "~/ui/src/theme";\nimport "ui/src/theme"; // breaks: no-unresolved-import',
    }));

  test.each(["./src/*.js", "./dist/*.js"])(
    "with %s for every subpath, the shortest is meant, and null hides it",
    async (all) => {
      const tree = project(CONFIG, {
        ...FILES,
        "packages/ui/package.json": { name: "ui", exports: { "./*": all, "./icons/*": null } },
        "packages/app/a.ts": `import { theme } from "../ui/src/theme"; ${PRIVATE}
        import { star } from "~/ui/src/icons/icon-star"; ${PRIVATE}
        use(theme, star);`,
      });
      const offered = (await tree.verify()).map(({ suggestions = [] }) => suggestions.map(({ fix }) => fix.text));
      expect(offered).toEqual([['import { theme } from "ui/theme";'], []]);
    },
  );

  test("a source's own path is private where a star offers it under another", () =>
    verify(CONFIG, {
      ...FILES,
      "packages/ui/package.json": { name: "ui", exports: { "./*": "./src/*.ts" } },
      "packages/app/a.ts": `import "ui/theme";\nimport "ui/src/theme"; ${PRIVATE}`,
    }));

  test("a pass within a project is not remembered for another", () =>
    verify(CONFIG, {
      "a/project.json": {},
      "b/project.json": {},
      "a/one.ts": 'import "./two";',
      "a/two.ts": "",
      "b/one.ts": `import "../a/two"; ${PRIVATE}`,
    }));

  test("a project.json of translations makes no project, and nor does the root's", () =>
    verify(CONFIG, {
      "nx.json": {},
      "project.json": { tags: ["app"] },
      "locales/project.json": { title: "Project", name: "Name" },
      "main.ts": 'import "./locales/project.json";',
      "lib/project.json": {},
      "lib/a.ts": 'import "../main";',
    }));

  test.each([
    ['import { theme } from "../ui/src/theme";', 'import { theme } from "ui";', 'Import it from "ui"'],
    ['import { theme } from "ui/src/theme";', 'import { theme } from "ui";', '"ui" does not make public'],
    [
      'import * as theme from "../ui/src/icons/icon-star";',
      'import * as theme from "ui/icons/star";',
      'as "ui/icons/star"',
    ],
    ['import { inner as theme } from "../../nx/src/inner";', 'import { inner as theme } from "@nx/lib";', '"@nx/lib"'],
  ])("%s becomes %s", async (before, after, advice) => {
    const ui = { name: "ui", exports: { ...exports, ".": "./dist/index.js" } };
    const files = {
      ...FILES,
      "packages/ui/package.json": ui,
      "packages/app/a.ts": `${before} ${PRIVATE}\nuse(theme);`,
    };
    const [{ message, suggestions }] = await project(CONFIG, files).verify();
    expect(suggestions.map(({ fix }) => fix.text)).toEqual([after]);
    expect(message).toContain(advice);
  });
});

describe("tags", () => {
  const tagged = (tagsByName) =>
    Object.fromEntries(Object.entries(tagsByName).map(([name, tags]) => [`${name}/project.json`, { tags }]));

  test.each([
    ["project.json", '\uFEFF{\r\n  // Its kind.\r\n  "tags": ["type:ui/kit",],\r\n}'],
    ["turbo.json", { tags: ["type:ui/kit"] }],
    ["turbo.jsonc", '/* Turborepo */ { "tags": ["type:ui/kit"] }'],
    ["package.json", { nx: { tags: ["type:ui/kit"] } }],
  ])("they are read from %s, and never cover a nested project", (name, content) =>
    verify(
      { forbid: [{ from: "tag:type:{ui,view}/*", packages: "fs", reason: "Why." }] },
      {
        "package.json": { workspaces: ["kit"] },
        "kit/package.json": {},
        [`kit/${name}`]: content,
        "kit/src/a.ts": `import "fs"; ${NO}`,
        "kit/nested/project.json": {},
        "kit/nested/a.ts": 'import "fs";',
      },
    ),
  );

  test("in a layer each project is a module, and every project needs a layer", () =>
    verify(
      { layers: [{ name: "lib", files: "tag:lib", isolated: { except: "tag:api" }, entry: "index.ts" }] },
      {
        ...tagged({ a: ["lib"], "deep/b": ["lib"], c: ["lib", "api"], d: [] }),
        "a/a.ts": 'import "../deep/b/index"; // breaks: format-isolation\nimport "../c/inner";',
        "c/index.ts": "",
        "d/a.ts": `// breaks: no-unassigned-file\nimport "../c/index";\nimport "../c/inner"; ${PRIVATE}`,
        "tools/a.ts": "",
      },
      { setUp: true },
    ));

  test("an entry holds once for each tag that fits, and frees imports within a project", () =>
    verify(
      { forbid: [{ from: "tag:scope:<scope>", to: ["**", "!tag:scope:<scope>", "!tag:shared"], reason: "Why." }] },
      {
        ...tagged({ a: ["scope:a"], both: ["scope:b", "scope:a"], c: ["shared"] }),
        "both/b.ts": "",
        "c/a.ts": "",
        "a/a.ts": 'import "../both/a"; import "../c/a";',
        "both/a.ts": `import "./b"; import "../c/a";\nimport "../a/a"; ${NO}`,
      },
    ));

  test("a later pattern takes files back from a tag", () =>
    verify(
      { forbid: [{ from: "app", to: ["libs", "!tag:core*", "libs/a/secret", "tag:core-old"], reason: "Why." }] },
      {
        ...tagged({ "libs/a": ["core"], "libs/b": ["core-old"] }),
        "libs/a/a.ts": "",
        "app/a.ts": `import "../libs/a/a";\nimport "../libs/a/secret/a"; ${NO}\nimport "../libs/b/a"; ${NO}`,
      },
    ));

  test("they serve in ignore, tests and exceptions, and beyond the root", () =>
    verify(
      {
        root: "apps",
        forbid: [{ from: "tag:app", to: "tag:server", reason: "Why." }],
        ignore: "tag:old",
        tests: "tag:e2e",
        exceptions: [{ from: "tag:admin", to: "tag:server", reason: "Known." }],
      },
      {
        "nx.json": {},
        ...tagged({ server: ["server"], "apps/a": ["app"] }),
        ...tagged({ "apps/b": ["app", "old"], "apps/c": ["app", "e2e"], "apps/d": ["app", "admin"] }),
        "server/a.ts": "",
        ...Object.fromEntries([..."bcd"].map((name) => [`apps/${name}/a.ts`, 'import "../../server/a";'])),
        "apps/a/a.ts": `import "../../server/a"; ${NO}`,
      },
    ));

  test("an editor sees a new project and a changed tag", async () => {
    const config = { forbid: [{ from: "app", to: "tag:server", reason: "Why." }] };
    const tree = project(config, { "lib/a.ts": "", "app/a.ts": 'import "../lib/a";' });
    await tree.verify();
    for (const [tag, mark] of [
      ["server", NO],
      ["shared", ""],
    ]) {
      tree.write({ ...tagged({ lib: [tag] }), "app/a.ts": `import "../lib/a"; ${mark}` });
      letTimePass();
      await tree.verify();
    }
  });

  test("a file with tags that cannot be read is reported, but only to a call that reads it", async () => {
    const files = {
      "a/project.json": "",
      "a/a.ts": "",
      "b/project.json": { tags: [1] },
      "c/project.json": { tags: ["lib"] },
      "c/a.ts": "",
    };
    const reports = await project({ layers: [{ name: "lib", files: "tag:lib" }], scope: "c" }, files).lint();
    expect(reports.map(({ file, message }) => `${file}: ${message}`).sort()).toEqual([
      expect.stringMatching(/^a\/a.ts: a\/project.json is not valid JSON .* so its project and tags are unknown/),
      expect.stringMatching(/^c\/a.ts: In eslint.config.mjs: b\/project.json has "tags"/),
      expect.stringMatching(/^eslint.config.mjs: b\/project.json has "tags" that are not a list of strings/),
    ]);
    expect(await project({ layers: [{ name: "lib", files: "c" }] }, files).lint()).toEqual([]);
  });
});
