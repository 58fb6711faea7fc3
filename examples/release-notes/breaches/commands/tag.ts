import { execFileSync } from "node:child_process"; // breaks: no-restricted-package

export const tag = (version: string) => execFileSync("git", ["tag", `v${version}`]);
