import { signIn, welcome } from "./features/account/account.js";
import { add } from "./features/cart/cart.js";
import { listing } from "./features/catalog/index.js";
import { receipt } from "./features/checkout/receipt.js";

signIn("a guest");
add({ name: "Tea", cents: 450 });
console.log([listing(), welcome(), receipt()].join("\n"));
