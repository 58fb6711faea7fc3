// Each row of docs/which-key.md must change the verdict on an import that its wish is about.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, REPOSITORY } from "./support/tree.js";

const page = readFileSync(join(REPOSITORY, "docs/which-key.md"), "utf8");
const ROWS = [...page.matchAll(/^\| (.+) \| `?(\w+)`? \| `(.+)` \|$/gm)].map((match) => match.slice(1));

const [APP, CART, SHARED] = ["src/app/a.ts", "src/features/cart/a.ts", "src/shared/a.ts"];
const OTHERS = {
  "package.json": {
    dependencies: { pg: "1", react: "1", "react-router": "1", stripe: "1", zod: "1" },
    devDependencies: { msw: "1" },
  },
  "src/app/env.ts": "",
  "src/features/admin/index.ts": "",
  "src/features/admin/events.ts": "",
  "src/features/admin/users.ts": 'import "../cart/a";',
  "src/features/payments/index.ts": "",
  "src/shared/legacy/index.ts": "",
  "src/shared/server/index.ts": "",
  "src/shared/testing/index.ts": "",
  "src/shared/uses-server.ts": 'import "./server";',
};

/** In the order of the rows: a word of the wish, code that the key refuses, and code that passes with the key. */
const CASES = [
  ["each other", [CART, 'import "../admin";'], [CART, 'import "../../shared/legacy";']],
  ["one file", [CART, 'import "../admin";'], [CART, 'import "../admin/events";']],
  ["their types", [CART, 'import "../admin";'], [CART, 'import type { User } from "../admin";']],
  ["circle", [CART, 'import "../admin";'], [CART, 'import "../payments";']],
  ["index", [APP, 'import "../features/admin/users";'], [APP, 'import "../features/admin";']],
  ["further down", [APP, 'import "../shared/legacy";'], [APP, 'import "../features/admin";']],
  ["types", undefined, [SHARED, 'import type { User } from "../features/admin";']],
  ["Zod", [SHARED, 'import "react";'], [SHARED, 'import "zod";']],
  ["React", [SHARED, 'import "react";'], [APP, 'import "react";']],
  ["router", [CART, 'import "react-router";'], [APP, 'import "react-router";']],
  ["environment", [CART, "process.env.HOME;"], [APP, "process.env.HOME;"]],
  ["database", undefined, [SHARED, 'import "pg";']],
  ["Stripe", [CART, 'import "stripe";'], ["src/features/payments/a.ts", 'import "stripe";']],
  ["admin", [CART, 'import "../admin";'], [CART, 'import "../payments";']],
  ["Client", [APP, '"use client";\nimport "../shared/uses-server";'], [APP, 'import "../shared/uses-server";']],
  ["warning", [APP, 'import "../shared/legacy";'], [APP, 'import "../shared/server";']],
  ["package.json", [APP, 'import "msw";'], [APP, 'import "zod";']],
  ["Tests", ["src/shared/a.test.ts", 'import "../app/env";'], ["src/app/a.test.ts", 'import "./env";']],
  ["helpers", [APP, 'import "../shared/testing";'], ["src/app/a.test.ts", 'import "../shared/testing";']],
  ["for good", undefined, ["src/shared/log.ts", 'import "../app/env";']],
  ["Generated", undefined, ["src/shared/generated/a.ts", 'import "../../app/env";']],
];

async function isRefused([path, code], place, keys) {
  const layers = [
    { name: "app", files: "src/app" },
    { name: "features", files: "src/features/<feature>" },
    { name: "shared", files: "src/shared" },
  ].map((layer) => (layer.name === place ? { ...layer, ...keys } : layer));
  const tree = project({ layers, ...(place === "top" && keys) }, { ...OTHERS, [CART]: "", [path]: code });
  return (await tree.lint({ only: [path] })).some(({ rule }) => rule !== "valid-config");
}

test("every row has a case", () => {
  expect(ROWS.map(([wish]) => wish)).toEqual(CASES.map(([word]) => expect.stringContaining(word)));
});

test.each(ROWS.map((row, index) => [...row, CASES[index]]))("%s", async (_, place, written, [, refused, passing]) => {
  const keys = new Function(`return { ${written} };`)();
  expect(await isRefused(passing, place, keys)).toBe(false);
  // Without the key, the verdict is the opposite.
  if (refused) expect([await isRefused(refused, place, keys), await isRefused(refused)]).toEqual([true, false]);
  else expect(await isRefused(passing)).toBe(true);
});
