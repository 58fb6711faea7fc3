// ESLint, `check` and `graph` find the same scripts in a component, and so does an import that is followed into one.
import { expect, test } from "vitest";
import { command, expectCheckToAgree } from "./support/cli.js";
import { HIGH_LOW, project, verify } from "./support/tree.js";

const UP = 'import { a } from "/src/high/a.js";';
const MARK = " // breaks: no-reverse-dependency";

const COUNTED = [
  ["vue", `<script type="text/babel">\n${UP}@\n</script>`],
  ["vue", `<script data-type="x" type="text/x-anything">\n${UP}@\n</script>`],
  ["vue", '<script src="/src/high/a.js" />@\n<template><p /></template>'],
  ["vue", "<script src=/src/high/a.js></script>@"],
  [
    "vue",
    `<template><template #a><p title="</template>" /></template></template>\n<script setup lang="ts" generic="T extends A<B>">\n${UP}@\n</script>`,
  ],
  [
    "svelte",
    `<svelte:head><script>var a = {</script></svelte:head>\n<script type="application/javascript">\n${UP}@\n</script>`,
  ],
  ["svelte", `<p>{"<!--"}</p>\n<script>\n${UP}@\n</script>\n<p>{"-->"}</p>`],
  ["astro", `---\nconst a = 1;\n---\n<p>{a}</p>\n<script>\n${UP}@\n</script>`],
  [
    "astro",
    `<script type="application/ld+json">{ "a": 1, "b": 2 }</script>\n<script type="module">\n${UP}@\n</script>`,
  ],
  [
    "astro",
    `<script type="application/ld+json" set:html={show(all.map((a) => a.url))} />\n<script>\n${UP}@\n</script>`,
  ],
  ["astro", `{a <b && <p />}<script define:vars={{ ids: all.map((a) => "}") }}>\n${UP}@\n</script>`],
  ["astro", '<script src="/src/high/a.js"></script>@'],
];
const NOT_COUNTED = [
  ["vue", `<!-- <script>${UP}</script> -->\n<docs>\n<script>${UP}</script>\n</docs>`],
  ["vue", `<template><div><script type="application/ld+json">{ "a": 1, "b": 2 }</script></div></template>`],
  ["astro", `{/* <script>${UP}</script> */}\n<Code code={\`<script>${UP}</script>\`} />`],
  ["astro", '<script is:inline src="/src/high/a.js"></script>'],
];

test("all ways to read a component agree", async () => {
  const files = { "package.json": {}, "src/high/a.js": "export const a = 1;" };
  for (const [index, [kind, text]] of [...COUNTED, ...NOT_COUNTED].entries()) {
    files[`src/low/C${index}.${kind}`] = text.replace("@", MARK);
    files[`glue/C${index}.${kind}`] = text.replace("@", "");
    files[`src/low/use${index}.js`] = `import "../../glue/C${index}.${kind}";${text.includes("@") ? MARK : ""}`;
  }
  const tree = project(HIGH_LOW, files);
  const reports = await tree.verify();
  expect(reports).toHaveLength(2 * COUNTED.length);
  await expectCheckToAgree(tree);
  const [{ edges, unread }] = JSON.parse((await command(tree.root, "graph", "-f", "json")).stdout).configs;
  const drawn = edges.flatMap(({ imports }) => imports).map(({ file, line }) => `${file}:${line}`);
  expect([drawn.sort(), unread]).toEqual([reports.map(({ file, line }) => `${file}:${line}`).sort(), []]);
});

test("an Astro client script answers for its globals, and is reported if it cannot be parsed", async () => {
  const layers = [{ name: "low", files: "src", globals: { deny: "fetch" } }];
  await verify(
    { layers },
    {
      "src/A.astro": "<script>\nfetch(); // breaks: no-restricted-global\n</script>",
      "src/B.astro": "<p /> // breaks: no-unresolved-import\n<script>\nimport {\n</script>",
    },
  );
});

test("a client script that a processor hands over as well is reported once", async () => {
  const processor = `{ preprocess: (text) => [text, { text: ${JSON.stringify(UP)}, filename: "0.js" }], postprocess: (lists) => lists.flat() }`;
  const files = { "package.json": {}, "src/high/a.js": "", "src/low/A.astro": `<script>\n${UP}${MARK}\n</script>` };
  await verify(HIGH_LOW, files, { extra: `{ files: ["**/*.astro"], processor: ${processor} },` });
});

test.each([
  ["<template><p /></template>", ["Remove the unused import"]],
  ['<template lang="pug">\nmy-card\n</template>', []],
  ['<template src="./a.html"></template>', []],
])("beside %j, the edits are %j", async (template, edits) => {
  const text = `<script setup lang="ts">\nimport MyCard from "../high/card.vue";\n</script>\n${template}`;
  const tree = project(HIGH_LOW, { "src/high/card.vue": "", "src/low/a.vue": text });
  const [{ suggestions = [] }] = await tree.lint({ only: ["src/low/a.vue"] });
  expect(suggestions.map(({ desc }) => desc)).toEqual(edits.map((edit) => expect.stringContaining(edit)));
});

test("the files that a component's blocks name are imports", async () => {
  const tree = project(HIGH_LOW, {
    "package.json": {},
    "src/high/a.css": "",
    "src/high/a.html": "",
    "src/low/A.vue": `<template src="../high/a.html" />${MARK}\n<style scoped src='../high/a.css'></style>${MARK}\n<style src="./own.css" />`,
    "src/low/B.vue": `<template><img src="../high/a.css"></template>\n<i18n src="../high/a.html"></i18n>${MARK}`,
    "src/low/C.svelte": `<style src="../high/a.css"></style>${MARK}`,
  });
  await tree.verify();
  await expectCheckToAgree(tree);
});

test("so are the template and the style sheets of an Angular component", async () => {
  const tree = project(HIGH_LOW, {
    "package.json": { dependencies: { "@angular/core": "*" } },
    "src/high/a.css": "",
    "src/low/a.component.ts": `import { Component as View } from "@angular/core";
const STYLES = ["../high/a.css"];${MARK}
@View({
  templateUrl: "../high/a.html",${MARK}
  styleUrls: ["own.css", ...STYLES],
})
export class A {}`,
    "src/low/b.component.ts": `@core.Component({ styleUrl: \`../high/a.css\`, templateUrl: "b.html" }) class B {}${MARK}`,
    "src/low/routes.ts": 'export default Component({ templateUrl: "../high/a.html" });',
  });
  await tree.verify();
  await expectCheckToAgree(tree);
});
