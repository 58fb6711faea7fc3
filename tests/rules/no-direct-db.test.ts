import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { expectCheckToAgree } from "../support/cli.js";
import { HIGH_LOW, project } from "../support/tree.js";

/** ESLint follows each import of these few files, while `check` works upward from the drivers. */
async function verify(config, files, options) {
  const tree = project(config, files, options);
  const reports = await tree.verify();
  await expectCheckToAgree(tree);
  return reports.map(({ message }) => message);
}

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

const PASSED = [
  'export { Pool as db } from "pg";',
  'export * from "pg";',
  'import { Pool } from "pg"; export const db = <any>(new Pool() satisfies object);',
  'import { Pool } from "pg"; export /* shared */ const /* one */ db = (globalThis.db ??= new Pool());',
  'import { Pool } from "pg"; export function db(on) { if (on) { try { const pool = new Pool(); return pool; } finally {} } }',
  'export * as db from "pg";',
  'import { Pool } from "pg"; export const db = new Pool();',
  'import pg from "pg"; const { Pool } = pg; const pool = new Pool(); export { pool as db };',
  'import * as pg from "pg"; export const db = (globalThis as any).db ?? (await pg.createPool().connect());',
  'import { Pool } from "pg"; export class db extends Pool {}',
  'import { Pool } from "pg"; class Own extends Pool {} export const db = new Own();',
  'import { Pool } from "pg"; let pool; export function db() { pool ??= new Pool(); return pool; }',
  'import { Pool } from "pg"; const make = () => new Pool(); export const db = make();',
  'import { pool } from "./pool"; export const db = pool.$extends({});',
  'export { pool as db } from "./pool";',
  'import { pool } from "./pool"; const same = pool; export const db = (pool as any)() ?? same;',
  'const { Pool } = require("pg"); exports.db = new Pool();',
  'const { Pool } = require("pg"); const all = {}; all.db = new Pool(); module.exports = all;',
  'module.exports = new (require("pg").Pool)();',
];
const KEPT = [
  'import { pool } from "./pool"; export const db = (id) => pool.query("select", [id]);',
  'import { pool } from "./pool"; class Users { constructor(pool) {} } export const db = new Users(pool);',
  'import postgres from "pg"; const sql = postgres(); export const db = () => sql`select`;',
  'import { getDoc } from "firebase/firestore"; export const db = (ref) => getDoc(ref);',
  'import { Pool } from "pg"; export const db = (Pool) => new Pool();',
  'export * from "pg"; export * from "./plain";',
];

test.each([
  ["passes it on", PASSED, DB],
  ["keeps it", KEPT, ""],
])("a store that %s", async (_, stores, mark) => {
  await verify(
    { layers },
    {
      ...manifest,
      "src/store/pool.ts": 'import { Pool } from "pg"; export const pool = new Pool();',
      "src/store/plain.ts": "export const db = 1;",
      ...Object.fromEntries(stores.map((text, index) => [`src/store/${index}.ts`, text])),
      "src/api/a.ts": stores
        .map((_, index) => `import { db as db${index} } from "../store/${index}"; ${mark}`)
        .join("\n"),
    },
  );
});

test("a connection is followed through any file, and running its file is no use of it", async () => {
  const messages = await verify(
    { layers },
    {
      ...manifest,
      "src/store/pool.ts": 'import { Pool } from "pg"; export default new Pool();',
      "lib/index.ts": 'export { default as pool } from "../src/store/pool";',
      "src/api/relay.ts": `export * from "../../lib"; ${DB}`,
      "src/api/a.ts": `import "../store/pool";\nimport { pool } from "./relay"; ${DB}`,
    },
  );
  expect(messages).toContain(
    'Layer "api" imports the database driver "pg" through src/api/relay.ts → lib/index.ts → src/store/pool.ts. Call a function of "store" instead.',
  );
});

test("a file that another call lets use the database keeps its driver", async () => {
  await verify([{ layers: [layers[0]] }, { layers: [layers[1]] }], {
    ...manifest,
    "src/store/a.ts":
      'import { Pool } from "pg"; export const pool = new Pool(); export const find = () => pool.query();',
    "src/api/a.ts": `import { find } from "../store/a";\nimport { pool } from "../store/a"; ${DB}`,
  });
});

