import type { Article, Entry } from "../domain/article.js";

export interface Articles {
  /** Whether the article was new. */
  add(article: Article): Promise<boolean>;
}

export type FetchFeed = (url: string) => Promise<Entry[]>;
