import { readFile } from "node:fs/promises"; // breaks: no-restricted-package

export const fillTemplate = async (notes: string) => (await readFile("notes.md", "utf8")).replace("{notes}", notes);
