import { HEADER } from "../domain/commits/parse.js"; // breaks: no-private-import

export function verify(message: string) {
  if (HEADER.test(message)) return;
  console.error("The message is not a Conventional Commit."); // breaks: no-restricted-global
  process.exit(1); // breaks: no-restricted-global
}
