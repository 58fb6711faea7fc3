import { subscriptionTo } from "../domain/subscription.js";
import type { Subscriptions } from "./ports.js";

const LIMIT = 200;

export async function subscribe(subscriptions: Subscriptions, address: string): Promise<void> {
  const wanted = subscriptionTo(address);
  const existing = await subscriptions.all();
  if (existing.some(({ url }) => url === wanted.url)) return;
  if (existing.length >= LIMIT) throw new Error(`A reader follows at most ${LIMIT} feeds.`);
  await subscriptions.add(wanted);
}
