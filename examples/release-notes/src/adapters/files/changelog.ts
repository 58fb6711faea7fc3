import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

export async function updateChangelog(folder: string, update: (text: string) => string): Promise<void> {
  const path = join(folder, "CHANGELOG.md");
  await writeFile(path, update(existsSync(path) ? await readFile(path, "utf8") : "# Changelog\n"));
}
