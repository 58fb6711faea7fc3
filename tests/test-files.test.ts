// What counts as a test, and what production code reaches through one.
import { expect, test } from "vitest";
import { HIGH_LOW, verify } from "./support/tree.js";

const HIGH = { "src/high/a.ts": "export const a = 1;" };
const UPWARD = 'import "/src/high/a";';
const BREACH = `${UPWARD} // breaks: no-reverse-dependency`;

test("what production code imports from a mock, helper or story is followed", async () => {
  const messages = await verify(HIGH_LOW, {
    ...HIGH,
    "src/low/own.ts": "export const own = 1;",
    "src/low/__mocks__/a.ts": 'export { a } from "../../high/a"; export { own } from "../own";',
    "src/low/test/helper.ts": 'import { a } from "../__mocks__/a"; export const helper = a;',
    "src/low/card.stories.ts": UPWARD,
    "src/low/use.test.ts": 'import "./test/helper";',
    "src/low/use.ts": `import { own } from "./__mocks__/a";
      import { a } from "./__mocks__/a"; // breaks: no-reverse-dependency
      import { helper } from "./test/helper"; // breaks: no-reverse-dependency
      import "./card.stories"; // breaks: no-reverse-dependency`,
  });
  expect(messages[1]).toContain("through src/low/test/helper.ts → src/low/__mocks__/a.ts");
});

test.each([
  ["src/tests", "src/tests/grade.ts", ["src/tests/grade.test.ts", "src/tests/__mocks__/a.ts"]],
  ["src/<part>/test", "src/exam/test/a.ts", ["src/exam/test/e2e/a.ts"]],
  ["e2e", "e2e/pages/login.ts", []],
  ["src/**/*.stories.ts", "src/low/card.stories.ts", ["src/low/__tests__/card.stories.ts"]],
])("a layer that names %s is checked", async (files, checked, unchecked) => {
  const layers = [HIGH_LOW.layers[0], { name: "named", files }];
  await verify(
    { layers },
    { ...HIGH, [checked]: BREACH, ...Object.fromEntries(unchecked.map((name) => [name, UPWARD])) },
  );
});

test.each([
  ["src/app/test/page.tsx", {}, BREACH],
  ["src/app/(shop)/tests/[id]/route.ts", {}, BREACH],
  ["src/routes/e2e/+page.server.ts", {}, BREACH],
  ["src/pages/api/test/ping.ts", { next: "16" }, BREACH],
  ["src/app/test/about.tsx", { "expo-router": "6" }, BREACH],
  ["src/routes/tests/index.tsx", {}, BREACH],
  ["src/app/test/helper.ts", { next: "16" }, UPWARD],
  ["src/app/__tests__/page.tsx", { next: "16" }, UPWARD],
  ["src/pages/cart/test/helper.ts", {}, UPWARD],
  ["src/lib/test/page.ts", { next: "16" }, UPWARD],
])("%s, with %j, is checked only if it is a route", async (name, dependencies, text) => {
  const layers = [HIGH_LOW.layers[0], { name: "rest", files: "src" }];
  await verify({ layers }, { ...HIGH, "package.json": { dependencies }, [name]: text });
});

test("an Nx project is a package here", async () => {
  await verify(
    { layers: [HIGH_LOW.layers[0], { name: "rest", files: "{apps,libs}/<project>" }] },
    {
      ...HIGH,
      "package.json": {},
      "apps/web/project.json": {},
      "apps/web/app/test/page.ts": BREACH,
      "libs/test/project.json": {},
      "libs/test/a.ts": BREACH,
    },
  );
});

test.each([
  [
    ["**/*.check.ts", "src/low/fixtures"],
    ["a.check.ts", "fixtures/a.ts"],
  ],
  ["!**/*.stories.*", ["a.test.ts", "e2e/a.ts"]],
  [[], []],
])("with tests: %j, the tests are %j", (tests, unchecked) => {
  const names = ["a.check.ts", "fixtures/a.ts", "a.test.ts", "e2e/a.ts", "a.stories.ts"];
  const textOf = (name) => UPWARD + (unchecked.includes(name) ? "" : " // breaks: no-reverse-dependency");
  const files = Object.fromEntries(names.map((name) => [`src/low/${name}`, textOf(name)]));
  return verify({ ...HIGH_LOW, tests }, { "src/high/a.ts": "", ...files });
});

test("production code's import from a folder that is taken for tests is reported, with the way out", async () => {
  const files = { ...HIGH, "src/low/a.test.ts": 'import "./e2e/encrypt";' };
  const messages = await verify(HIGH_LOW, {
    ...files,
    "src/low/e2e/encrypt.ts": "",
    "src/low/a.ts": 'import "./e2e/encrypt"; // breaks: no-private-import',
  });
  expect(messages).toEqual([expect.stringContaining('add tests: ["!src/low/e2e"]')]);
  await verify(
    { ...HIGH_LOW, tests: ["!src/low/e2e"] },
    { ...files, "src/low/e2e/encrypt.ts": BREACH, "src/low/a.ts": 'import "./e2e/encrypt";' },
  );
});
