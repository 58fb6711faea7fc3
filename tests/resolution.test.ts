import { expect, test } from "vitest";
import { HIGH_LOW, link, verify } from "./support/tree.js";

const paths = (map, more = {}) => ({ compilerOptions: { paths: map }, ...more });
const AT = { "@/*": ["./src/*"] };

test.each([
  ["a relative path", "../high/card", {}],
  [".js for .ts", "../high/card.js", {}],
  ["another letter case", "../HIGH/Card", {}],
  ["a query and a loader", "!!raw-loader?x=1!../high/card?worker", {}],
  ["a leading slash", "/src/high/card", { "package.json": {} }],
  ["a symbolic link", "./shortcut/card", { "src/low/shortcut": link("../high") }],
  [
    "paths, with comments, CRLF and a BOM",
    "@/high/card",
    { "tsconfig.json": '\uFEFF{ // aliases\r\n"compilerOptions": {"paths": {"@/*": ["./src/*"],},},}' },
  ],
  ["paths with backslashes", "@/high/card", { "tsconfig.json": paths({ "@/*": [".\\src\\*"] }) }],
  ["the second target of an alias", "@/card", { "tsconfig.json": paths({ "@/*": ["./gone/*", "./src/high/*"] }) }],
  [
    "the longest alias",
    "~/views/card",
    { "tsconfig.json": paths({ "~/*": ["./src/low/*"], "~/views/*": ["./src/high/*"] }), "src/low/views/card.ts": "" },
  ],
  ["baseUrl", "high/card", { "tsconfig.json": { compilerOptions: { baseUrl: "src" } } }],
  ["rootDirs", "./card", { "tsconfig.json": { compilerOptions: { rootDirs: ["src/low", "src/high"] } } }],
  ["jsconfig", "@/high/card", { "jsconfig.json": paths(AT) }],
  ["tsconfig.base.json", "@/high/card", { "tsconfig.base.json": paths(AT) }],
  [
    "extends",
    "@/high/card",
    {
      "tsconfig.json": { extends: [".\\config\\a", "./missing.json"] },
      "config/a.json": paths({ "@/*": ["../src/*"] }),
    },
  ],
  [
    "${configDir} from a package",
    "@/high/card",
    {
      "tsconfig.json": { extends: "base" },
      "node_modules/base/tsconfig.json": paths({ "@/*": ["${configDir}/src/*"] }),
    },
  ],
  [
    "the referenced project that owns the file",
    "@/high/card",
    {
      "tsconfig.json": { files: [], references: [{ path: "./tsconfig.node.json" }, { path: "./tsconfig.app.json" }] },
      "tsconfig.node.json": paths({ "@/*": ["./tools/*"] }, { include: ["src"], exclude: ["**/a.ts"] }),
      "tsconfig.app.json": paths(AT, { include: ["src/**/*.ts"] }),
    },
  ],
  [
    "an outer tsconfig that owns the file",
    "@/high/card",
    { "tsconfig.json": paths(AT), "src/low/tsconfig.json": { include: ["other"] } },
  ],
  [
    "package.json imports",
    "#high/card",
    { "package.json": { imports: { "#high/*": { browser: "./src/low/*.ts", default: "./src/high/*.ts" } } } },
  ],
  ["imports that name build output", "#card", { "package.json": { imports: { "#card": "./dist/high/card.js" } } }],
  [
    "the package's own name",
    "app/card",
    { "package.json": { name: "app", exports: { "./card": "./src/high/card.ts" } } },
  ],
])("%s leads to the file", async (_, specifier, files) => {
  const [message] = await verify(HIGH_LOW, {
    "src/high/card.ts": "export const card = 1;",
    "src/low/a.ts": `import ${JSON.stringify(specifier)}; // breaks: no-reverse-dependency`,
    ...files,
  });
  expect(message).toContain("(src/high/card.ts)");
});

test("a missing target is placed by its path, unless a package or built-in has the name", async () => {
  await verify(
    { ...HIGH_LOW, aliases: { "@ui/*": "./src/high/*" } },
    {
      "package.json": { dependencies: { "@scope/kit": "1" } },
      "tsconfig.json": paths({ "@*": ["./src/high/*"], "fs/*": ["./src/high/*"] }),
      "src/low/a.ts": `import "../high/generated"; // breaks: no-reverse-dependency
        import "@generated-client"; // breaks: no-reverse-dependency
        import "@ui/generated"; // breaks: no-reverse-dependency
        import "@generated/client"; // breaks: no-reverse-dependency
        import "./not-written-yet";
        import "@scope/kit";
        import "fs/promises";`,
    },
  );
});

test.each([{ folder: "c#/my shop (old)/[v2]/.work" }, { cwd: "src/low" }])(
  "the verdict is the same with %o",
  async (options) => {
    const files = {
      "tsconfig.json": paths(AT),
      "src/high/card.ts": "",
      "src/low/a.ts": 'import "@/high/card"; // breaks: no-reverse-dependency',
    };
    expect(await verify(HIGH_LOW, files, options)).toEqual([
      'Layer "low" imports the higher layer "high" (src/high/card.ts). Move that file to "low" (src/low), or have "high" pass it in.',
    ]);
  },
);

test("a loop of links ends", async () => {
  await verify(HIGH_LOW, {
    "src/high/card.ts": "",
    "src/high/up": link(".."),
    "src/high/one": link("two"),
    "src/high/two": link("one"),
    "src/low/a.ts": `import "../high/one/x"; // breaks: no-reverse-dependency
      import.meta.glob("../**/*.ts"); // breaks: no-reverse-dependency
      import "../high/up/high/up/low/a";`,
  });
});
