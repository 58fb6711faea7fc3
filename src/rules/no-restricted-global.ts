import { quote } from "../base/text.js";
import { NameList } from "../config/name-list.js";
import type { ImportingFile } from "../dependencies/dependency.js";
import { findGlobalUses } from "../syntax/globals.js";
import { describeSource } from "./phrases.js";
import { whyRestricted } from "./restrictions.js";
import type { CodeRule } from "./rule.js";

const messages = {
  restricted: "{{source}} uses the global {{name}}, {{why}}",
} as const;

export const noRestrictedGlobal: CodeRule<typeof messages> = {
  name: "no-restricted-global",
  description: "Disallow globals that a layer's deny or own lists rule out",
  messages,

  // Code cannot use `process.exit` without the word "exit".
  mayBeBrokenBy: (file, text) =>
    restrictedNames(file).some((name) => text?.includes(name.replace(/^.*\.|\*.*/g, "")) ?? true),

  checkCode(code, file) {
    const { architecture, from } = file;
    const layer = from.place?.layer;
    if (!layer) return [];
    const whyNot = (name: string): string | undefined => whyRestricted(architecture.policy, layer, "globals", name);
    const owners = ownersOf([...restrictedNames(file), ...layer.globals.own.listed.map(({ name }) => name)]);
    const uses = findGlobalUses(code, {
      isRestricted: (name) => whyNot(name) !== undefined,
      hasWatchedMembers: (name) => owners.find(name) !== undefined,
    });
    return uses.map(({ name, fullName, span }) => ({
      message: { messageId: "restricted", source: describeSource(from), name: quote(name), why: whyNot(name) ?? "" },
      target: name,
      global: fullName,
      span,
    }));
  },
};

/** Those that a file's layer denies, and those that other layers own. */
function restrictedNames({ architecture: { policy }, from: { place } }: ImportingFile): string[] {
  const names: string[] = [];
  for (const layer of place ? policy.layers : [])
    for (const { name } of layer.globals[layer === place?.layer ? "deny" : "own"].listed) names.push(name);
  return names;
}

/** The globals that the names are members of: "process" and "process.env", for "process.env.HOME". */
function ownersOf(names: readonly string[]): NameList {
  const owners = names.flatMap((name) => [...name.matchAll(/\./g)].map(({ index }) => [name.slice(0, index)] as const));
  return new NameList(owners, "/");
}
