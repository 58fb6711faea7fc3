import { expect, test } from "vitest";
import { HIGH_LOW, verify } from "../support/tree.js";

const STRAY = "export {}; // breaks: no-unassigned-file";

test("a file in scope needs a layer, with a few exceptions", async () => {
  const free = [
    "src/low/a.ts",
    "src/env.d.ts",
    "src/.hidden.js",
    "src/a.test.ts",
    "src/gen/a.ts",
    "scripts/a.ts",
    "src/tool/vite.config.ts",
  ];
  await verify(
    { ...HIGH_LOW, ignore: "src/gen" },
    {
      ...Object.fromEntries(free.map((name) => [name, ""])),
      "src/tool/package.json": {},
      "src/utils/a.ts": STRAY,
      "src/app.config.ts": STRAY,
    },
  );
});

test("scope sets where", async () => {
  await verify({ ...HIGH_LOW, scope: "scripts" }, { "src/utils/a.ts": "", "scripts/a.ts": STRAY });
});

test("the message names the dead pattern that looks like the cause", async () => {
  const layers = [{ name: "high", files: "src/hihg/<page>" }, HIGH_LOW.layers[1]];
  const messages = await verify({ layers }, { "src/high/a/a.ts": STRAY, "src/utils/a.ts": STRAY });
  expect(messages.map((message) => message.includes('"src/hihg/<page>" of layer "high"'))).toEqual([true, false]);
});
