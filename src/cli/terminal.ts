import { unicodeEscape } from "../base/text.js";

/** Standard output and standard error. */
export interface Streams {
  out(text: string): void;
  error(text: string): void;
}

export class Terminal {
  readonly #streams: Streams;

  constructor(streams: Streams) {
    this.#streams = streams;
  }

  print(text: string): void {
    this.printAsIs(withoutControls(text));
  }

  /** For what a formatter wrote, which may have colours of its own. */
  printAsIs(text: string): void {
    if (text !== "") this.#streams.out(`${text}\n`);
  }

  warn(text: string): void {
    this.#streams.error(`${withoutControls(text)}\n`);
  }
}

/** A file's name must not be able to steer the terminal. */
function withoutControls(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, unicodeEscape);
}
