import type { Commit } from "../commits/index.js";

export function nextVersion(current: string, commits: Commit[]): string | undefined {
  const [major, minor, patch] = current.split(".").map(Number);
  const kinds = new Set(commits.map(({ kind }) => kind));
  if (kinds.has("breaking")) return `${major + 1}.0.0`;
  if (kinds.has("feature")) return `${major}.${minor + 1}.0`;
  return kinds.has("fix") ? `${major}.${minor}.${patch + 1}` : undefined;
}
