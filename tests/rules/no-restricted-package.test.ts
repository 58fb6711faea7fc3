import { expect, test } from "vitest";
import { verify } from "../support/tree.js";

const NO = "// breaks: no-restricted-package";
const manifest = {
  "package.json": { workspaces: ["kit"], dependencies: { zod: "4", axios: "1", "@nestjs/core": "11", sqlite: "5" } },
};
const domain = (packages) => ({ layers: [{ name: "domain", files: "src/domain", packages }] });

test("deny takes scopes, built-ins and advice", async () => {
  const messages = await verify(domain({ deny: { "@nestjs/*": "Keep the framework out.", fs: "" } }), {
    ...manifest,
    "src/domain/a.ts": `import "@nestjs/core/deep"; ${NO}\nimport "node:fs/promises"; ${NO}\nimport "zod";`,
  });
  expect(messages[0]).toBe(
    'Layer "domain" imports the package "@nestjs/core/deep", which its packages.deny forbids. Keep the framework out.',
  );
});

test("allow is about npm packages, and the more specific of allow and deny wins", async () => {
  await verify(domain({ allow: ["zod", "path"], deny: ["node:*", "zod/v3"] }), {
    ...manifest,
    "src/domain/a.ts": `import "zod/v4";\nimport "node:path";\nimport "virtual:a";\nimport "zod/v3"; ${NO}\nimport "os"; ${NO}\nimport "axios"; ${NO}`,
  });
});

test("own keeps every other layer out, behind a helper too", async () => {
  const layers = [
    { name: "app", files: "src/app" },
    { name: "git", files: "src/git", packages: { own: "child_process" } },
  ];
  const [message] = await verify(
    { layers },
    {
      "src/git/a.ts": 'import "node:child_process";',
      "lib/run.ts": 'import "child_process";',
      "src/app/a.ts": `import "../git/a";\nimport "../../lib/run"; ${NO}`,
    },
  );
  expect(message).toContain('through lib/run.ts, which only "git" may use. Call a function of "git" instead.');
});

test("a workspace package answers to its name, however it is imported", async () => {
  await verify(domain({ deny: "@demo/kit" }), {
    ...manifest,
    "kit/package.json": { name: "@demo/kit" },
    "kit/index.ts": "",
    "src/domain/a.ts": `import "@demo/kit"; ${NO}\nimport "../../kit/index"; ${NO}`,
  });
});

test.each(["allow", "own"])("deny wins a tie with %s", async (list) => {
  await verify(domain({ [list]: ["zod", "@nestjs/*"], deny: ["zod", "@nestjs/*"] }), {
    ...manifest,
    "src/domain/a.ts": `import "zod"; ${NO}\nimport "@nestjs/core"; ${NO}`,
  });
});
