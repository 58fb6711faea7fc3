#!/usr/bin/env node
import { parseArgs } from "node:util";
import { release } from "../commands/release.js";

try {
  const { values } = parseArgs({ options: { write: { type: "boolean" } } });
  const notes = await release({ folder: process.cwd(), write: values.write ?? false });
  console.log(notes ?? "Nothing to release.");
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
