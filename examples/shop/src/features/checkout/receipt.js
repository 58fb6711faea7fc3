import { heading } from "../../shared/ui/heading.js";
import { items } from "../cart/items.js";
import { formatPrice } from "../catalog/index.js";

export const receipt = () => `${heading("Receipt")}\n${formatPrice(items.reduce((sum, { cents }) => sum + cents, 0))}`;
