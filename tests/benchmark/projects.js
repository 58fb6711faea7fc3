// The code that is measured. Each project says where its layers are, top first.
import { cpSync, existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content, null, 2));
}

/** VS Code's sources. With platform on top, there are breaches to agree on. */
export function monaco(home, breaches) {
  const root = join(home, "monaco");
  const layers = breaches ? ["platform", "editor", "base"] : ["editor", "platform", "base"];
  if (!existsSync(root)) {
    const filter = (path) => !path.endsWith(".d.ts");
    for (const name of layers)
      cpSync(join(home, "node_modules/monaco-editor/esm/vs", name), join(root, name), { recursive: true, filter });
    // The files outside the layers that they import.
    for (const name of [
      "nls.js",
      "basic-languages/monaco.contribution.js",
      ...["css", "html", "json", "typescript"].map((each) => `language/${each}/monaco.contribution.js`),
    ])
      write(join(root, name), "");
    write(join(root, "package.json"), { type: "module" });
  }
  return { name: `monaco-editor${breaches ? ", platform on top" : ""}`, root, layers, typescript: false };
}

const LAYERS = ["app", "feature", "service", "store", "base"];
const MODULES = 11;
const FILES_IN_MODULE = 8;

/**
 * A linked npm workspace with 100 files in each package: 11 modules of 8 files and a barrel, and a barrel of those.
 * A file imports its neighbour, another module by alias, two lower packages by name and a barrel in no layer.
 * With `breaches`, one file in each package imports a higher layer.
 */
export function generated(home, size, breaches) {
  const root = join(home, `generated-${size}${breaches ? "" : "-clean"}`);
  const project = {
    name: `${size.toLocaleString("en")} files`,
    root,
    layers: LAYERS.map((name) => `packages/${name}`),
    typescript: true,
  };
  if (existsSync(root)) return project;
  const perLayer = size / 100 / LAYERS.length;
  let seed = 1;
  const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;

  write(join(root, "package.json"), {
    name: "root",
    private: true,
    type: "module",
    workspaces: ["packages/*/*"],
  });
  write(join(root, "tsconfig.json"), {
    compilerOptions: {
      module: "preserve",
      strict: true,
      paths: { "@/*": ["./packages/*"], "~common": ["./common/index.ts"] },
    },
  });
  write(join(root, "common/index.ts"), 'export * from "@/base/p0/src/m0";\n');
  mkdirSync(join(root, "node_modules/@acme"), { recursive: true });
  for (const [rank, layer] of LAYERS.entries()) {
    for (let number = 0; number < perLayer; number++) {
      const folder = join(root, "packages", layer, `p${number}`);
      const nameOf = (module, file, owner = `${layer}${number}`) => `${owner}M${module}F${file}`;
      const barrel = (length, prefix) =>
        Array.from({ length }, (_, index) => `export * from "./${prefix}${index}";\n`).join("");
      const usable = LAYERS.slice(rank + 1, rank + 3).flatMap((lower) =>
        Array.from({ length: perLayer }, (_, index) => [`@acme/${lower}${index}`, "*"]),
      );
      write(join(folder, "package.json"), {
        name: `@acme/${layer}${number}`,
        type: "module",
        dependencies: Object.fromEntries(usable),
        exports: "./src/index.ts",
      });
      symlinkSync(folder, join(root, "node_modules/@acme", `${layer}${number}`), "junction");
      write(join(folder, "src/index.ts"), barrel(MODULES, "m"));
      for (let module = 0; module < MODULES; module++) {
        write(join(folder, `src/m${module}/index.ts`), barrel(FILES_IN_MODULE, "f"));
        for (let file = 0; file < FILES_IN_MODULE; file++) {
          const imports = new Map();
          if (file > 0) imports.set(nameOf(module, file - 1), `./f${file - 1}`);
          const other = random(MODULES);
          if (other < module)
            imports.set(nameOf(other, random(FILES_IN_MODULE)), `@/${layer}/p${number}/src/m${other}`);
          for (const lower of LAYERS.slice(rank + 1, rank + 3)) {
            const owner = `${lower}${random(perLayer)}`;
            imports.set(nameOf(1 + random(MODULES - 1), random(FILES_IN_MODULE), owner), `@acme/${owner}`);
          }
          if (layer !== "base") imports.set(nameOf(0, random(FILES_IN_MODULE), "base0"), "~common");
          if (breaches && rank > 0 && module === 5 && file === 5)
            imports.set(nameOf(0, 0, "app0"), "@/app/p0/src/m0/f0");
          write(join(folder, `src/m${module}/f${file}.ts`), sourceText(nameOf(module, file), imports));
        }
      }
    }
  }
  return project;
}