test.each(["export { pool as default };", "export default pool;", "const own = pool; export default own;"])(
  "an exception for a relay does not cover its importers: %s",
  async (text) => {
    await verify(
      { layers, exceptions: [{ from: "src/api/relay.ts", to: "pg", reason: "Old." }] },
      {
        ...manifest,
        "src/store/pool.ts": 'import { Pool } from "pg"; export const pool = new Pool();',
        "src/api/relay.ts": `import { pool } from "../store/pool"; ${text}`,
        "src/api/a.ts": `import pool from "./relay"; ${DB}`,
      },
    );
  },
);

const MIXED_STORE = {
  ...manifest,
  "src/store/a.ts": 'import { Pool } from "pg"; export { Pool }; export const pool = new Pool(), size = 1;',
};

test("a harmless name of a file does not vouch for its connection", async () => {
  const text = `import { size } from "../store/a";\nimport { pool } from "../store/a"; ${DB}`;
  await verify({ layers }, { ...MIXED_STORE, "src/api/a.ts": text });
});

test.each([
  [true, DB],
  [false, ""],
])("with checkTypeImports %s, a driver's type that is passed on follows it", async (checkTypeImports, mark) => {
  const text = `import { type Pool, size } from "../store/a"; ${mark}`;
  await verify({ layers, checkTypeImports }, { ...MIXED_STORE, "src/api/a.ts": text });
});

test("a connection that is passed on is no import of its package for the other rules", async () => {
  await verify(
    { layers: [{ ...layers[0], packages: { deny: "pg" } }, layers[1]] },
    {
      ...MIXED_STORE,
      "src/api/a.ts": 'import { pool } from "../store/a";\nimport "pg"; // breaks: no-restricted-package',
    },
    { rules: { "layer-boundaries/no-direct-db": "off" } },
  );
});

test("after a run over many files, a file that comes to pass on a connection is noticed", async () => {
  // Past a hundred imported files, the search first rules out those that lead to no driver.
  const many = Array.from({ length: 110 }, (_, n) => [
    [`src/api/${n}.ts`, `import { pool } from "../store/${n}";`],
    [`src/store/${n}.ts`, 'export * from "./outer";'],
  ]).flat();
  const tree = project(
    { layers },
    {
      ...manifest,
      ...Object.fromEntries(many),
      "src/store/outer.ts": 'export * from "./inner";',
      "src/store/inner.ts": 'import "./outer"; export const pool = 1;',
    },
  );
  expect(await tree.lint()).toEqual([]);
  tree.write({ "src/store/inner.ts": 'import "./outer"; import { Pool } from "pg"; export const pool = new Pool();' });
  await sleep(1100);
  expect(await tree.lint()).toHaveLength(110);
});

test.each([
  ["not generated yet", "prisma", "prisma-client", "client", {}],
  [
    "generated",
    "prisma/schema",
    "prisma-client",
    "client.js",
    { "src/generated/client.ts": "export const PrismaClient = 1;" },
  ],
  ["of the older generator", "src", "prisma-client-js", "", {}],
])("a Prisma client in the project is a driver: %s", async (_, folder, provider, file, generated) => {
  const output = `${"../".repeat(folder.split("/").length)}src/generated`;
  const schema = `// generator old {\r\ngenerator client {\r\n  provider = "${provider}"\r\n  output   = "${output}"\r\n}\r\n`;
  const specifier = JSON.stringify(`../generated/${file}`.replace(/\/$/, ""));
  await verify(
    { layers },
    {
      "package.json": { dependencies: { "@prisma/client": "7" } },
      [`${folder}/schema.prisma`]: `${schema}generator other {\n  provider = "zod"\n  output = "${output}/zod"\n}`,
      ...generated,
      "src/generated/enums.ts": "export const Role = {};",
      "src/generated/zod/index.ts": "export const User = {};",
      "src/store/db.ts": `import { PrismaClient } from ${specifier};\nexport const db = new PrismaClient();\nexport const all = () => db.user.findMany();`,
      "src/api/a.ts": `import { all } from "../store/db";
        import { Role } from "../generated/enums";
        import { User } from "../generated/zod";
        import { db } from "../store/db"; ${DB}
        import { PrismaClient } from ${specifier}; ${DB}`,
    },
  );
});
