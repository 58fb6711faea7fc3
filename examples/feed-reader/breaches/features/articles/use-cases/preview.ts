import type { Subscription } from "../../subscriptions/domain/subscription.js";
import { subscriptionTo } from "../../subscriptions/domain/subscription.js"; // breaks: format-isolation
import { fetchJsonFeed } from "../adapters/json-feed.js"; // breaks: no-reverse-dependency

export function preview(address: string) {
  const subscription: Subscription = subscriptionTo(address);
  return fetchJsonFeed(subscription.url);
}
