import type { Pool } from "pg";
import type { Subscription } from "../domain/subscription.js";
import type { Subscriptions } from "../use-cases/ports.js";

export async function postgresSubscriptions(pool: Pool): Promise<Subscriptions> {
  await pool.query("create table if not exists subscriptions (url text primary key)");
  return {
    async all() {
      const { rows } = await pool.query<Subscription>("select url from subscriptions order by url");
      return rows;
    },
    async add({ url }) {
      await pool.query("insert into subscriptions values ($1) on conflict do nothing", [url]);
    },
  };
}
