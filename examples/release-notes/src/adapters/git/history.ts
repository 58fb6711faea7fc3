import { execFile } from "node:child_process";
import { promisify } from "node:util";

async function git(folder: string, ...args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)("git", args, { cwd: folder, maxBuffer: Infinity });
  return stdout;
}

export async function lastVersion(folder: string): Promise<string | undefined> {
  const tags = await git(folder, "tag", "--merged", "HEAD", "--sort=-version:refname");
  return /^v(\d+\.\d+\.\d+)$/m.exec(tags)?.[1];
}

export async function messagesSince(folder: string, version: string | undefined): Promise<string[]> {
  const log = await git(folder, "log", "-z", "--reverse", "--format=%B", version ? `v${version}..HEAD` : "HEAD");
  return log.split("\0").filter(Boolean);
}
