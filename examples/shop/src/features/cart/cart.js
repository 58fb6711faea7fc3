import { currentUser } from "../account/account.js";
import { formatPrice } from "../catalog/index.js";
import { items } from "./items.js";

export const add = (item) => items.push(item);
export const summary = () => `${currentUser()} has ${items.map(({ cents }) => formatPrice(cents)).join(" + ")}`;
