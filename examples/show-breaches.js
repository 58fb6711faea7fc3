// Lints an example as it is, and then the files under its breaches/ folder as if they were in its src/ folder.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ESLint } from "eslint";

const examples = fileURLToPath(new URL(".", import.meta.url));
const name = process.argv[2] ?? "registry";
const names = readdirSync(examples).filter((each) => existsSync(join(examples, each, "breaches")));
if (!names.includes(name)) {
  console.error(`There is no example "${name}". Choose from: ${names.join(", ")}.`);
  process.exit(2);
}

const root = join(examples, name);
const eslint = new ESLint({ cwd: root });
const formatter = await eslint.loadFormatter();
const clean = await eslint.lintFiles(".");
console.log((await formatter.format(clean)) || `examples/${name}: ${clean.length} files, no reports.`);

console.log(`\nWith the files of examples/${name}/breaches added to src:`);
const results = [];
for (const path of readdirSync(join(root, "breaches"), { recursive: true }).sort()) {
  if (!path.endsWith(".ts")) continue;
  const text = readFileSync(join(root, "breaches", path), "utf8");
  results.push(...(await eslint.lintText(text, { filePath: join(root, "src", path) })));
}
console.log(await formatter.format(results));
