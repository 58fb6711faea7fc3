import type { Commit } from "../commits/index.js";

const HEADINGS: Record<Commit["kind"], string> = { breaking: "Breaking changes", feature: "Features", fix: "Fixes" };

export function renderNotes(version: string, commits: Commit[]): string {
  const sections = Object.entries(HEADINGS).flatMap(([kind, heading]) => {
    const items = commits.filter((commit) => commit.kind === kind).map(({ summary }) => `- ${summary}`);
    return items.length > 0 ? [`### ${heading}`, items.join("\n")] : [];
  });
  return [`## ${version}`, ...sections].join("\n\n");
}

/** Puts the notes above the earlier releases, in place of any notes for the same version. */
export function addSection(changelog: string, notes: string): string {
  const parts = changelog.split(/^(?=## )/m).map((part) => part.trim());
  const preamble = parts.filter((part) => part && !part.startsWith("## "));
  const earlier = parts.filter((part) => part.startsWith("## ") && part.split("\n")[0] !== notes.split("\n")[0]);
  return `${[...preamble, notes, ...earlier].join("\n\n")}\n`;
}
