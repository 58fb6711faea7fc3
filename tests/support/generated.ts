// Small random projects that compile, and that break the layers in every way that an import can.
import { posix } from "node:path";
import fc from "fast-check";

export const GENERATED_LAYERS = {
  layers: [
    { name: "app", files: "src/app", globals: { own: "console" } },
    {
      name: "feature",
      files: "src/features/<feature>",
      isolated: true,
      entry: "index.ts",
      mayImportTypes: ["app", "feature"],
    },
    { name: "shared", files: "src/shared/<module>", acyclic: true },
    { name: "kit", files: "src/kit", leaf: true },
  ],
};

const FILES = [
  "src/app/main",
  "src/app/store",
  "src/features/cart/model",
  "src/features/cart/view",
  "src/features/user/model",
  "src/shared/money/amount",
  "src/shared/money/internal/round",
  "src/shared/text/trim",
  "src/kit/id",
];
const BARRELS = [
  "src/features/cart/index",
  "src/features/user/index",
  "src/shared/money/index",
  "src/app/all",
  "lib/index",
];
/** The files that each barrel may pass on. */
const SOURCES = [
  [2, 3, 5],
  [4, 7],
  [5, 6],
  [1, 5, 7, 8],
  [1, 2, 5, 7, 8],
];

const barrels = fc.tuple(
  ...SOURCES.map(({ length }) =>
    fc.array(fc.constantFrom("star", "named", "renamed", "local"), { minLength: length, maxLength: length }),
  ),
);
const anImport = fc.record({
  from: fc.nat(FILES.length + BARRELS.length * 2 - 1),
  names: fc.array(fc.record({ pick: fc.nat(20), use: fc.constantFrom("value", "type", "inline type", "none") }), {
    minLength: 1,
    maxLength: 3,
  }),
  style: fc.constantFrom("alias", "relative", "extension"),
  layout: fc.constantFrom("line", "tight", "comments"),
});

function specifier(from, to, style) {
  if (style === "alias") return `@/${to.replace(/\/index$/, "")}`;
  const path = posix.relative(posix.dirname(from), to).replace(/^(?!\.)/, "./");
  return style === "extension" ? `${path}.js` : path;
}

function barrelText(barrel, source, kind) {
  const path = `"${specifier(barrel, FILES[source], "relative")}"`;
  const names = `value${source}, Class${source}`;
  if (kind === "star") return `export * from ${path};`;
  if (kind === "local") return `import { ${names} } from ${path};\nexport { ${names} };`;
  return kind === "named"
    ? `export { ${names} } from ${path};`
    : `export { value${source} as other${source}, default as Class${source} } from ${path};`;
}

function fileText(index, imports, kinds) {
  const [head, body] = [[], []];
  for (const [number, { from, names, style, layout }] of imports.entries()) {
    if (from === index) continue;
    const barrel = from < FILES.length ? undefined : (from - FILES.length) % BARRELS.length;
    const offered =
      barrel === undefined
        ? [`value${from}`, `Class${from}`, "default"]
        : SOURCES[barrel].flatMap((source, at) => [
            `${kinds[barrel][at] === "renamed" ? "other" : "value"}${source}`,
            `Class${source}`,
          ]);
    const parts = names.map(({ pick, use }, at) => {
      const [name, local] = [offered[pick % offered.length], `local${number}${at}`];
      if (use !== "none")
        body.push(
          use === "value"
            ? `export const use${index}${local} = (): unknown => ${local};`
            : `export type Use${index}${local} = typeof ${local};`,
        );
      return `${use === "inline type" ? "type " : ""}${name} as ${local}`;
    });
    const commented = parts
      .map((part, at) => `  // before ${number}${at}\n  ${part}, // after ${number}${at}\n`)
      .join("");
    const list = { line: `{ ${parts.join(", ")} }`, tight: `{${parts.join(",")}}`, comments: `{\n${commented}}` }[
      layout
    ];
    head.push(
      `import ${list} from '${specifier(FILES[index], barrel === undefined ? FILES[from] : BARRELS[barrel], style)}';`,
    );
  }
  const own = [
    `export const value${index} = ${index};`,
    `export class Class${index} {}`,
    `export default Class${index};`,
  ];
  const global = imports.length === 3 ? ["declare const console: { log(): void };", "console.log();"] : [];
  return [...head, ...body, ...own, ...global, ""].join("\n");
}

export const generatedProject = fc
  .tuple(barrels, fc.array(fc.array(anImport, { maxLength: 3 }), { minLength: FILES.length, maxLength: FILES.length }))
  .map(([kinds, imports]) => ({
    "tsconfig.json": {
      compilerOptions: { module: "preserve", strict: true, verbatimModuleSyntax: true, paths: { "@/*": ["./*"] } },
    },
    ...Object.fromEntries(
      BARRELS.map((name, at) => [
        `${name}.ts`,
        SOURCES[at].map((source, i) => barrelText(name, source, kinds[at][i])).join("\n"),
      ]),
    ),
    ...Object.fromEntries(FILES.map((name, at) => [`${name}.ts`, fileText(at, imports[at], kinds)])),
  }));
