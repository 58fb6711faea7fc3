import type { Subscription } from "../../subscriptions/domain/subscription.js";
import { type Article, articleOf } from "../domain/article.js";
import type { Articles, FetchFeed } from "./ports.js";

export async function refresh(ports: { articles: Articles; fetchFeed: FetchFeed }, subscriptions: Subscription[]) {
  const added: Article[] = [];
  const failed: { url: string; error: unknown }[] = [];
  for (const subscription of subscriptions) {
    try {
      for (const entry of await ports.fetchFeed(subscription.url)) {
        const article = articleOf(entry, subscription);
        if (await ports.articles.add(article)) added.push(article);
      }
    } catch (error) {
      failed.push({ url: subscription.url, error });
    }
  }
  return { added, failed };
}
