export const SYMBOL = "€";
