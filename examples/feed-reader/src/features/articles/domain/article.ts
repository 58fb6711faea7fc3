import type { Subscription } from "../../subscriptions/domain/subscription.js";

export interface Entry {
  url: string;
  title?: string;
}

export interface Article {
  url: string;
  title: string;
  feed: string;
}

/** Drops tracking parameters, so that an article that two feeds link to is kept once. */
export function articleOf(entry: Entry, subscription: Subscription): Article {
  const url = new URL(entry.url, subscription.url);
  for (const key of [...url.searchParams.keys()]) if (key.startsWith("utm_")) url.searchParams.delete(key);
  return { url: url.href, title: entry.title?.trim() || url.pathname, feed: subscription.url };
}
