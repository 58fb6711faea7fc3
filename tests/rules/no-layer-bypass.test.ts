import { expect, test } from "vitest";
import { project, verify } from "../support/tree.js";

const NO = "// breaks: no-layer-bypass";
const CONFIG = {
  checkCalls: true,
  layers: [
    { name: "handler", files: "src/handler", mayCall: "usecase" },
    { name: "usecase", files: "src/usecase/<feature>", isolated: true, mayImportTypes: "usecase" },
    { name: "store", files: "src/store", database: true },
  ],
};

test("methods are judged by where they are declared", async () => {
  const messages = await verify(
    CONFIG,
    {
      "tsconfig.json": { compilerOptions: { strict: true, module: "preserve", lib: ["es2022"], types: ["node"] } },
      "node_modules/@types/pg/index.d.ts": "export class Pool { query(): void; size: number }",
      "node_modules/@types/node/index.d.ts":
        'declare module "node:sqlite" { class Db { exec(): void } } declare module "os" { const cpu: { load(): void } }',
      "src/store/users.ts": `import type { Pool } from "pg"; import type { Db } from "node:sqlite";
      export interface Users { size: number; pool: Pool; db: Db; list(): string[]; find?: () => void; on: Record<"save", () => void> }
      export const ping = (users: Users) => users.pool.query();`,
      "src/usecase/admin/admin.ts": `import type { Users } from "../../store/users";
      import type { Mail } from "../mail/mail";
      import { cpu } from "os";
      export class Admin {
        constructor(readonly users: Users, mail: Mail) {
          cpu.load(); users.list(); users.pool.size;
          users.pool.query(); ${NO}
          users.db.exec(); ${NO}
          mail.send(); ${NO}
        }
        run() {}
      }`,
      "src/usecase/mail/mail.ts": "export class Mail { send() {} }",
      "src/handler/a.ts": `import type { Admin } from "../usecase/admin/admin";
      import * as store from "../store/users";
      export function handle(admin: Admin, key: "list" | "size", maybe?: Pick<Admin["users"], "list">) {
        admin.run(); admin.users.size.toFixed(); store.ping(admin.users);
        if (admin.users.find) admin.users.find = undefined;
        admin.users.list().map(String); ${NO}
        admin.users.find?.(); ${NO}
        admin.users.on.save(); ${NO}
        admin.users[key]; ${NO}
        maybe?.list(); ${NO}
        const list = admin.users.list.bind(admin.users); list(); ${NO}
        const { users: { list: taken, size } } = admin; taken(); ${NO}
      }
      export const viaParameter = ({ list }: Admin["users"]) => list(); ${NO}`,
    },
    { typed: true },
  );
  expect(messages).toContain(
    'Layer "handler" uses the method "list" of layer "store" (src/store/users.ts), which it may not call. Go through "usecase", or add "store" to mayCall.',
  );
});

test("without type information it says how to turn that on", async () => {
  await expect(project(CONFIG, { "src/handler/a.ts": "" }).lint()).rejects.toThrow("projectService: true");
});

test("mayCall without checkCalls is refused", async () => {
  await expect(project({ layers: CONFIG.layers }, {}).lint()).rejects.toThrow("no effect without checkCalls");
});
