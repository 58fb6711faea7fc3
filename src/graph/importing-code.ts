import { isComponent } from "../base/file-kinds.js";
import { getOrAdd } from "../base/maps.js";
import { isUnreadable } from "../disk/disk.js";
import { directivesOf } from "../syntax/directives.js";
import { findMembersRead, PASSED_ON, type MemberPath, type MembersRead } from "../syntax/members.js";
import type { Tree } from "../syntax/parse.js";
import { keyOfReference, type Reference } from "../syntax/reference.js";
import { scriptOf } from "../syntax/script.js";
import { findImportUses, type ImportUses } from "../syntax/usage.js";
import type { Architecture } from "./architecture.js";
import type { Ban } from "./bans.js";
import { isClientComponent } from "./conditions.js";
import type { PlacedFile } from "./target.js";

export interface ParsedText extends Pick<Tree, "program" | "keys" | "nodes"> {
  readonly text: string;
}

// By parsed text, since a file is checked again for each call of `defineLayers` and for each edit that is tried.
const usesByText: WeakMap<ParsedText, ImportUses> = new WeakMap();
const membersByText: WeakMap<ParsedText, MembersRead> = new WeakMap();

/** What a rule may ask about the code of the file whose imports it judges. Each part is worked out on first need. */
export class ImportingCode {
  readonly #architecture: Architecture;
  readonly #file: PlacedFile;
  readonly #parsed: ParsedText | undefined;
  #bans: readonly Ban[] | undefined;

  /** `parsed` is the file as ESLint has it, saved or not. Without it, the file is as on disk. */
  constructor(architecture: Architecture, file: PlacedFile, parsed?: ParsedText) {
    this.#architecture = architecture;
    this.#file = file;
    this.#parsed = parsed;
  }

  /** What it does with each name that it imports, for `Loads`. Undefined leaves it to that to read the saved file. */
  readonly readUses = (): ImportUses | undefined => {
    const parsed = this.#parsed;
    return parsed && getOrAdd(usesByText, parsed, () => findImportUses(parsed, scriptOf(this.#file.path, parsed.text)));
  };

  /** The entries of `forbid` that hold for it. They may go by its directives. */
  get bans(): readonly Ban[] {
    return (this.#bans ??= this.#architecture.bans.on(this.#file, this.#unsavedDirectives));
  }

  get isClientComponent(): boolean {
    return isClientComponent(this.#unsavedDirectives ?? this.#architecture.sources.directives(this.#file.absolute));
  }

  /** The scripts of a component have no prologue when they are read from disk. */
  get #unsavedDirectives(): string[] | undefined {
    return this.#parsed && !isComponent(this.#file.path) ? directivesOf(this.#parsed.program) : undefined;
  }

  /** What it reads of the file or package that a reference imports. */
  membersRead(reference: Reference): readonly MemberPath[] {
    const [parsed, { path, absolute }] = [this.#parsed, this.#file];
    const members = parsed
      ? getOrAdd(membersByText, parsed, () => findMembersRead(parsed, scriptOf(path, parsed.text)))
      : this.#architecture.sources.membersRead(absolute);
    return (
      (isUnreadable(members) || reference.fileSet ? undefined : members.get(keyOfReference(reference))) ?? PASSED_ON
    );
  }
}
