import { createRequire } from "node:module";
import { PACKAGE_NAME } from "./settings.js";

export const VERSION: string = (createRequire(import.meta.url)(`${PACKAGE_NAME}/package.json`) as { version: string })
  .version;
