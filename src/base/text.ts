import { distance } from "fastest-levenshtein";

const MAX_LISTED = 8;

/** Quotes a user's text on one line. */
export function quote(text: string): string {
  return `"${text.replace(/\s*[\r\n]\s*/g, " ")}"`;
}

export function listAll(texts: readonly string[], conjunction: "and" | "or", max: number = MAX_LISTED): string {
  const listed = texts.slice(0, max);
  if (texts.length > max) listed.push(`${texts.length - max} more`);
  return listed.length < 2 ? listed.join("") : `${listed.slice(0, -1).join(", ")} ${conjunction} ${listed.at(-1)}`;
}

export function quoteAll(texts: readonly string[], conjunction: "and" | "or"): string {
  return listAll(texts.map(quote), conjunction);
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function count(amount: number, singular: string, plural: string = `${singular}s`): string {
  return `${amount} ${amount === 1 ? singular : plural}`;
}

export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Orders texts the same way in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** The name that `typed` is most likely a typo of, if one is close enough. */
export function closestName(typed: string, names: Iterable<string>): string | undefined {
  let best: string | undefined;
  // Swapping two letters is a distance of 2. That is too loose for short words, which are all that close.
  let limit = Math.max(typed.length < 4 ? 1 : 2, Math.floor(typed.length / 4));
  for (const name of names) {
    const gap = distance(typed.toLowerCase(), name.toLowerCase());
    if (gap <= limit) [best, limit] = [name, gap - 1];
  }
  return best;
}

/** ` Did you mean "name"?`, or nothing where no name is close. */
export function didYouMean(typed: string, names: Iterable<string>): string {
  const slip = closestName(typed, names);
  return slip === undefined ? "" : ` Did you mean ${quote(slip)}?`;
}

/** A copy of a part of a string. In V8 the part points into the whole, and would keep a file's text in memory. */
export function detached(part: string): string {
  return ` ${part}`.slice(1);
}

/** The number of the line that has this offset, from 1. */
export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}
