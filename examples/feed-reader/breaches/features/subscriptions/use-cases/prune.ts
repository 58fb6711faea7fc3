import type { Pool } from "pg"; // breaks: no-direct-db

export async function prune(pool: Pool, url: string) {
  const { status } = await fetch(url); // breaks: no-restricted-global
  if (status === 410) await pool.query("delete from subscriptions where url = $1", [url]);
}
