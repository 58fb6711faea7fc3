export { listing } from "./listing.js";
export { formatPrice } from "./price.js";
