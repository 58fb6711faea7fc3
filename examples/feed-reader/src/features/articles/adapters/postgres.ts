import type { Pool } from "pg";
import type { Articles } from "../use-cases/ports.js";

export async function postgresArticles(pool: Pool): Promise<Articles> {
  await pool.query("create table if not exists articles (url text primary key, title text, feed text)");
  return {
    async add({ url, title, feed }) {
      const insert = "insert into articles values ($1, $2, $3) on conflict do nothing";
      const { rowCount } = await pool.query(insert, [url, title, feed]);
      return rowCount === 1;
    },
  };
}
