import { heading } from "../../shared/ui/heading.js";
import { formatPrice } from "./price.js";

export const listing = () => `${heading("Catalog")}\nTea ${formatPrice(450)}`;