function sourceText(name, imports) {
  return `${[...imports].map(([each, from]) => `import { ${each} } from "${from}";`).join("\n")}

interface Row {
  readonly id: string;
  readonly labels: readonly string[];
}

const steps: ((text: string) => string)[] = [${[...imports.keys()].join(", ")}];

/** Passes each label of a row through every step. */
function transform(row: Row): Row {
  const labels = row.labels.map((label) => steps.reduce((text, step) => step(text), label.trim()));
  return { ...row, labels: labels.filter((label) => label.length > 0) };
}

export function ${name}(text: string): string {
  const rows = text.split("\\n").map((line, index): Row => ({ id: String(index), labels: line.split(",") }));
  return rows.map(transform).map(({ id, labels }) => \`\${id}: \${labels.join(", ")}\`).join("\\n");
}
`;
}

/** One call of `defineLayers` for each package. Each has ten files, and imports the next three, in a ring. */
export function manyCalls(home, size) {
  const root = join(home, `calls-${size}`);
  const names = Array.from({ length: size }, (_, index) => `p${index}`);
  write(join(root, "package.json"), { type: "module", workspaces: ["packages/*"] });
  for (const [index, name] of names.entries()) {
    const folder = join(root, "packages", name);
    write(join(folder, "package.json"), { name: `@acme/${name}`, type: "module", exports: "./src/api/index.js" });
    write(join(folder, "src/api/index.js"), 'export * from "./f0.js";\n');
    write(join(folder, "src/core/value.js"), "export const value = 1;\n");
    for (let file = 0; file < 8; file++) {
      const other = names[(index + 1 + (file % 3)) % size];
      write(
        join(folder, `src/api/f${file}.js`),
        `import { f0 as other } from "@acme/${other}";\nimport { value } from "../core/value.js";\nexport const f${file} = () => other ?? value;\n`,
      );
    }
  }
  write(join(root, "packages/p0/src/core/breach.js"), 'import "../api/index.js";\n');
  const layers = [
    { name: "api", files: "src/api", entry: "index.js" },
    { name: "core", files: "src/core" },
  ];
  return { root, calls: names.map((name) => ({ root: `packages/${name}`, layers })), breaches: 1 };
}

/** An entry with a name from each of its files. Each name is imported past it, a hundred in each importer. */
export function wideEntry(home, size) {
  const root = join(home, `entry-${size}`);
  const ids = Array.from({ length: size }, (_, index) => index);
  write(join(root, "package.json"), { type: "module" });
  write(join(root, "src/kit/index.js"), ids.map((id) => `export { n${id} } from "./f${id}.js";\n`).join(""));
  for (const id of ids) write(join(root, `src/kit/f${id}.js`), `export const n${id} = ${id};\n`);
  for (let start = 0; start < size; start += 100) {
    const own = ids.slice(start, start + 100);
    const imports = own.map((id) => `import { n${id} } from "../kit/f${id}.js";\n`).join("");
    write(join(root, `src/app/a${start}.js`), `${imports}export const all = [${own.map((id) => `n${id}`)}];\n`);
  }
  const layers = [
    { name: "app", files: "src/app" },
    { name: "kit", files: "src/kit", entry: "index.js" },
  ];
  return { root, calls: [{ layers }], breaches: size };
}

