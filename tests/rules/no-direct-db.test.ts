import { expect, test } from "vitest";
import { HIGH_LOW, verify } from "../support/tree.js";

const DB = "// breaks: no-direct-db";
const layers = [
  { name: "api", files: "src/api" },
  { name: "store", files: "src/store", database: true },
];
const manifest = {
  "package.json": { dependencies: { pg: "8", "pg-format": "1", firebase: "12", sql: "npm:pg@8", "@demo/sql": "1" } },
};

test("a driver is known however it is named", async () => {
  const drivers = [
    "pg",
    "pg/lib/client",
    "sql",
    "npm:pg@8",
    "jsr:@db/postgres",
    "@mikro-orm/core",
    "node:sqlite",
    "bun:sqlite",
    "firebase/firestore/lite",
    "../../node_modules/pg/index.js",
  ];
  const messages = await verify(
    { layers },
    {
      ...manifest,
      "src/api/a.ts": `${drivers.map((name) => `import "${name}"; ${DB}`).join("\n")}
      process.getBuiltinModule("node:sqlite"); ${DB}
      import "pg-format";
      import "firebase/auth";`,
      "src/store/a.ts": 'import "pg";',
    },
  );
  expect(messages[2]).toBe('Layer "api" imports the database driver "pg". Call a function of "store" instead.');
});

test("a project file with a driver's name is none", async () => {
  await verify(
    { layers },
    {
      "tsconfig.json": { compilerOptions: { baseUrl: "src/api" } },
      "src/api/redis.ts": "",
      "src/api/a.ts": 'import "redis";',
    },
  );
});

test("the config adds packages and files, and may free types", async () => {
  await verify(
    { layers, database: { packages: "@demo/sql", files: "generated/client", allowTypes: true } },
    {
      ...manifest,
      "src/api/a.ts": `import "@demo/sql/edge"; ${DB}\nimport "../../generated/client"; ${DB}\nimport type { Pool } from "pg";`,
    },
  );
});

test("where no layer owns the database, the message says to mark one", async () => {
  const [message] = await verify(HIGH_LOW, { ...manifest, "src/low/a.ts": `import "pg"; ${DB}` });
  expect(message).toContain("with database: true");
});
