export interface Commit {
  kind: "breaking" | "feature" | "fix";
  summary: string;
}

export const HEADER = /^(\w+)(?:\((.+?)\))?(!)?: (.+)/;

/** The change that a message describes, if users would notice it. */
export function parseCommit(message: string): Commit | undefined {
  const [, type, scope, bang, subject] = HEADER.exec(message) ?? [];
  if (!subject) return undefined;
  const summary = scope ? `${scope}: ${subject}` : subject;
  if (bang || /^BREAKING[ -]CHANGE: /m.test(message)) return { kind: "breaking", summary };
  if (type === "feat") return { kind: "feature", summary };
  return type === "fix" ? { kind: "fix", summary } : undefined;
}
