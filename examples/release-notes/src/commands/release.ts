import { updateChangelog } from "../adapters/files/changelog.js";
import { lastVersion, messagesSince } from "../adapters/git/history.js";
import { parseCommit } from "../domain/commits/index.js";
import { addSection, nextVersion, renderNotes } from "../domain/notes/index.js";

export async function release({ folder, write }: { folder: string; write: boolean }): Promise<string | undefined> {
  const current = await lastVersion(folder);
  const commits = (await messagesSince(folder, current)).flatMap((message) => parseCommit(message) ?? []);
  const version = nextVersion(current ?? "0.0.0", commits);
  if (!version) return undefined;
  const notes = renderNotes(version, commits);
  if (write) await updateChangelog(folder, (text) => addSection(text, notes));
  return notes;
}
