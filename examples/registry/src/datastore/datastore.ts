import { Pool } from "pg";

const pool = new Pool();

export async function migrate(): Promise<void> {
  await pool.query("create table if not exists artifacts (key text primary key, digest text not null)");
  await pool.query("create table if not exists tokens (digest text primary key)");
}

export async function recordArtifact(key: string, digest: string): Promise<void> {
  await pool.query("insert into artifacts values ($1, $2) on conflict (key) do update set digest = $2", [key, digest]);
}

export async function findDigest(key: string): Promise<string | undefined> {
  const { rows } = await pool.query<{ digest: string }>("select digest from artifacts where key = $1", [key]);
  return rows[0]?.digest;
}

export async function hasToken(digest: string): Promise<boolean> {
  const { rowCount } = await pool.query("select from tokens where digest = $1", [digest]);
  return rowCount === 1;
}
