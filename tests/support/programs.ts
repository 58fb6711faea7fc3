// Small programs that Node can run: three modules whose files import each other, past their entries and through barrels.
import fc from "fast-check";

export const PROGRAM_LAYERS = {
  autofix: true,
  layers: [
    { name: "app", files: "src/app" },
    { name: "module", files: "src/<module>", entry: "index.js" },
  ],
};

const SIZE = 9;
const moduleOf = (id) => `m${id % 3}`;
const rarely = (odds) => fc.nat(odds - 1).map((number) => number === 0);

const use = fc.record({
  id: fc.nat(SIZE - 1),
  way: fc.constantFrom("deep", "deep", "deep", "entry", "barrel"),
  // An import that is only used later may point upward, and so close a cycle.
  isLazy: rarely(4),
});
const file = fc.record({
  uses: fc.array(use, { maxLength: 2 }),
  prints: rarely(5),
  changes: rarely(4),
  inEntry: fc.constantFrom("star", "star", "named", "named", "copy", "rival"),
});

function importsOf(uses) {
  return uses.map(({ id, way }, index) => {
    const path = way === "barrel" ? "app/barrel" : `${moduleOf(id)}/${way === "deep" ? `f${id}` : "index"}`;
    const clause = way === "entry" ? `read${id} as u${index}` : `v${id} as u${index}`;
    return { text: `import { ${clause} } from "../${path}.js";`, value: way === "entry" ? `u${index}()` : `u${index}` };
  });
}

function fileText(files, id) {
  const { uses, prints, changes } = files[id];
  const kept = uses.filter((each) => each.id < id || (each.isLazy && each.id !== id));
  const imports = importsOf(kept);
  // An initialiser that reads a variable depends on when it runs, which `--fix` does not promise to keep.
  const isReadLater = (each) => each.isLazy || files[each.id].changes;
  const valuesOf = (later) =>
    imports.filter((_, index) => isReadLater(kept[index]) === later).map(({ value }) => value);
  return [
    ...imports.map(({ text }) => text),
    `export ${changes ? "let" : "const"} v${id} = ${[id + 1, ...valuesOf(false)].join(" + ")};`,
    `export function read${id}() { return v${id}; }`,
    `export function later${id}() { ${changes ? `v${id}++;` : ""} return [${valuesOf(true)}]; }`,
    prints ? `console.log("f${id}", v${id});` : "",
  ].join("\n");
}

function entryLines({ inEntry }, id) {
  const from = `from "./f${id}.js";`;
  if (inEntry === "star") return `export * ${from}`;
  if (inEntry === "rival") return `export * ${from} export * from "./rival${id}.js";`;
  const value =
    inEntry === "named" ? `export { v${id} } ${from}` : `import { v${id} } ${from} export const copy${id} = v${id};`;
  return `${value} export { read${id} } ${from}`;
}

export const runnableProgram = fc
  .record({
    files: fc.array(file, { minLength: SIZE, maxLength: SIZE }),
    uses: fc.array(use, { minLength: 2, maxLength: 5 }),
    barrelPrints: rarely(4),
  })
  .map(({ files, uses, barrelPrints }) => {
    const tree = { "package.json": { type: "module" } };
    for (const [id, each] of files.entries()) {
      const entry = `src/${moduleOf(id)}/index.js`;
      tree[`src/${moduleOf(id)}/f${id}.js`] = fileText(files, id);
      tree[entry] = `${tree[entry] ?? ""}${entryLines(each, id)}\n`;
      if (each.inEntry === "rival") tree[`src/${moduleOf(id)}/rival${id}.js`] = `export const v${id} = -1;`;
    }
    const inBarrel = new Set(
      [...uses, ...files.flatMap((each) => each.uses)].filter(({ way }) => way === "barrel").map(({ id }) => id),
    );
    tree["src/app/barrel.js"] =
      [...inBarrel].map((id) => `export { v${id} } from "../${moduleOf(id)}/f${id}.js";\n`).join("") +
      (barrelPrints ? 'console.log("barrel");' : "");
    const imports = importsOf(uses);
    const values = `console.log(${imports.map(({ value }) => value)});`;
    // Every file that the imports have not loaded yet runs afterwards, and then each changes its variable.
    const rest = files.map((_, id) => `console.log((await load("../${moduleOf(id)}/f${id}.js")).later${id}());`);
    tree["src/app/main.js"] = [
      ...imports.map(({ text }) => text),
      "const load = (path) => import(path);",
      values,
      ...rest,
      values,
    ].join("\n");
    return tree;
  });
