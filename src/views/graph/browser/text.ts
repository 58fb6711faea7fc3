// Formats numbers and words. base/text.ts cannot serve here: it imports a package, and writes 60000 without a comma.

/** The page is in English, whatever the browser's language. */
const NUMBERS = new Intl.NumberFormat("en");

/** Such as "60,000". */
export function number(amount: number): string {
  return NUMBERS.format(amount);
}

export function counted(amount: number, singular: string, plural: string = `${singular}s`): string {
  return `${number(amount)} ${amount === 1 ? singular : plural}`;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