/**
 * For the HTML page: `parts` folders of ten files with 20 imports each, of random later folders. One import in a hundred
 * goes the other way. With `asLayers` each folder is a layer, and otherwise a module of one of five.
 */
export function tangle(home, parts, asLayers) {
  const root = join(home, `tangle-${parts}`);
  let seed = 1;
  const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const layerOf = (part) => (asLayers ? `package-${part}` : LAYERS[Math.floor((part * LAYERS.length) / parts)]);
  const folderOf = (part) => `src/${layerOf(part)}/module-${part}`;
  for (let part = 0; part < parts; part++) {
    for (let file = 0; file < 10; file++) {
      const lines = Array.from({ length: 20 }, () => {
        const goesUp = part === parts - 1 || (part > 0 && random(100) === 0);
        return `import "../../../${folderOf(goesUp ? random(part) : part + 1 + random(parts - part - 1))}/f${random(10)}.js";`;
      });
      write(join(root, folderOf(part), `f${file}.js`), lines.join("\n"));
    }
  }
  const names = [...new Set(Array.from({ length: parts }, (_, part) => layerOf(part)))];
  const layers = names.map((name) => ({ name, files: `src/${name}/<module>` }));
  const plugin = JSON.stringify(new URL("../../dist/index.js", import.meta.url).href);
  write(
    join(root, "eslint.config.mjs"),
    `import { defineLayers } from ${plugin};\nexport default [defineLayers(${JSON.stringify({ layers })})];`,
  );
  return { name: `${parts} ${asLayers ? "layers" : "modules"}`, root, imports: parts * 200, layers: names };
}

const HIGH_LOW = ["high", "low"].map((name) => ({ name, files: `src/${name}` }));
const upTo = (size) => Array.from({ length: size }, (_, index) => index);

/** Files in no layer, each of which uses the next. The last uses the top layer, and the bottom layer imports every tenth. */
export function chain(home, size) {
  const root = join(home, `chain-${size}`);
  write(join(root, "package.json"), { type: "module" });
  write(join(root, "src/high/a.js"), `export const v${size} = 1;\n`);
  for (const n of upTo(size)) {
    const next = n === size - 1 ? "../src/high/a.js" : `./f${n + 1}.js`;
    write(join(root, `lib/f${n}.js`), `import { v${n + 1} } from "${next}";\nexport const v${n} = () => v${n + 1};\n`);
    if (n % 10 === 0) write(join(root, `src/low/f${n}.js`), `import { v${n} } from "../../lib/f${n}.js";\nv${n}();\n`);
  }
  return { root, calls: [{ layers: HIGH_LOW }], breaches: Math.ceil(size / 10) };
}

/** Modules that import each other in a row, each with a `transitive` item of its own. Only the first is broken. */
export function manyItems(home, size) {
  const root = join(home, `items-${size}`);
  write(join(root, "package.json"), { type: "module", dependencies: { sdk0: "1" } });
  for (const n of upTo(size))
    write(join(root, `src/m${n}/a.js`), `import "${n === size - 1 ? "sdk0" : `../m${n + 1}/a.js`}";\n`);
  const forbid = upTo(size).map((n) => ({
    from: `src/m${n}`,
    packages: `sdk${n}`,
    transitive: true,
    reason: "Measured.",
  }));
  return { root, calls: [{ forbid }], breaches: 1 };
}

/** Modules whose index files differ in one line, and each have a breach. */
export function indexFiles(home, size) {
  const root = join(home, `index-files-${size}`);
  rmSync(root, { recursive: true, force: true });
  write(join(root, "package.json"), { type: "module" });
  write(join(root, "src/high/a.js"), "");
  for (const n of upTo(size))
    write(
      join(root, `src/low/old/m${n}/index.js`),
      `import "../../../high/a.js";\nexport const kind = "module";\nexport const id = ${n};\n`,
    );
  return { root, calls: [{ layers: HIGH_LOW }], breaches: size };
}
