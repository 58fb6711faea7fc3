import { summary } from "../cart/cart.js";

let user = "nobody";

export const signIn = (name) => (user = name);
export const currentUser = () => user;
export const welcome = () => `Welcome: ${summary()}`;
