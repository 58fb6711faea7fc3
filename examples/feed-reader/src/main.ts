import { Pool } from "pg";
import { fetchJsonFeed } from "./features/articles/adapters/json-feed.js";
import { postgresArticles } from "./features/articles/adapters/postgres.js";
import { refresh } from "./features/articles/use-cases/refresh.js";
import { postgresSubscriptions } from "./features/subscriptions/adapters/postgres.js";
import { subscribe } from "./features/subscriptions/use-cases/subscribe.js";

const pool = new Pool();
try {
  const subscriptions = await postgresSubscriptions(pool);
  const articles = await postgresArticles(pool);
  for (const address of process.argv.slice(2)) await subscribe(subscriptions, address);

  const { added, failed } = await refresh({ articles, fetchFeed: fetchJsonFeed }, await subscriptions.all());
  for (const { title, url } of added) console.log(`${title}\n  ${url}`);
  for (const { url, error } of failed) console.error(`Could not refresh ${url}: ${error}`);
} finally {
  await pool.end();
}
