import { Pool } from "pg";
import type { Group } from "../event/event.js";

const pool = new Pool();

export async function migrate(): Promise<void> {
  await pool.query(
    "create table if not exists groups (id text primary key, template text, count bigint, last_seen timestamptz)",
  );
}

export async function addToGroup({ id, template, count, lastSeen }: Group): Promise<void> {
  await pool.query(
    `insert into groups values ($1, $2, $3, $4)
     on conflict (id) do update set count = groups.count + $3, last_seen = greatest(groups.last_seen, $4)`,
    [id, template, count, lastSeen],
  );
}
