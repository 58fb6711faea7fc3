import type { Entry } from "../domain/article.js";

export async function fetchJsonFeed(address: string): Promise<Entry[]> {
  const response = await fetch(address, { signal: AbortSignal.timeout(10_000) });
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  const { items } = (await response.json()) as { items?: Partial<Entry>[] };
  if (!Array.isArray(items)) throw new Error("It is not a JSON Feed.");
  return items.flatMap(({ url, title }) => (url ? [{ url, title }] : []));
}
