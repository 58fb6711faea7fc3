// The project for which the release at commit 971fe42 wrote layers-baseline-v1.json. Neither may change.
export const CONFIG = {
  checkCalls: true,
  layers: [
    { name: "app", files: "src/app", mayCall: [], packages: { deny: "zod" }, globals: { deny: ["process.env"] } },
    { name: "feature", files: "src/features/<feature>", isolated: true },
    { name: "lib", files: "src/lib/<module>", acyclic: true, entry: "index.ts" },
    { name: "store", files: "src/store", database: true },
    { name: "kit", files: "src/kit", leaf: true },
  ],
};

export const FILES = {
  "package.json": JSON.stringify({ dependencies: { pg: "8", zod: "4" } }),
  "tsconfig.json": JSON.stringify({ compilerOptions: { lib: ["es5"], types: [] } }),
  "barrel.ts": 'export * from "./src/app/main";',
  "src/app/main.ts": `import "zod/v4";
    import "missing";
    import "../lib/a/deep";
    import { pool, Rows } from "../store/pool";
    export const main = [process.env.HOME, new Rows().count()];`,
  "src/features/cart/é x.ts": 'import "../user/model";\nimport { main } from "../../../barrel";',
  "src/features/user/model.ts": 'import "../../app/gone";',
  "src/lib/a/deep.ts": "",
  "src/lib/a/index.ts": 'import "../b";',
  "src/lib/b/index.ts": 'import "../a";',
  "src/store/pool.ts": `import { Pool } from "pg";
    export const pool = new Pool();
    export class Rows { count() {} }`,
  "src/kit/id.ts": 'import "zod";',
  "src/stray.ts": "",
};
