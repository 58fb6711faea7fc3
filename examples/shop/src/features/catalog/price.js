import { SYMBOL } from "./currency.js";

export const formatPrice = (cents) => SYMBOL + (cents / 100).toFixed(2);
