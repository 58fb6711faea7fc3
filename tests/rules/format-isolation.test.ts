import { expect, test } from "vitest";
import { verify } from "../support/tree.js";

const SIDEWAYS = "// breaks: format-isolation";

test("the message names both siblings and the two ways out", async () => {
  const layers = [
    { name: "main", files: "src/main.ts" },
    { name: "format", files: "src/format/<format>", isolated: true },
    { name: "shared", files: "src/cas" },
  ];
  const files = {
    "src/format/oci/a.ts": `import "./b";\nimport "../maven/handler"; ${SIDEWAYS}`,
    "src/format/maven/handler.ts": "",
  };
  expect(await verify({ layers }, files)).toEqual([
    'Format "oci" imports its sibling "maven" (src/format/maven/handler.ts). Move that file to "shared" (src/cas), or have "main" pass it in.',
  ]);
});

test("a placeholder holds across layers, and for files that a deeper pattern takes", async () => {
  const layers = [
    { name: "controller", files: "src/**/*.controller.ts" },
    { name: "adapter", files: "src/adapter/<format>" },
    { name: "domain", files: "src/domain/<format>", isolated: true },
    { name: "entity", files: "src/entity/<entity>", isolated: true },
  ];
  await verify(
    { layers },
    {
      "src/adapter/oci/a.ts": `import "../../domain/oci/a";\nimport "../npm/a";\nimport "../../entity/npm/a";\nimport "../../domain/npm/a"; ${SIDEWAYS}`,
      "src/domain/oci/a.controller.ts": `import "./a";\nimport "../npm/a"; ${SIDEWAYS}`,
    },
  );
});

test("without a placeholder, the modules are siblings", async () => {
  await verify(
    { layers: [{ name: "adapter", files: "src/{store,llm}", isolated: true }] },
    { "src/store/a.ts": `import "./deep/b";\nimport "../llm"; ${SIDEWAYS}` },
  );
});

test("except opens files, to the sibling that they name if they name one", async () => {
  await verify(
    { layers: [{ name: "entity", files: "src/<entity>", isolated: { except: ["api.ts", "@x/<entity>.ts"] } }] },
    {
      "src/order/a.ts": `import "../user/api";\nimport "../user/@x/order";\nimport "../user/@x/cart"; ${SIDEWAYS}\nimport "../user"; ${SIDEWAYS}`,
    },
  );
});

test("a layer's own name in mayImportTypes frees its siblings' types", async () => {
  await verify(
    { layers: [{ name: "feature", files: "src/<feature>", isolated: true, mayImportTypes: "feature" }] },
    {
      "src/a/a.ts": `import type { B } from "../b/b";\nimport { b } from "../b/b"; ${SIDEWAYS}`,
    },
  );
});

test("a placeholder in an exception has one value on both sides", async () => {
  const layers = [
    { name: "ui", files: "src/<feature>/ui", isolated: true },
    { name: "model", files: "src/<feature>/model" },
  ];
  await verify(
    { layers, exceptions: [{ from: "src/<feature>/model", to: "src/<feature>/ui", reason: "Old." }] },
    {
      "src/a/model/a.ts": 'import "../ui/a";\nimport "../../b/ui/a"; // breaks: no-reverse-dependency',
    },
  );
});
